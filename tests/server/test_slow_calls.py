"""No call can stop the server, and a call that loses a race draws nothing."""

import os

import anyio
from mcp import Client

import entropy_mcp
from entropy_mcp import Issuer, specs
from entropy_mcp.common.settings import Settings
from entropy_mcp.server import limits
from entropy_mcp.server.handlers import build_server
from entropy_mcp.tools import Toolbox
from support.clients import Stdio, tool_call
from support.forge import PICK


def tight_split(copies):
    """Its trial takes thousands of tries, and `apart` has many lists that rule out nothing."""
    pairs = [[n, n + 1] for n in range(0, 12, 2)]
    return specs.split(list(range(13)), ["a", "b"], apart=pairs + [[0]] * copies)


def test_lists_that_rule_out_nothing_cost_a_try_nothing():
    receipt = Issuer.in_memory().draw(tight_split(99_000))
    assert len(receipt.code) < 2000
    assert entropy_mcp.verify_chain(receipt.code)


def test_the_deadline_stops_a_check_and_a_new_draw_but_strands_none(monkeypatch):
    pending = Issuer().commit(tight_split(1))
    code = Issuer().draw(tight_split(1)).code
    monkeypatch.setattr(limits, "CPU_SECONDS", -1)

    async def call(**arguments):
        async with Client(build_server(Toolbox(Settings.from_env()))) as client:
            return (await client.call_tool("commitment", arguments)).structured_content

    for arguments in (
        {"operation": "verify", "receipt": code},
        {"operation": "inspect", "commitment_record": pending.code},
        {"operation": "draw", "draw_spec": tight_split(1).to_dict()},
    ):
        assert anyio.run(lambda given=arguments: call(**given))["error"]["code"] == "limit_exceeded"
    assert Issuer().audit()["commitments"] == 2
    assert anyio.run(lambda: call(operation="reveal", commitment_id=pending.id, seed=pending.seed))["outcome"]


def test_of_calls_that_save_to_one_name_only_one_draws(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    with Stdio(ENTROPY_FOLDER=str(folder)) as server:
        for number in range(6):
            server.send(tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "save_to": "a.csv"}, number))
        replies = [server.receive()["result"]["structuredContent"] for _ in range(6)]
        refused = server.call("commitment", operation="draw", draw_spec={"operation": "choose"}, save_to="b.csv")
    assert sorted(reply.get("error", {}).get("code", "") for reply in replies) == ["", *["invalid_argument"] * 5]
    assert ("error" in refused, Issuer().audit()["commitments"]) == (True, 1)
    assert sorted(os.listdir(folder)) == ["a.csv", "a.receipt.json"]
