"""Claude Code and Codex themselves, with a scripted model, in a network namespace that has only loopback."""

import json
import os
import re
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
CLAUDE_SETTINGS = {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{PORT}", "ANTHROPIC_API_KEY": "none"}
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


def codex(node):
    return node(f"{AGENTS}/@openai/codex/bin/codex.js")


def run_claude(node, model, has_plugin=False):
    servers = json.dumps({"mcpServers": {"entropy": {"command": "entropy-mcp"}}})
    words = ["--allowedTools", "mcp__entropy", "mcp__plugin_entropy_entropy"]
    words += [] if has_plugin else ["--mcp-config", servers]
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


@pytest.mark.parametrize("run", [run_claude, run_codex])
def test_what_the_model_sees(run, node):
    requests = json.loads(run(node, scripted(CALLS)))
    shown = max(map(results_in, requests), key=len)
    picked, long, committed = (json.JSONDecoder().raw_decode(text, text.index("{"))[0] for text in shown)
    assert "near duplicate" in picked["notices"][0]
    assert len(shown[1]) > 37_000
    assert long == entropy_mcp.call("random", LONG)
    assert committed.keys() == {"seed", "notices", "commitment_id", "code"}
    assert "Check the list, then draw" not in json.dumps(requests)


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
