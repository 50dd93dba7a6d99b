"""Notices about a request that is drawn as it is, but may not be what its owner meant."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from entropy_core.documents.beacon import Round
from entropy_core.documents.commitment import Commitment, Kind
from entropy_core.draws.operations import Batch, Choose, Constrained, Deal, Dice, Integers, Operation, Shuffle, Split
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import MAX_SAFE, Object
from entropy_core.english import plural, quote
from entropy_core.likeness import likeness, look_alikes
from entropy_core.verify.assurance import is_too_soon

from . import dice
from .counts import counts_in

_MAY_REPEAT = "`int` can give the same number twice. For distinct numbers, such as tickets, use `lottery`."


def on_spec(spec: DrawSpec) -> Iterator[str]:
    operation = spec.operation
    is_trial = isinstance(operation, Deal) and operation.mode == "trial"  # whose repeats are its ratio
    if repeats := spec.repeats.alike + (0 if is_trial else spec.repeats.equal):
        pairs = islice(chain.from_iterable(map(look_alikes, spec.chances.entries)), 3)
        examples = "; ".join(f"{quote(first)} and {quote(second)}" for first, second in pairs)
        count = plural(repeats, "duplicate or near duplicate", "duplicates or near duplicates")
        yield f"The list has {count}, each kept: {examples}."
    if isinstance(operation, Batch):
        if shared := in_several_parts(operation):
            count = plural(len(shared), "entry is", "entries are")
            yield f"{count} in more than one part, and can be drawn in each: {', '.join(map(quote, shared[:3]))}."
        yield from dict.fromkeys(notice for part in operation.parts for notice in _on_operation(part.spec.operation))
    elif isinstance(operation, Shuffle | Choose) and len(operation.items) == 1:
        yield f"The list has only one entry, {quote(operation.items[0])}. If that is several, give each by itself."
    elif isinstance(operation, Choose) and operation.weights is None and (counted := counts_in(operation.items)):
        example = next(item for item, each in zip(operation.items, counted, strict=True) if item != each.name)
        yield f"The number in {quote(example)} is part of its name, so it has one chance. For more, give weights."
    elif isinstance(operation, Split) and isinstance(groups := spec.params.get("groups"), dict):
        yield from _on_fractions(list(groups.values()))
    yield from _on_operation(operation)
    if any(_has_unsafe_number(list(entries)) for entries in spec.chances.entries):
        yield "The list holds a number of 2^53 or more, which JSON tools may have rounded. Send ids as strings."


def in_several_parts(batch: Batch) -> list[Any]:
    """The entries that two parts have. If every part has the same list, that is plainly meant, and there are none."""
    draws = [part.spec.operation for part in batch.parts]
    lists = [{likeness(item): item for item in draw.items} for draw in draws if isinstance(draw, Choose | Shuffle)]
    if all(each.keys() == lists[0].keys() for each in lists):
        return []
    times = Counter(chain.from_iterable(lists))
    return list({form: item for each in lists for form, item in each.items() if times[form] > 1}.values())


def _on_fractions(ratios: list[float]) -> Iterator[str]:
    if max(ratios) < 1 and abs(sum(ratios) - 1) > 0.015:  # thirds may be written 0.33
        yield f"The groups' fractions add up to {sum(ratios):.4g}, and not to 1. They were taken as ratios."


def _on_operation(operation: Operation) -> Iterator[str]:
    if isinstance(operation, Integers) and _could_be_distinct(operation) and not _is_like_a_die(operation):
        yield _MAY_REPEAT
    if isinstance(operation, Constrained) and operation.n > 1:
        yield "`constrained` draws each record by itself, so its counts vary. For exact shares, use `records`."
    if isinstance(operation, Dice):
        yield from chain.from_iterable(map(dice.readings, operation.dice_terms))


def on_outcome(spec: DrawSpec, outcome: Object) -> Iterator[str]:
    """A small range gets its notice only once a number has come twice."""
    operation = spec.operation
    is_small_range = isinstance(operation, Integers) and _could_be_distinct(operation) and _is_like_a_die(operation)
    if is_small_range and len(set(outcome["values"])) < len(outcome["values"]):
        yield f"{_MAY_REPEAT} For rolls with their total, use `dice`."


def on_commitment(commitment: Commitment, anchored: Round | None) -> Iterator[str]:
    if commitment.kind is Kind.CHALLENGE:
        yield "Ask for a phrase of six characters or more. A shorter one could be guessed, and puts the draw in doubt."
    if is_too_soon(commitment, anchored):
        unless = " unless they trust this issuer and agreed its topic" if commitment.topic else ""
        yield (
            f"The round is under 60 seconds away, so this draw can never be fair for others{unless}. "
            "To give them time to note it, use commit with reveal_at +5m or later."
        )


def _could_be_distinct(operation: Integers) -> bool:
    return 1 < operation.count <= operation.high - operation.low + 1


def _is_like_a_die(operation: Integers) -> bool:
    return operation.high - operation.low < 100


def _has_unsafe_number(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return set(map(type, value)) != {str} and any(map(_has_unsafe_number, value))
    return isinstance(value, float) and abs(value) > MAX_SAFE
