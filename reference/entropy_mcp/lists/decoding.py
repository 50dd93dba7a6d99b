"""From a file's bytes to text, and to JSON."""

import json
import re
import sys
from typing import Any

from entropy_core.encoding import MAX_TEXT_BYTES, parse
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, reported_as, within


def read_bytes(name: str) -> bytes:
    """A file, or standard input for `-`. One byte past the limit is enough to refuse it."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        with open(name, "rb") as file:
            return file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise EntropyError("unreadable", f"Cannot read {name[:200]}: {error.strerror}.") from None


def decode(data: bytes, charset: str | None = None, has_option: bool = False) -> str:
    """UTF-8 or UTF-16, unless `charset` names another encoding. `has_option` is whether the user could name one."""
    within(len(data), MAX_TEXT_BYTES, "The size of the input in bytes")
    try:
        return data.decode(charset or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeError as error:
        problem = f"The text encoding is not {charset or 'UTF-8 or UTF-16'} (see byte {getattr(error, 'start', 0)})."
        option = ", or name its encoding with --charset, such as --charset cp1252" if has_option else ""
        raise EntropyError("unreadable", f"{problem} Save the file as UTF-8 text{option}.") from None
    except (LookupError, ValueError):
        raise invalid("charset", f"There is no encoding {quote(charset)}. Try a name such as cp1252.") from None


def unfenced(text: str) -> str:
    """A text that is one Markdown code block, less its fences. Lines keep their numbers."""
    block = re.fullmatch(r"(\s*)```\w*(\r?\n.*\n)```\s*", text, re.DOTALL)
    return block[1] + block[2] if block else text


def read_json(text: str) -> Any:
    with reported_as("unreadable", "The input cannot be read"):
        return parse(unfenced(text.removeprefix("\ufeff")).encode(errors="surrogatepass"))
