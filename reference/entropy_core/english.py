"""Values and counts, as they stand in a sentence."""

import json
from typing import Any


def quote(value: object) -> str:
    """A caller's value, short and escaped, to quote in a message."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = repr(value[:70] if isinstance(value, str) else value)
    return text if len(text) <= 68 else text[:60] + "..."


def plural(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"1 {one}"
    return f"{count:,} {many or one + 's'}"


def as_text(value: Any) -> str:
    """An entry as a person reads it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
