"""The words and patterns of `list-rules.json`, which the draw page also reads."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

_IN_PYTHON = {
    r"\p{L}": r"[^\W\d_]",
    r"\P{L}": r"[\W\d_]",
    "(?<name>": "(?P<name>",
    "(?<count>": "(?P<count>",
    "(?<domain>": "(?P<domain>",
}


@cache
def _rules() -> Any:
    return json.loads(files(__package__).joinpath("list-rules.json").read_bytes())


@cache
def _compiled(rule: str) -> list[re.Pattern[str]]:
    flags = re.NOFLAG if _rules()[rule].get("case_sensitive") else re.IGNORECASE
    compiled = []
    for pattern in _rules()[rule]["patterns"]:
        in_python = pattern
        for in_javascript, spelling in _IN_PYTHON.items():
            in_python = in_python.replace(in_javascript, spelling)
        compiled.append(re.compile(in_python, flags))
    return compiled


def matches(rule: str, text: str) -> re.Match[str] | None:
    """The first of a rule's patterns to match the whole of a text."""
    for pattern in _compiled(rule):
        if found := pattern.fullmatch(text):
            return found
    return None


def occurrences(rule: str, text: str) -> Iterator[re.Match[str]]:
    return (found for pattern in _compiled(rule) for found in pattern.finditer(text))
