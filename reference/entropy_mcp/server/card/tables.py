"""What a card shows of a draw: tables of text, in which nothing is invisible."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from entropy_core.draws.operations import Assign, Batch, Choose, Lottery, Records
from entropy_core.draws.operations.attributes import AttributesOperation
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity
from entropy_core.english import as_text
from entropy_core.explain.specs import describe
from entropy_core.likeness import look_alikes

from ...views.escapes import inert, marked
from ...views.lookalikes import skeleton
from ...views.operations import result_of
from ...views.text import lines_of

# The sentence that describes a draw already has these, or the table of entries does.
_SAID = {"items", "weights", "strata", "k", "n", "count", "alternates", "replacement", "min", "max", "notation"}
_SAID |= {"mode", "encoding", "distribution", "params", "size", "block_sizes", "root"}


def _table(caption: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Object:
    cells = [[inert(as_text(cell)) for cell in row] for row in rows]
    return {"caption": inert(caption), "header": list(map(inert, header)), "rows": cells}


def chance(share: Fraction) -> str:
    """Never rounded to 0% or 100%."""
    if share in (0, 1):
        return "certain" if share else "none"
    if share < Fraction(1, 10_000):
        return "almost none (under 0.01%)"
    return "almost certain (over 99.99%)" if share > Fraction(9999, 10_000) else f"{float(100 * share):.4g}%"


def _shares(entries: Sequence[Any], weights: Sequence[float]) -> list[Fraction]:
    """Each entry's chance in one pick. An entry that is listed twice has both of its chances."""
    totals: defaultdict[str | bytes, Fraction] = defaultdict(Fraction)
    for entry, weight in zip(entries, weights, strict=True):
        totals[identity(entry)] += Fraction(weight)
    whole = sum(totals.values())
    return [totals[identity(entry)] / whole for entry in entries]


def _spelt(entries: Sequence[Any]) -> list[str]:
    """Entries that look alike are quoted, with every hidden character written out."""
    twins = {identity(entry) for pair in look_alikes(entries, skeleton) for entry in pair}
    return [
        f'"{marked(as_text(each))}" (like another entry)' if identity(each) in twins else as_text(each)
        for each in entries
    ]


def _chances(caption: str, entries: Sequence[Any], weights: Sequence[float], heading: str) -> Object:
    """Where chances differ, the likeliest come first, so that none hides at the end of a long list."""
    shares = _shares(entries, weights)
    if len(set(shares)) == 1:
        return _table(caption, ["Entry"], zip(_spelt(entries), strict=True))
    rows = sorted(zip(_spelt(entries), shares, strict=True), key=lambda row: -row[1])
    return _table(caption, ["Entry", heading], ((entry, chance(share)) for entry, share in rows))


def asked(spec: DrawSpec, lead: str = "") -> Iterator[Object]:
    """Everything in a spec that bears on who is drawn."""
    draw, params = spec.operation, spec.params
    if isinstance(draw, Batch):
        parts = ((name, describe(inner), repeat) for name, inner, repeat in draw.parts)
        yield _table("Parts", ["Part", "Draw", "Times"], parts)
        for name, inner, _ in draw.parts:
            yield from asked(inner, f"{name}: ")
        return
    if isinstance(draw, Choose):
        heading = "Chance" if draw.picks == 1 else "Chance of the first pick"
        yield _chances(f"{lead}The list", draw.items, draw.weights or [1] * len(draw.items), heading)
    elif isinstance(draw, Assign) and draw.labels:
        rows = zip(_spelt(draw.items or range(1, draw.n + 1)), draw.labels, strict=True)
        yield _table(f"{lead}The list", ["Entry", "Stratum"], rows)
    elif "items" in params:
        yield _table(f"{lead}The list", ["Entry"], zip(_spelt(params["items"]), strict=True))
    if isinstance(draw, Lottery) and "weights" in params:
        yield _table(f"{lead}The numbers", ["Numbers", "Chance of each, in the first pick"], _runs(draw))
    if isinstance(draw, Records):
        yield _table(
            f"{lead}Fields", ["Field", "Values"], ((name, each.filled()) for name, each in draw.fields.items())
        )
    elif rules := [(name, params[name]) for name in params if name not in _SAID]:
        yield _table(f"{lead}Settings", ["Setting", "Value"], rules)


