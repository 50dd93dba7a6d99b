"""The MCP server on stdio, as a real process."""

import json
import os

import anyio
import pytest
from mcp import Client, StdioServerParameters

from entropy_mcp import call, draw, verify_chain
from entropy_mcp.server.arguments import repair
from support.clients import Stdio, process, tool_call
from support.forge import NAMES, PICK, SHUFFLE
from support.requests import objects

ROLL = {"operation": "int", "params": {"min": 1, "max": 6, "count": 3}, "seed": "s"}


def test_one_bare_line_gets_a_receipt():
    line = json.dumps(tool_call("commitment", {"operation": "draw", "draw_spec": SHUFFLE, "description": "who"}))
    reply = json.loads(process("entropy-mcp", stdin=line))
    result = reply["result"]["structuredContent"]
    assert (reply["id"], sorted(result["outcome"]["shuffled"])) == (1, NAMES)
    assert json.loads(reply["result"]["content"][0]["text"]) == result
    assert result["verification"]["valid"]
    assert verify_chain(result) == result["verification"]


def test_every_call_in_flight_at_the_end_of_input_is_answered():
    lines = [tool_call("commitment", {"operation": "draw", "draw_spec": PICK}, number) for number in range(20)]
    replies = map(json.loads, process("entropy-mcp", stdin="\n".join(map(json.dumps, lines))).splitlines())
    assert sorted(reply["id"] for reply in replies if not reply["result"]["isError"]) == list(range(20))


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_the_sdks_own_client(mode):
    async def use():
        async with Client(StdioServerParameters(command="entropy-mcp", env=dict(os.environ)), mode=mode) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert names == ["random", "ask_to_draw", "commitment", "test", "explore"]
            drawn = await client.call_tool("commitment", {"operation": "draw", "draw_spec": SHUFFLE})
            assert verify_chain(drawn.structured_content)["valid"]
            refused = await client.call_tool(
                "random", {"operation": "choose", "params": {"items": [1], "wieghts": [1]}}
            )
            assert refused.is_error
            assert "Did you mean 'weights'" in refused.structured_content["error"]["message"]

    anyio.run(use)


