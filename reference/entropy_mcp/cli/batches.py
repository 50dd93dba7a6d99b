"""The words and options that turn one operation into a batch: NAME=NOTATION, --repeat, --per and --tiers."""

import re

from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import invalid, require

from ..lists.lists import EntryList
from ..lists.parts import check_options, divided

# `8d10>=7` and `d6=6` are notation, and not names.
_NAMED_ROLL = re.compile(r"(?![-+ 0-9]*d[0-9%F])([^=<>]+)=(.*[dD].*)")


def parts_of(operation: str, params: Object, words: list[str], listed: EntryList | None, given: Object) -> list[Object]:
    """The parts of the batch that was asked for, or none if it is a single draw."""
    check_options(operation, given)
    if listed and ("per" in given or "tiers" in given):
        require("repeat" not in given, "repeat", "--repeat does not go with --per or --tiers.")
        named = divided(listed, params, given)
    elif operation == "dice" and any(map(_NAMED_ROLL.fullmatch, words)):
        named = [(name, params | {"notation": notation}) for name, notation in map(_named_roll, words)]
    else:
        named = [(operation, params)] if "repeat" in given else []
    repeat = {"repeat": given["repeat"]} if "repeat" in given else {}
    return [{"name": name, "draw_spec": {"operation": operation, "params": own}, **repeat} for name, own in named]


def _named_roll(word: str) -> tuple[str, str]:
    if found := _NAMED_ROLL.fullmatch(word):
        return found[1], found[2]
    raise invalid("words", f"{quote(word)} must be NAME=NOTATION, as the other rolls are, with no spaces.")
