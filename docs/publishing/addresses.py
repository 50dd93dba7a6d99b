"""Fills in the addresses that only the publisher knows. What the build is not told stays as the checkout has it.

A page can hold these:

    https://YOUR-SITE/verify.html              the verify page
    https://YOUR-SITE/WHEEL                    the wheel
    /path/to/clone/.venv/bin/entropy-mcp       in a client's set-up, becomes `uvx` with the wheel
    marketplace add /path/to/clone             names the repository
    <!-- install --> … <!-- /install -->       becomes the lines that install the wheel
    <!-- clone -->                             becomes the lines that clone the repository
    <!-- unpublished --> … <!-- /unpublished -->    text for a reader who has no site
    <!-- published … -->                       text for a reader of the site, which the checkout hides as a comment
"""

import json
import re
from dataclasses import dataclass

from .sources import VERIFY_PAGE

_SITE = "https://YOUR-SITE/"
UV_PYTHON = "3.14"  # the newest for which every dependency has a wheel on every system
_SERVER = "/path/to/clone/.venv/bin/entropy-mcp"
_INSTALL = f"""
Install it with [uv](https://docs.astral.sh/uv/), or [in another way](docs/install.md):

```console
uv tool install --python {UV_PYTHON} {_SITE}WHEEL
```
"""


@dataclass(frozen=True)
class Addresses:
    site: str | None  # ends with a slash
    repository: str | None
    wheel: str  # its path on the site

    @property
    def verify_page(self) -> str | None:
        return self.site + VERIFY_PAGE if self.site else None

    def fill(self, markdown: str) -> str:
        if self.repository:
            clone = f"```console\ngit clone {self.repository} entropy\ncd entropy\n```"
            markdown = markdown.replace("<!-- clone -->", clone)
            markdown = markdown.replace("marketplace add /path/to/clone", f"marketplace add {self.repository}")
        published = re.compile(r"^<!-- published\n(.*?)^-->$", re.DOTALL | re.MULTILINE)
        if not self.site:
            return re.sub(r"<!-- /?(install|unpublished) -->", "", published.sub("", markdown))
        markdown = published.sub(r"\1", markdown)
        markdown = _replace_between(markdown, "unpublished", "")
        markdown = _replace_between(markdown, "install", _INSTALL)
        markdown = _run_with_uvx(markdown)
        return markdown.replace(f"{_SITE}WHEEL", self.site + self.wheel).replace(_SITE, self.site)


def _replace_between(markdown: str, marker: str, text: str) -> str:
    return re.sub(f"<!-- {marker} -->.*?<!-- /{marker} -->", text, markdown, flags=re.DOTALL)


def _run_with_uvx(markdown: str) -> str:
    """Rewrite each set-up that starts the clone's server: in JSON, in TOML, or as a command."""
    words = ["--python", UV_PYTHON, "--from", f"{_SITE}WHEEL", "entropy-mcp"]
    in_json = rf'(\n *)?"command": "{re.escape(_SERVER)}"'

    def with_arguments(found: re.Match[str]) -> str:
        return f'{found[1] or ""}"command": "uvx",{found[1] or " "}"args": {json.dumps(words)}'

    markdown = re.sub(in_json, with_arguments, markdown)
    markdown = markdown.replace(f'command = "{_SERVER}"', f'command = "uvx"\nargs = {json.dumps(words)}')
    return markdown.replace(f"-- {_SERVER}", f"-- uvx {' '.join(words)}")
