"""Every way to install with uv names one Python, and every dependency has a wheel for it on every system."""

import json
import re

import pytest

from support import ROOT
from support.clients import process

SYSTEMS = "pc-windows-msvc", "apple-darwin", "unknown-linux-gnu"


def python_for_uv():
    texts = [path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]]
    lines = [line for text in texts for line in re.findall(r"^(?:uvx|uv tool install) .*", text, re.MULTILINE)]
    for name in "mcp.json", ".claude-plugin/plugin.json":
        lines.append(" ".join(json.loads((ROOT / name).read_bytes())["mcpServers"]["entropy"]["args"]))
    (version,) = {re.search(r"--python (\S+)", line)[1] for line in lines}
    return version


@pytest.mark.heavy
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_it_resolves_with_wheels_alone(processor, system, uv):
    target = "--python-version", python_for_uv(), "--python-platform", f"{processor}-{system}"
    words = "uv", "pip", "compile", ROOT / "pyproject.toml", "--extra", "http", "--only-binary", ":all:"
    assert "py-arkworks-bls12381==" in process(*words, *target)
