"""Claude Code and Codex themselves, with a scripted model, in a network namespace that has only loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import entropy_mcp
from support import ROOT, missing
from support.clients import Stdio, process
from support.forge import PICK
from support.hosts import Terminal, in_namespace, need_isolation
from support.scripted_model import PORT, results_in

pytestmark = pytest.mark.heavy

AGENTS = "tests/node/agents/node_modules"
CLAUDE_SETTINGS = {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{PORT}", "ANTHROPIC_API_KEY": "none"}
LONG = {"operation": "int", "params": {"min": 100_000, "max": 999_999, "count": 5400}, "seed": "long"}
CALLS = [
    ["random", {"operation": "choose", "params": {"items": ["ann", "Ann ", "bob"]}}],
    ["random", LONG],
    ["commitment", {"operation": "commit", "draw_spec": PICK, "await_challenge": True, "brief": True}],
]
VERIFY_URL = "https://example.org/verify.html"
ASK = [
    "ask_to_draw",
    {
        "draw_spec": {"operation": "choose", "params": {"items": ["Ann", "Bob", "Cy"]}},
        "description": "Who reviews the release",
    },
]
ASK_UNEQUAL = [
    "ask_to_draw",
    {
        "draw_spec": {
            "operation": "choose",
            "params": {"items": [*(f"Guest {n}" for n in range(1000, 1060)), "Tom", "T0m"], "weights": [1] * 61 + [39]},
        },
        "description": "Who gets the prize at the summer party, which is in the garden behind the old office this year",
    },
]
POINTER = "\u276f"  # Claude Code puts it before what has the focus.
SERVERS = json.dumps({"mcpServers": {"entropy": {"command": "entropy-mcp"}}})


@pytest.fixture(autouse=True)
def isolation():
    need_isolation()


def isolated(*command, **env):
    return process(*in_namespace(*command, **env))


def claude(node):
    return node(f"{AGENTS}/@anthropic-ai/claude-code/cli-wrapper.cjs")


def codex(node):
    return node(f"{AGENTS}/@openai/codex/bin/codex.js")


def run_claude(node, model, has_plugin=False):
    words = ["--allowedTools", "mcp__entropy", "mcp__plugin_entropy_entropy"]
    words += [] if has_plugin else ["--mcp-config", SERVERS]
    return isolated(*model, *claude(node), "-p", "Draw.", *words, **CLAUDE_SETTINGS)


def configure_codex(has_plugin=False):
    passed = [name for name in os.environ if name.startswith("ENTROPY_")]
    server = f"""
        [mcp_servers.entropy]
        command = "entropy-mcp"
        required = true
        startup_timeout_sec = 120
        default_tools_approval_mode = "approve"
        env_vars = {json.dumps(passed)}
    """
    path = Path("home/.codex/config.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"""
        model = "gpt-5.5"
        model_provider = "scripted"
        notice.model_migrations = {{"gpt-5.5" = "gpt-6-sol"}}
        [model_providers.scripted]
        name = "scripted"
        base_url = "http://127.0.0.1:{PORT}"
        wire_api = "responses"
        {path.read_text() if has_plugin else server}
    """)


def run_codex(node, model, has_plugin=False):
    configure_codex(has_plugin)
    return isolated(*model, *codex(node), "exec", "--skip-git-repo-check", "Draw.")


def scripted(calls):
    return [sys.executable, "-m", "support.scripted_model", json.dumps(calls)]


def shown_to_model(requests):
    """The JSON in each tool result that the model was sent."""
    shown = max(map(results_in, requests), key=len)
    return [json.JSONDecoder().raw_decode(text, text.index("{"))[0] for text in shown]


def issuers_results(*results):
    """What the issuer has logged for each of these draws: its first phrase and its result, or None."""
    with Stdio() as server:
        ids = [result["commitment_id"] for result in results]
        return [server.call("commitment", operation="reveal", commitment_id=each, card=True)["result"] for each in ids]


class ClaudeTerminal(Terminal):
    def open(self, node):
        state = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [CLAUDE_SETTINGS["ANTHROPIC_API_KEY"]]},
            "projects": {os.getcwd(): {"hasTrustDialogAccepted": True}},
        }
        Path("home/.claude.json").write_text(json.dumps(state))
        self.start(*claude(node), "Draw.", "--allowedTools", "mcp__entropy", "--mcp-config", SERVERS)

    def answer(self, choice, until):
        self.press("Right", until="Do not draw")
        if choice == "Do not draw":
            self.press("Down", until=f"{POINTER} ◯ Do not draw")
        self.press("Space", until=f"▸ {choice}")
        self.press("Enter", until=f"{POINTER} Accept")
        return self.press("Enter", until)


class CodexTerminal(Terminal):
    def open(self, node):
        configure_codex()
        self.start(*codex(node), "--no-daemon", "Draw.")

    def answer(self, choice, until):
        if choice == "Do not draw":
            self.press("Down", until="\u203a 2. Do not draw")
        return self.press("Enter", until)


@contextmanager
def in_terminal(terminal, node, calls, requests):
    """Run an agent in a terminal. Afterwards, `requests` has every request that its model got."""
    if not shutil.which("tmux"):
        missing("tmux")
    command = in_namespace(*scripted(calls), *Terminal.SERVER, LANG="C.UTF-8", **CLAUDE_SETTINGS)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as model:
        try:
            terminal.open(node)
            yield terminal
        finally:
            terminal.close()
            output = model.stdout.read()
    requests += json.loads(output)


@pytest.mark.parametrize("terminal", [ClaudeTerminal(), CodexTerminal()], ids=["claude", "codex"])
def test_a_form_in_the_terminal_draws_only_when_the_person_says_so(terminal, node, monkeypatch):
    monkeypatch.setenv("ENTROPY_VERIFY_URL", VERIFY_URL)
    requests = []
    with in_terminal(terminal, node, [ASK, ASK_UNEQUAL, ASK], requests):
        form = terminal.wait_for("Draw now?")
        result_form = terminal.answer("Draw", until="Result:")
        unequal_form = terminal.press("Escape", until="Draw now?")  # Dismissing the result changes nothing.
        terminal.answer("Do not draw", until="Ann | Bob | Cy")
        terminal.press("Escape", until="Done.")
    drawn, declined, dismissed = shown_to_model(requests)

    assert "A pick of 1 from 3 entries, for: Who reviews the release Ann | Bob | Cy" in form
    (winner,) = drawn["outcome"]["items"]
    assert "Your answer decided this draw" in result_form
    assert f"Result: {winner}" in result_form
    logged, *not_drawn = issuers_results(drawn, declined, dismissed)
    assert logged["sections"][0]["rows"][0]["values"] == [winner]
    assert logged["challenge"] not in json.dumps(requests)
    assert "Draw now?" not in json.dumps(requests)

    # Claude Code shows three lines of a form, and cuts each at the terminal's edge.
    for text in (
        "T0m (chance 39%)",
        "Unequal chances. Look-alikes.",
        "Unseen: 60 entries, some text. Decline for a link.",
    ):
        assert text in unequal_form
    for result in declined, dismissed:
        assert (result["link"].startswith(VERIFY_URL), "outcome" in result) == (True, False)
    assert not_drawn == [None, None]


@pytest.mark.parametrize("run", [run_claude, run_codex])
def test_a_run_with_nobody_present_gets_the_link_and_draws_nothing(run, node, monkeypatch):
    monkeypatch.setenv("ENTROPY_VERIFY_URL", VERIFY_URL)
    (result,) = shown_to_model(json.loads(run(node, scripted([ASK]))))
    assert result.keys() == {"commitment_id", "next", "link"}
    assert "Nothing was drawn" in result["next"]
    assert result["link"].startswith(VERIFY_URL)
    assert issuers_results(result) == [None]


@pytest.mark.parametrize("run", [run_claude, run_codex])
def test_what_the_model_sees(run, node):
    requests = json.loads(run(node, scripted(CALLS)))
    picked, long, committed = shown_to_model(requests)
    assert "near duplicate" in picked["notices"][0]
    assert len(json.dumps(long, separators=(",", ":"))) > 37_000
    assert long == entropy_mcp.call("random", LONG)
    assert committed.keys() == {"seed", "notices", "commitment_id", "code"}


@pytest.mark.parametrize(("client", "run"), [(claude, run_claude), (codex, run_codex)])
def test_the_manuals_commands_install_a_plugin_that_needs_only_uv(client, run, node, uv, monkeypatch):
    clone = Path("clone").resolve()
    for name in process("git", "-C", ROOT, "ls-files").splitlines():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    Path("bin").mkdir()
    for program in "uv", "uvx", "python3.14", "node", "git":
        Path("bin", program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}:{os.defpath}:/usr/sbin")
    assert not shutil.which("entropy-mcp")

    manual = (ROOT / "docs/clients.md").read_text("utf-8").replace("/path/to/clone", str(clone))
    for line in re.findall(f"^{client.__name__} (plugin .*)", manual, re.MULTILINE):
        isolated(*client(node), *line.split())

    # The client has no network, so the dependencies are fetched for it beforehand.
    (installed,) = Path("home").resolve().glob(".*/plugins/cache/entropy/entropy/*")
    for source in installed, clone:
        process("uvx", "--python", "3.14", "--from", source, "entropy-mcp", "--version")
    Path("home/.config/uv").mkdir(parents=True)
    Path("home/.config/uv/uv.toml").write_text(f"offline = true\ncache-dir = '{os.environ['UV_CACHE_DIR']}'")

    roll = {"operation": "dice", "params": {"notation": "3d6"}, "seed": "plugin"}
    calls = [["random", roll, "mcp__plugin_entropy_entropy"]]
    if client is codex:  # it does not wait for a plugin's server until something needs it
        calls = [["list_mcp_resources", {"server": "entropy"}, None], ["random", roll]]
    requests = json.loads(run(node, scripted(calls), has_plugin=True))
    shown = max(map(results_in, requests), key=len)[-1]
    assert entropy_mcp.call("random", roll)["seed"] in shown
    assert "entropy:entropy" in json.dumps(requests)
