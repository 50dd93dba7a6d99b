"""Where the site's files are in the checkout. The site has `docs/` at its top, and adds files from elsewhere."""

import posixpath
from functools import cache
from pathlib import Path

from entropy_core.resources import schema_file

ROOT = Path(__file__).resolve().parents[2]
VERIFY_PAGE = "verify.html"
DRAW_PAGE = "draw.html"
NPM_PACKAGE = "downloads/entropy-verify.tgz"
SCHEMA_INDEX = "schemas/index.md"

_ROOT_PAGES = "THREAT_MODEL.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md"
_RENAMED = {
    "README.md": "index.md",
    "reference/typescript/dist/verify.html": VERIFY_PAGE,
    "reference/typescript/dist/draw.html": DRAW_PAGE,
    "reference/typescript/dist/entropy-verify.tgz": NPM_PACKAGE,
}
_FOLDER_PAGES = {"spec": "spec/README.md", "schemas": SCHEMA_INDEX, "docs": "index.md"}


@cache
def schemas() -> list[str]:
    return sorted(path.name for path in ROOT.glob("schemas/*.json"))


@cache
def outside_docs() -> dict[str, Path]:
    """The files that the site adds, by their paths on the site."""
    patterns = *_ROOT_PAGES, "spec/*.md", "schemas/*.json"
    found = {path.relative_to(ROOT).as_posix(): path for pattern in patterns for path in sorted(ROOT.glob(pattern))}
    return found | {name: ROOT / source for source, name in _RENAMED.items()}


def in_checkout(page: str) -> str:
    """The path in the checkout of a page of the site."""
    return outside_docs().get(page, ROOT / "docs" / page).relative_to(ROOT).as_posix()


def on_site(source: str) -> str | None:
    """The path on the site of a file or folder of the checkout, if it is published."""
    if source in _RENAMED | _FOLDER_PAGES:
        return (_RENAMED | _FOLDER_PAGES)[source]
    if source in outside_docs():
        return source
    if source.startswith("docs/") and not source.startswith(("docs/publishing", "docs/hooks.py")):
        return source.removeprefix("docs/")
    return None


def relative(target: str, page: str) -> str:
    """The link from one path on the site to another."""
    return posixpath.relpath(target, posixpath.dirname(page) or ".")


def schema_index() -> str:
    rows = [f"| [`{name}`]({name}) | {schema_file(name)['title']} |" for name in schemas()]
    return "\n".join(["# Schemas", "", "| file | describes |", "|---|---|", *rows])
