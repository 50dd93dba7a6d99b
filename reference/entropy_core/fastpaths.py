"""Two shortcuts that more than halve the time for a long list. Each declines, or gives what the plain code does."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_SORTED_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True, check_circular=False)
_SIMPLE_TYPES = frozenset({str, int, bool, type(None)})


def canonical_by_json(value: Any) -> bytes | None:
    """The canonical form, where the json module writes exactly that. Only its key order and some floats differ."""
    return _SORTED_JSON.encode(value).encode() if _is_written_alike(value) else None


def copy_of_texts(values: Sequence[Any]) -> list[str] | None:
    """The normalised form of a list that has only Unicode text."""
    if set(map(type, values)) == {str}:
        with suppress(UnicodeEncodeError):
            "".join(values).encode()
            return list(values)
    return None


def _is_written_alike(value: Any) -> bool:
    if isinstance(value, float):
        return abs(value) >= 1e-4 and not value.is_integer()
    if isinstance(value, dict):
        return "".join(value).isascii() and _is_written_alike(list(value.values()))
    if isinstance(value, list):
        return _SIMPLE_TYPES.issuperset(map(type, value)) or all(map(_is_written_alike, value))
    return True
