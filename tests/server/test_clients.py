"""Other people's MCP clients and checkers, pointed at the real server."""

import json

import pytest

from entropy_mcp import verify_chain
from support.clients import http_server, process

MODULES = "tests/node/node_modules/.bin"


@pytest.mark.heavy
def test_the_official_conformance_scenarios(node):
    suite = node(f"{MODULES}/conformance", 22)
    with http_server() as server:
        for scenario in "server-initialize", "ping", "tools-list", "dns-rebinding-protection":
            report = process(*suite, "server", "--url", f"{server.url}/mcp", "--scenario", scenario)
            assert "SUCCESS" in report, report
            assert " 0 failed" in report, report


@pytest.mark.heavy
def test_the_inspectors_strict_schema_check(node, tmp_path):
    inspector = node(f"{MODULES}/mcp-inspector", 22)
    with http_server() as server:
        words = "--cli", f"{server.url}/mcp", "--method", "tools/list", "--strict"
        assert len(json.loads(process(*inspector, *words, env={"HOME": str(tmp_path)}))["tools"]) == 5


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.heavy
def test_the_typescript_sdk(node, relay, transport):
    client = node("tests/node/client.mjs")
    node(f"{MODULES}/conformance")  # its dependencies are installed
    if transport == "stdio":
        seen = json.loads(process(*client))
    else:
        with http_server(ENTROPY_TOKEN="sesame") as server:
            seen = json.loads(process(*client, f"{server.url}/mcp", env={"ENTROPY_TOKEN": "sesame"}))
    assert seen["tools"] == ["random", "ask_to_draw", "commitment", "test", "explore"]
    assert verify_chain(seen["drawn"]["structuredContent"], expect={"beacon_chain": relay.info})["valid"]
    assert seen["progress"]
    assert (seen["refused"]["isError"], seen["refused"]["structuredContent"]["error"]["parameter"]) == (
        True,
        "operation",
    )
    assert seen["surrogate"] == (-32700 if transport == "stdio" else 400)
