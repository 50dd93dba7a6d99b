"""Claude Code and Codex themselves, with a scripted model, in a network namespace that has only loopback."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import entropy_mcp
from support import ROOT, missing
from support.clients import process
from support.forge import PICK
from support.scripted_model import PORT, results_in

pytestmark = pytest.mark.heavy

AGENTS = "tests/node/agents/node_modules"
ISOLATED = "unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-"
LONG = {"operation": "int", "params": {"min": 100_000, "max": 999_999, "count": 5400}, "seed": "long"}
CALLS = [
    ["random", {"operation": "choose", "params": {"items": ["ann", "Ann ", "bob"]}}],
    ["random", LONG],
    ["commitment", {"operation": "commit", "draw_spec": PICK, "await_challenge": True, "brief": True}],
]


@pytest.fixture(autouse=True)
def isolation():
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        missing("unshare, ip, and the right to make a network namespace")


def isolated(*command, **env):
    Path("home").mkdir(exist_ok=True)
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("ENTROPY_") or name in ("PATH", "PYTHONPATH")
    }
    settings = [f"{name}={value}" for name, value in (kept | {"HOME": str(Path("home").resolve())} | env).items()]
    return process(*ISOLATED, "env", "-i", *settings, *command)


def claude(node):
    return node(f"{AGENTS}/@anthropic-ai/claude-code/cli-wrapper.cjs")


def run_claude(node, model):
    servers = json.dumps({"mcpServers": {"entropy": {"command": "entropy-mcp"}}})
    words = "-p", "Draw.", "--mcp-config", servers, "--allowedTools", "mcp__entropy"
    return isolated(
        *model, *claude(node), *words, ANTHROPIC_BASE_URL=f"http://127.0.0.1:{PORT}", ANTHROPIC_API_KEY="none"
    )


def run_codex(node, model):
    Path("home/.codex").mkdir(parents=True)
    passed = [name for name in os.environ if name.startswith("ENTROPY_")]
    Path("home/.codex/config.toml").write_text(f"""
        model = "gpt-5.5"
        model_provider = "scripted"
        [model_providers.scripted]
        name = "scripted"
        base_url = "http://127.0.0.1:{PORT}"
        wire_api = "responses"
        [mcp_servers.entropy]
        command = "entropy-mcp"
        required = true
        startup_timeout_sec = 120
        default_tools_approval_mode = "approve"
        env_vars = {json.dumps(passed)}
    """)
    return isolated(*model, *node(f"{AGENTS}/@openai/codex/bin/codex.js"), "exec", "--skip-git-repo-check", "Draw.")


@pytest.mark.parametrize("run", [run_claude, run_codex])
def test_what_the_model_sees(run, node):
    requests = json.loads(run(node, [sys.executable, "-m", "support.scripted_model", json.dumps(CALLS)]))
    shown = max(map(results_in, requests), key=len)
    picked, long, committed = (json.JSONDecoder().raw_decode(text, text.index("{"))[0] for text in shown)
    assert "near duplicate" in picked["notices"][0]
    assert len(shown[1]) > 37_000
    assert long == entropy_mcp.call("random", LONG)
    assert committed.keys() == {"seed", "notices", "commitment_id", "code"}
    assert "Check the list, then draw" not in json.dumps(requests)


def test_claude_code_accepts_the_plugin(node):
    assert "passed" in isolated(*claude(node), "plugin", "validate", str(ROOT / "plugin"))