def _runs(draw: Lottery) -> Iterator[tuple[str, str]]:
    runs = list(zip(draw.lengths, map(Fraction, draw.weights), strict=True))
    first, whole = draw.low, sum(length * weight for length, weight in runs)
    for length, weight in runs:
        yield f"{first} to {first + length - 1}", chance(weight / whole)
        first += length


def _draws(spec: DrawSpec) -> list[object]:
    draw = spec.operation
    return [part.spec.operation for part in draw.parts] if isinstance(draw, Batch) else [draw]


def has_set_field(spec: DrawSpec) -> bool:
    """Whether a record's field could name a winner, or tie a prize to a name, while other fields vary."""
    for draw in _draws(spec):
        if isinstance(draw, Records) and any(
            each.given is not None or each.kinds[None].is_fixed for each in draw.fields.values()
        ):
            return True
        if isinstance(draw, AttributesOperation) and any(
            sum(map(bool, each.values())) == 1 for each in draw.attributes.values()
        ):
            return True
    return False


def cautions(spec: DrawSpec) -> Iterator[str]:
    """What a person should hear before they tap."""
    if spec.chances.uneven_weights:
        yield "The weights are not equal. Check them in the list."
    lists = [*spec.chances.entries, *(draw.names for draw in _draws(spec) if isinstance(draw, Assign))]
    for first, second in islice(chain.from_iterable(look_alikes(each, skeleton) for each in lists), 3):
        yield f'"{marked(as_text(first))[:80]}" and "{marked(as_text(second))[:80]}" look alike, and each counts.'


def drawn(spec: DrawSpec, outcome: Object) -> Iterator[Object]:
    """An outcome, as a reader would ask for it."""
    draw, caption = spec.operation, "Result"
    if isinstance(draw, Batch):
        yield _table(caption, ["Part", "Result"], _parts(draw, outcome))
    elif isinstance(draw, Choose | Lottery):
        winners = outcome["items" if isinstance(draw, Choose) else "numbers"]
        rows = [(f"Pick {place}" if len(winners) > 1 else "Picked", each) for place, each in enumerate(winners, 1)]
        rows += [(f"Alternate {place}", each) for place, each in enumerate(outcome.get("alternates", []), 1)]
        yield _table(caption, [], rows)
    elif spec.name == "shuffle":
        yield _table(caption, [], enumerate(outcome["shuffled"], 1))
    elif spec.name == "dice":
        yield _table(caption, ["Total", "Dice"], (line.split("  ", 1) for line in lines_of(draw, outcome)))
    elif isinstance(draw, Assign):
        members: dict[str, list[str]] = {name: [] for name in draw.names}
        for item, name in zip(draw.items or range(1, draw.n + 1), outcome["assignments"], strict=True):
            members[name].append(as_text(item))
        yield _table(caption, ["Group", "Members"], ((name, " | ".join(own)) for name, own in members.items()))
    else:
        header, cells = result_of(spec, outcome)
        if items := spec.params.get("items"):
            header, cells = ["entry", *header], [[item, *row] for item, row in zip(items, cells, strict=True)]
        yield _table(
            caption, [name if "records" in outcome else name.replace("_", " ").capitalize() for name in header], cells
        )


def _parts(draw: Batch, outcome: Object) -> Iterator[tuple[str, str]]:
    for part, own in zip(draw.parts, outcome["parts"], strict=True):
        for number, each in enumerate(own["outcomes"], 1):
            name = f"{part.name} {number}" if part.repeat > 1 else part.name
            yield name, " | ".join(map(str.strip, lines_of(part.spec.operation, each)))
