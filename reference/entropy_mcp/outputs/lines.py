"""An outcome as lines of text, for a person."""

from collections.abc import Iterable
from typing import Any

from entropy_core.draws.operations import (
    Assign,
    Choose,
    Constrained,
    Dice,
    Integers,
    Lottery,
    Match,
    Operation,
    Quota,
    RawBytes,
    Sample,
    Shuffle,
)
from entropy_core.encoding import Object
from entropy_core.english import as_text

_FATES = {"kept": "{}", "dropped": "({})", "rerolled": "({} rerolled)", "success": "{}*", "failure": "{}"}


def lines_of(draw: Operation, outcome: Object) -> list[str]:
    match draw:
        case RawBytes():
            return [outcome["bytes"]]
        case Integers():
            return list(map(as_text, outcome["values"]))
        case Sample():
            return list(map(as_text, outcome["samples"]))
        case Constrained() | Quota():
            return list(map(as_text, outcome["records"]))
        case Shuffle():
            return _numbered(outcome["shuffled"])
        case Choose():
            return _numbered(outcome["items"]) + _numbered(outcome.get("alternates", []), "alternate ")
        case Lottery():
            return list(map(as_text, outcome["numbers"])) + _numbered(outcome["alternates"], "alternate ")
        case Dice():
            rolls = zip(outcome["totals"], outcome["rolls"], strict=True)
            return [f"{total}  [{' '.join(map(_die, dice))}]" for total, dice in rolls]
        case Assign():
            return _groups(draw, outcome["assignments"])
        case Match():
            between = " <-> " if draw.mode == "pairs" else " -> "
            left_over = [f"left over: {as_text(outcome['unpaired'])}"] if "unpaired" in outcome else []
            return [between.join(map(as_text, pair)) for pair in outcome["pairs"]] + left_over
    raise NotImplementedError(type(draw).__name__)


def _numbered(values: Iterable[Any], label: str = "") -> list[str]:
    return [f"{label}{place}. {as_text(value)}" for place, value in enumerate(values, 1)]


def _die(die: Object) -> str:
    return _FATES[die["fate"]].format(f"{die['face']}!" if "exploded" in die else die["face"])


def _groups(draw: Assign, assignments: list[str]) -> list[str]:
    members: dict[str, list[str]] = {name: [] for name in draw.names}
    for item, name in zip(draw.items or range(1, draw.n + 1), assignments, strict=True):
        members[name].append(f"    {as_text(item)}")
    return [line for name, listed in members.items() for line in (f"{name} ({len(listed):,}):", *listed)]
