"""The card in VS Code and in the MCP Inspector themselves, in a network namespace that has only loopback."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import entropy_mcp
from support import ROOT, missing
from support.hosts import driver, in_namespace, need_chromium, need_isolation

pytestmark = pytest.mark.heavy

OFFER = "Who reviews the release A pick of 1 from 3 entries. Ann Bob Cy Draw"
MESSAGE = "I tapped Draw. For the result, call commitment with operation reveal, quiet true and commitment_id "


@pytest.fixture(autouse=True)
def needs(node):
    need_isolation()
    need_chromium(node)


def write_json(path, value):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(value))


def server_settings():
    """Neither host passes on all of its own environment."""
    env = {name: value for name, value in os.environ.items() if name.startswith("ENTROPY_") or name == "PYTHONPATH"}
    env["ENTROPY_VERIFY_URL"] = "https://example.org/verify.html"
    return {"entropy": {"type": "stdio", "command": shutil.which("entropy-mcp"), "env": env}}


def reveal(commitment_id, **arguments):
    return entropy_mcp.call("commitment", {"operation": "reveal", "commitment_id": commitment_id} | arguments)


@pytest.fixture
def vscode(node):
    if not shutil.which("code-server"):
        missing("code-server")
    write_json("workspace/.vscode/mcp.json", {"servers": server_settings()})
    settings = {
        "security.workspace.trust.enabled": False,
        "chat.disableAIFeatures": False,
        "workbench.startupEditor": "none",
    }
    write_json("data/User/settings.json", settings)
    shutil.copytree(ROOT / "tests/node/vscode-model", "extensions/scripted-model")
    with driver(in_namespace(*node("tests/node/vscode.mjs"))) as host:
        host("waitForModel")
        yield host


@pytest.fixture
def inspector(node):
    write_json("inspector.json", {"mcpServers": server_settings()})
    with driver(in_namespace(*node("tests/node/inspector.mjs", 22), "inspector.json")) as host:
        host("connect")
        yield host


def test_in_vs_code_a_tap_is_green_reaches_the_model_and_survives_a_scroll_and_a_reload(vscode):
    vscode("say", "Pick Ann, Bob or Cy, and prove it.", "Please tap Draw.")
    assert OFFER in vscode("look")["text"]
    drawn = vscode("tap", "Draw")
    assert (drawn["colour"], drawn["overflows"]) == ("green", False)
    vscode("mark")

    # VS Code only puts the card's message in the input box, and the person sends it.
    assert f"The reviewer is {drawn['result'][0]}." in vscode("send", "The reviewer is")
    lines = Path("workspace/model.jsonl").read_text().splitlines()
    _, asked, told, fetched = map(json.loads, lines)
    offer = json.loads(asked["text"])
    assert offer.keys() == {"commitment_id", "next", "link"}
    assert told == {"prompt": MESSAGE + offer["commitment_id"]}
    assert json.loads(fetched["text"])["outcome"]["items"] == drawn["result"]
    assert len(asked["text"] + told["prompt"] + fetched["text"]) <= 1500

    for turn in "one", "two", "three":
        vscode("say", f"turn {turn}", f"That was turn {turn}.")
    assert vscode("scrollBack")["text"] == drawn["text"]
    assert not vscode("isMarked"), "VS Code kept the card, so this did not test one that is built again"
    assert "Copied." in vscode("tap", "Copy the link")["text"]
    vscode("reload")
    assert vscode("scrollBack")["text"] == drawn["text"]


def test_in_the_inspector_a_tap_is_green_and_sends_its_message(inspector):
    inspector("openTool", "Apps", "Ask the user to draw")
    inspector("type", "description", "Who reviews the release")
    inspector("select", "operation", "choose")
    inspector("type", "params", json.dumps({"items": ["Ann", "Bob", "Cy"]}))
    inspector("click", "Open App")
    assert OFFER in inspector("look")["text"]
    drawn = inspector("tap", "Draw")
    commitment_id = re.search(f"{MESSAGE}([0-9a-f]{{64}})", inspector("textOf", "apps-messages"))[1]
    assert (drawn["colour"], drawn["result"]) == ("green", reveal(commitment_id, quiet=True)["outcome"]["items"])


def test_the_inspectors_form_can_commit(inspector):
    """The form sends every default that the tool advertises, whether or not the operation takes it."""
    inspector("openTool", "Tools", "Draw with a receipt")
    inspector("select", "operation", "choose", 0)
    inspector("type", "params", json.dumps({"items": ["Ann", "Bob", "Cy"]}))
    inspector("select", "operation", "commit", 1)
    inspector("click", "Execute Tool")
    shown = inspector("textOf", "structured-output")
    (listed,) = entropy_mcp.call("commitment", {"operation": "list"})["commitments"]
    assert listed["commitment_id"] in shown
