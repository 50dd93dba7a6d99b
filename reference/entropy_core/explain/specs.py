"""What a draw spec asks for, in a sentence. It quotes no text that the committer wrote (VER-9)."""

from collections.abc import Iterator

from ..draws.operations import (
    Assign,
    Batch,
    Choose,
    Constrained,
    Deal,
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
    Split,
)
from ..draws.spec import DrawSpec
from ..english import plural

_MATCHES = {"gifts": "A gift exchange among", "cycle": "One circle through", "pairs": "A pairing of"}


def headline(spec: DrawSpec) -> str:
    """What a spec draws."""
    return f"{', '.join(_clauses(spec.operation))}."


def describe(spec: DrawSpec) -> str:
    """What a spec draws, with whatever gives some entries a better chance than others."""
    said = [headline(spec)]
    uneven = spec.chances.uneven_weights
    if len(uneven) == 1:
        what = "groups' ratios" if isinstance(spec.operation, Assign) else "weights"
        said.append(f"The {what} are unequal, from {uneven[0][0]} to {uneven[0][1]}.")
    elif uneven:
        said.append("The weights are unequal.")
    if repeats := spec.repeats.equal + spec.repeats.alike:
        said.append(f"It has {plural(repeats, 'duplicate')} (the same as an earlier entry, or nearly).")
    if isinstance(spec.operation, Lottery) and spec.operation.root:
        said.append("Each number stands for an entry of a sealed list.")
    return " ".join(said)


def _entries(count: int) -> str:
    return plural(count, "entry", "entries")


def _clauses(draw: Operation) -> Iterator[str]:
    match draw:
        case RawBytes():
            yield f"A draw of {plural(draw.length, 'byte')}"
        case Integers():
            yield f"A draw of {plural(draw.count, 'whole number')} from {draw.low} to {draw.high}"
        case Shuffle():
            yield f"A shuffle of {_entries(len(draw.items))}"
        case Choose():
            yield f"A pick of {draw.k:,} from {_entries(len(draw.items))}"
            if draw.alternates:
                yield f"then {plural(draw.alternates, 'alternate')}"
            if draw.replacement:
                yield "with replacement"
        case Sample():
            settings = ", ".join(f"{name}={value}" for name, value in sorted(draw.params.items()))
            yield f"A draw of {plural(draw.n, 'value')} from {draw.distribution}({settings})"
        case Constrained():
            yield f"A draw of {plural(draw.n, 'record')} with {plural(len(draw.attributes), 'attribute')}"
        case Quota():
            yield f"{plural(draw.n, 'record')} with {plural(len(draw.attributes), 'attribute')}, each in set shares"
        case Dice():  # a notation that was accepted holds no words
            yield f"{plural(draw.rolls, 'roll')} of {draw.notation.replace(' ', '')}"
        case Lottery():
            yield f"A pick of {plural(draw.k, 'number')} from {draw.low} to {draw.high}, with no repeats"
            if draw.alternates:
                yield f"then {plural(draw.alternates, 'alternate')}"
        case Assign():
            yield from _grouping(draw)
        case Match():
            yield f"{_MATCHES[draw.mode]} {_entries(len(draw.items))}"
            if draw.apart or draw.forbid:
                yield "with some pairs ruled out"
        case Exchange():
            yield f"{_MATCHES['gifts']} {_entries(len(draw.items))}"
            if draw.apart or draw.forbid:
                yield "with some pairs ruled out"
        case Deal():
            yield f"A deal of {draw.k:,} from a {draw.mode} of {_entries(len(draw.items))}"
            if draw.copies > 1:
                yield f"in {draw.copies:,} copies"
            if out := draw.state["out"]:
                yield f"with {len(out):,} already out"
        case Records():
            yield f"A draw of {plural(draw.n, 'record')} with {plural(len(draw.fields), 'field')}"
        case Batch():
            draws = plural(sum(part.repeat for part in draw.parts), "draw")
            names = " and ".join(sorted({part.spec.name for part in draw.parts}))
            yield f"A batch of {draws} in {plural(len(draw.parts), 'part')} ({names})"
        case _:
            raise NotImplementedError(type(draw).__name__)


def _grouping(draw: Assign) -> Iterator[str]:
    if isinstance(draw, Split):
        yield f"A split of {_entries(draw.n)} into {len(draw.names):,} groups"
    else:
        yield f"An assignment of {_entries(draw.n)} to {len(draw.names):,} groups"
    if draw.labels is not None:
        yield f"within {plural(len(draw.strata), 'stratum', 'strata')}"
    if draw.block_sizes:
        yield f"in blocks of {' or '.join(map(str, draw.block_sizes))}"
    if draw.fills_no_block:
        yield "none of which is filled, so nothing is balanced"
    if isinstance(draw, Split) and draw.apart:
        yield "with some kept apart"
