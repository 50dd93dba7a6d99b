"""An outcome as lines of text, for a person."""

from collections.abc import Iterable, Iterator
from typing import Any

from entropy_core.draws.operations import (
    Assign,
    Batch,
    Choose,
    Constrained,
    Dice,
    Exchange,
    Integers,
    Lottery,
    Match,
    Operation,
    Quota,
    RawBytes,
    Records,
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
        case Constrained() | Quota() | Records():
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
        case Batch():
            return list(_parts(draw, outcome["parts"]))
        case Match() | Exchange():
            between = " <-> " if isinstance(draw, Match) and draw.mode == "pairs" else " -> "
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


def _parts(draw: Batch, drawn: list[Object]) -> Iterator[str]:
    """A part that is repeated, or has one line, takes one line for each outcome."""
    for part, own in zip(draw.parts, drawn, strict=True):
        for number, outcome in enumerate(own["outcomes"], 1):
            lines = lines_of(part.spec.operation, outcome)
            if part.repeat > 1:
                yield f"{part.name} {number}: {'  '.join(map(str.strip, lines))}"
            elif len(lines) == 1:
                yield f"{part.name}: {lines[0]}"
            else:
                yield from (f"{part.name}:", *(f"    {line}" for line in lines))