def test_the_tool_list_is_small_and_portable():
    with Stdio() as server:
        listed = server.ask({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
    assert len(json.dumps(listed, separators=(",", ":")).encode()) < 14_000
    for tool in listed["result"]["tools"]:
        schema = tool["inputSchema"]
        assert schema["type"] == "object"
        assert not schema.keys() & {"oneOf", "anyOf", "allOf"}
        assert "outputSchema" not in tool
        assert tool["title"]
        assert tool["annotations"]["openWorldHint"] == (tool["name"] == "commitment")
        assert tool["annotations"]["readOnlyHint"] == (tool["name"] not in ("commitment", "ask_to_draw"))
        for node in objects(schema):
            assert "$ref" not in node
            assert node.get("type") != "array" or "items" in node
            assert node.get("type") != "object" or "additionalProperties" in node


def test_arguments_as_real_clients_send_them():
    receipt = draw(SHUFFLE)
    with Stdio() as server:
        for params in json.dumps(ROLL["params"]), {"min": "1", "max": "6", "count": "3"}:
            assert server.call("random", **ROLL | {"params": params}) == call("random", ROLL)
        assert len(server.call("random", operation="bytes", params=None, seed=None)["bytes"]) == 64
        sent = {"operation": "choose", "params": {"items": '["007", null]', "weights": ["1", "0"], "k": None}}
        drawn = server.call("commitment", operation="draw", draw_spec=json.dumps(sent), public="false", topic=None)
        assert drawn["commitment"]["draw_spec"]["params"] == {"items": ["007", None], "weights": [1, 0]}
        for text in json.dumps(receipt), f"```json\n{json.dumps(receipt)}\n```":
            assert server.call("commitment", operation="verify", receipt=text, expect=None)["valid"]
        pasted = {"commitment_id": f" {receipt['commitment']['commitment_id'].upper()} "}
        assert server.call("commitment", operation="verify", receipt=receipt, expect=pasted)["valid"]
        assert "mean 'count'" in server.call("random", operation="int", params={"cont": 2})["error"]["message"]
        assert "mean 'reveal_record'" in server.call("commitment", operation="verify", reveal={})["error"]["message"]
        assert server.call("test", sequence=json.dumps([1, 2] * 20), min="1", max="2")["verdict"] == "fail"
        assert server.call("explore", arms='["a"]', state='{"a": {"pulls": "2", "successes": "1"}}')["arm"] == "a"


@pytest.mark.parametrize("nothing", ["null", "undefined", "None", ""])
def test_placeholders_count_as_absent(nothing):
    items = ["null", "", None, []]
    params = {"items": items, "weights": [], "k": nothing, "replacement": nothing}
    with Stdio() as server:
        reply = server.ask(tool_call("random", {"operation": "choose", "params": params, "seed": nothing}))["result"]
        assert not reply["structuredContent"]["seeded"]
        assert any("seed was the text" in block["text"] for block in reply["content"]) == bool(nothing)
        everything = dict.fromkeys(["topic", "seed", "request_id", "reveal_at", "receipt", "commitment_id"], nothing)
        spec = {"operation": "choose", "params": params}
        drawn = server.call(
            "commitment", operation="draw", draw_spec=spec, await_challenge=False, expect={}, **everything
        )
        assert drawn["commitment"]["draw_spec"]["params"] == {"items": items}
        assert (drawn["commitment"]["seed_source"], "topic" in drawn["commitment"]) == ("issuer", False)
        assert "error" in server.call("commitment", operation="verify", receipt=drawn, expect={"witnesses": []})
    assert call("random", {"operation": "bytes", "seed": "null"})["seeded"]


def test_only_what_has_one_reading_is_repaired():
    items = ["007", "1", "null", "[1]", '{"a": 1}', None, {"a": None}]
    request = {"operation": "shuffle", "params": {"items": items}, "seed": "007"}
    assert repair("random", json.loads(json.dumps(request)), pytest.fail) == request
    receipt = draw({"operation": "int", "params": {"min": "1", "max": "6"}}, description="12")
    assert repair("commitment", {"operation": "verify", "receipt": receipt}, pytest.fail)["receipt"] == receipt


def test_a_long_id_is_refused_or_warned_of():
    with Stdio() as server:
        assert (
            "as a string"
            in server.call("random", operation="shuffle", params={"items": [2**53 + 1]})["error"]["message"]
        )
        rounded = server.ask(tool_call("random", {"operation": "shuffle", "params": {"items": [2**53, 1]}}))
        assert "may have rounded" in rounded["result"]["structuredContent"]["notices"][0]


def test_a_bad_message_gets_an_error_and_the_next_call_works():
    def holding(items):
        return (
            json.dumps(tool_call("random", {"operation": "shuffle", "params": {"items": "@"}}, 7))
            .encode()
            .replace(b'"@"', items)
        )

    with Stdio() as server:
        for message, number, code in [
            (b"not json", None, -32700),
            (holding(b"[1,"), 7, -32700),
            (holding(b'["\xff"]'), 7, -32700),
            (holding(b'["\\ud800"]'), 7, -32700),
            (holding(b'[{"a":1,"a":2}]'), 7, -32600),
            (holding(b"[" * 100_000 + b"]" * 100_000), 7, -32600),
            (holding(b'["' + b"x" * (9 << 20) + b'"]'), 7, -32600),
            (b"[]", None, -32600),
            (b'{"id": 7}', None, -32600),
            (b'{"id": 7, "method": "ping"}', 7, -32600),
            (b'{"jsonrpc": "2.0", "id": 7, "method": 5}', 7, -32600),
            (b'{"jsonrpc": "2.0", "id": [], "method": "ping"}', None, -32600),
            (b'{"jsonrpc": "2.0", "id": 7, "method": "ping", "params": 1}', 7, -32600),
            (b'{"jsonrpc": "2.0", "id": 7, "method": "roll"}', 7, -32601),
            (b'{"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {}}', 7, -32602),
            (json.dumps(tool_call("roll", {}, 7)).encode(), 7, -32602),
        ]:
            reply = server.ask(message)
            assert (reply["id"], reply["error"]["code"]) == (number, code), message[:150]
            assert len(json.dumps(reply)) < 1000
            assert server.call("random", **ROLL) == call("random", ROLL)
        for number in b"[NaN]", b"[1e999]":
            assert server.ask(holding(number))["result"]["structuredContent"]["error"]["code"] == "invalid_json"


def test_the_servers_limits_come_before_the_log(log):
    def ints(count):
        return {"operation": "int", "params": {"min": 1, "max": 6, "count": count}}

    with Stdio() as server:
        assert len(server.call("random", **ints(10_000))["values"]) == 10_000
        assert "command line" in server.call("random", **ints(10_001))["error"]["message"]
        error = server.call("commitment", operation="draw", draw_spec=ints(9000))["error"]
        assert ("ENTROPY_MAX_RESULT_CHARS" in error["message"], log.exists()) == (True, False)
        assert (
            len(json.dumps(server.call("commitment", operation="draw", draw_spec=ints(4200)), separators=",:")) < 40_000
        )
        large = {"operation": "choose", "params": {"items": ["x" * 1000], "k": 5000, "replacement": True}}
        assert "40,000" in server.call("random", **large)["error"]["message"]
        error = server.call("commitment", operation="verify", receipt=draw(ints(10_001)))["error"]
        assert error["code"] == "limit_exceeded"
    with Stdio(ENTROPY_MAX_RESULT_CHARS="100000") as server:
        assert server.call("commitment", operation="draw", draw_spec=ints(9000))["verification"]["valid"]


def test_a_beacon_wait_reports_progress_and_holds_up_nothing(relay):
    arguments = {"operation": "draw", "draw_spec": PICK, "anchor_beacon": True}
    with Stdio() as server:
        server.send(tool_call("commitment", arguments, "slow", _meta={"progressToken": "p"}))
        assert server.ask(tool_call("random", ROLL, "quick"))["id"] == "quick"
        assert server.receive()["result"]["structuredContent"]["verification"]["kind"] == "beacon"
        waited = [note["params"]["progress"] for note in server.notifications]
        assert waited == sorted(set(waited)) != []
