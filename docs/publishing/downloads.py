"""Builds the files that the site offers: the wheel, the MCPB bundle and the archive of vectors."""

import io
import json
import tomllib
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from entropy_mcp import __version__
from entropy_mcp.tools import TOOLS

from .addresses import UV_PYTHON
from .layout import terms
from .sources import DRAW_PAGE, NPM_PACKAGE, ROOT, VERIFY_PAGE

WHEEL = f"downloads/entropy_mcp-{__version__}-py3-none-any.whl"
BUNDLE = f"downloads/entropy-{__version__}.mcpb"
VECTORS = f"downloads/entropy-vectors-{__version__}.zip"

_CONTENTS = {
    WHEEL: "The command line, the MCP server and the Python package. Install it with uv or pip.",
    BUNDLE: "The MCP server as a bundle for Claude Desktop.",
    VECTORS: "The test vectors and the schemas, for another implementation.",
    NPM_PACKAGE: "The verifier as a typed JavaScript package. Install it with npm.",
    VERIFY_PAGE: "The verify page, as one file to keep or to host yourself.",
    DRAW_PAGE: "The page that makes a draw in a browser. Host it beside the other.",
}
_ENTRY_POINT = "server/main.py"


def listing() -> str:
    return terms((f'<a href="{path}" download>{Path(path).name}</a>', what) for path, what in _CONTENTS.items())


def build(verify_page: str | None) -> dict[str, bytes]:
    wheel = _wheel()
    return {WHEEL: wheel, BUNDLE: _bundle(wheel, verify_page), VECTORS: _vectors()}


def _wheel() -> bytes:
    with TemporaryDirectory() as folder:
        (path,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
        return Path(path).read_bytes()


def _vectors() -> bytes:
    paths = [ROOT / "LICENSE", *ROOT.glob("vectors/*.json"), *ROOT.glob("schemas/*.json")]
    return _zip({f"{Path(VECTORS).stem}/{path.relative_to(ROOT).as_posix()}": path.read_bytes() for path in paths})


def _bundle(wheel: bytes, verify_page: str | None) -> bytes:
    """The host fetches Python and the dependencies with uv. Entropy is not one: its name on PyPI is someone else's.

    The manifest names no Python runtime, since Claude Desktop would look for that on the machine itself.
    """
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = {
        "name": "entropy-bundle",
        "version": __version__,
        "requires-python": f"=={UV_PYTHON}.*",
        "dependencies": project["dependencies"],
    }
    manifest = {
        "manifest_version": "0.4",
        "name": "entropy",
        "display_name": "Entropy",
        "version": __version__,
        "description": project["description"],
        "author": {"name": "The Entropy project"},
        "license": project["license"],
        "server": {
            "type": "uv",
            "entry_point": _ENTRY_POINT,
            "mcp_config": {
                "command": "uv",
                "args": ["run", "--directory", "${__dirname}", _ENTRY_POINT],
                "env": {"ENTROPY_FOLDER": "${user_config.folder}"}
                | ({"ENTROPY_VERIFY_URL": verify_page} if verify_page else {}),
            },
        },
        "user_config": {
            "folder": {
                "type": "directory",
                "title": "Folder for lists and results",
                "description": "Optional. The agent can draw from the files in this folder, and add new ones.",
                "required": False,
            }
        },
        "tools": [{"name": tool} for tool in TOOLS],
    }
    texts = {
        "manifest.json": json.dumps(manifest, indent=2),
        "pyproject.toml": "\n".join(["[project]", *(f"{key} = {json.dumps(value)}" for key, value in needs.items())]),
        _ENTRY_POINT: "from entropy_mcp.main import main\n\nmain()",
    }
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        package = {f"server/{name}": archive.read(name) for name in archive.namelist()}
    return _zip(package | {name: f"{text}\n".encode() for name, text in texts.items()})


def _zip(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
