"""Draw specs that are valid, but would most likely give a wrong result.

Each is refused before a seed exists. On a seed of the caller's own, the draw is a replay, and gets a notice instead.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from entropy_core.draws.operations import Assign, Batch, Choose, Deal, Dice, Exchange, Match, Records, Shuffle, Split
from entropy_core.draws.operations.attributes import AttributesOperation
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.english import as_text, quote
from entropy_core.errors import EntropyError, invalid
from entropy_core.likeness import look_alikes

from . import dice, fields
from .groups import misread_names

_RANGE = re.compile(r"\s*(\d{1,15})\s*(?:-|\u2013|\.\.\.?|to)\s*(\d{1,15})\s*", re.IGNORECASE)
_NOT_CATEGORIES = {"min", "max"}, {"minimum", "maximum"}, {"from", "to"}, {"mean", "sd"}, {"mean", "std"}


def review(spec: DrawSpec, is_replay: bool) -> list[str]:
    return settle(_refusals(spec), is_replay)


def settle(refusals: Iterable[EntropyError], is_replay: bool) -> list[str]:
    """Raise the first refusal. For a replay, give them all as notices."""
    notices = []
    for refusal in refusals:
        if not is_replay:
            raise refusal
        notices.append(refusal.message)
    return notices


def as_written(spec: Any) -> list[EntropyError]:
    """What only shows in a spec before it is normalised."""
    match spec:
        case {"operation": "records", "params": params}:
            return [invalid("params.fields", problem) for problem in fields.fractional_bounds(params)]
        case {"operation": "batch", "params": {"parts": [*parts]}}:
            inner = (part.get("draw_spec") for part in parts if isinstance(part, dict))
            return [refusal for each in inner for refusal in as_written(each)]
    return []


def _refusals(spec: DrawSpec) -> Iterator[EntropyError]:
    operation = spec.operation
    if isinstance(operation, Choose | Shuffle):
        yield from _of_list(operation.items)
    if isinstance(operation, Deal):
        yield from _of_deal(operation)
    if isinstance(operation, Assign):
        yield from _of_groups(operation)
        yield from _of_sizes(spec.filled["params"], operation)
    if isinstance(operation, Split | Match | Exchange):
        yield from _of_apart(operation.apart)
    if isinstance(operation, AttributesOperation):
        yield from _of_attributes(operation.attributes)
    if isinstance(operation, Records):
        yield from _of_fields(spec.to_dict()["params"]["fields"])
    if isinstance(operation, Batch):
        yield from _of_parts(operation)
    if isinstance(operation, Dice):
        for term in operation.dice_terms:
            for problem in dice.idle_tests(term):
                advice = "A test looks at each die, and never at their sum. For a sum, leave the test out."
                yield invalid("params.notation", f"{problem} {advice}")


def _of_deal(deal: Deal) -> Iterator[EntropyError]:
    if not deal.has_state:
        problem = "Nothing would remember this deal, so the next could repeat it."
        advice = "Make it a `draw` under a topic, or give its state. For one pick alone, use `choose`."
        yield invalid("topic", f"{problem} {advice}")
    if isinstance(deal.items, list):
        yield from _of_list(deal.items)


def _of_fields(given: list[Object]) -> Iterator[EntropyError]:
    for field in given:
        for kind in field.get("cases", {"": field}).values():
            if isinstance(weights := kind.get("one_of"), dict):
                yield from _of_attributes({field["name"]: weights})
        for problem in fields.problems(field):
            yield invalid("params.fields", f"In the field {quote(field['name'])}, {problem}")


def _of_parts(batch: Batch) -> Iterator[EntropyError]:
    """One of several parts may well have a short list, such as a tier with one applicant."""
    for name, spec, _ in batch.parts:
        if len(batch.parts) == 1 or not isinstance(spec.operation, Choose | Shuffle):
            for refusal in _refusals(spec):
                yield invalid("params.parts", f"In the part {quote(name)}: {refusal.message}")


def _of_list(items: list[Any]) -> Iterator[EntropyError]:
    if len(items) not in (1, 3):
        return
    words = list(map(as_text, items))
    if (found := _RANGE.fullmatch(" ".join(words))) and (len(items) == 1 or not words[1].isdigit()):
        advice = f"For numbers in a range, use `lottery {found[1]} {found[2]}`, or `int` if they may repeat."
        yield invalid("params.items", f"{quote(found[0])} would be drawn as text, and not as a range. {advice}")
    elif len(items) == 1 and (
        isinstance(items[0], list) or (isinstance(items[0], str) and re.search("[,;\n]", items[0]))
    ):
        yield invalid("params.items", "The list is one entry, which looks like several. Give each entry by itself.")


def _of_groups(operation: Assign) -> Iterator[EntropyError]:
    if operation.chances().order_matters:
        problem = "With these strata, the order of the list would steer who is with whom in `assign`."
        yield invalid("operation", f"{problem} Use `split`, which takes the same options and has no such fault.")
    if operation.fills_no_block:
        problem = f"No stratum or list here is as long as a block of {min(operation.block_sizes)}"
        advice = "Leave out the block sizes, and the groups are balanced as a whole."
        yield invalid("params.block_sizes", f"{problem}, so blocks would balance nothing. {advice}")
    if operation.labels:
        labels = [operation.labels[members[0]] for members in operation.strata]
        for first, second in look_alikes(labels):
            problem = f"The strata {quote(as_text(first))} and {quote(as_text(second))} look alike"
            yield invalid("params.strata", f"{problem}, and would be counted apart. Spell each stratum one way.")
            return


def _of_sizes(params: Object, operation: Assign) -> Iterator[EntropyError]:
    if isinstance(names := params.get("groups"), list) and (problem := misread_names(names)):
        yield invalid("params.groups", problem)
    if params.get("size") == 2 and operation.n % 2:
        pairs = operation.n // 2
        with_three = f"For one group of three, give {pairs} groups in its place. " if pairs > 1 else ""
        advice = f"{with_three}If one alone is meant, give {pairs + 1} groups (--groups)."
        yield invalid("params.size", f"A size of 2 leaves one of the {operation.n:,} alone. {advice}")


def _of_apart(apart: list[list[Any]]) -> Iterator[EntropyError]:
    if apart and all(len(listed) < 2 for listed in apart):
        advice = 'Put those who must be apart in one list, as in [["ann", "bob"]].'
        yield invalid("params.apart", f"apart separates nobody, since each of its lists has one name. {advice}")


def _of_attributes(attributes: dict[str, dict[str, float]]) -> Iterator[EntropyError]:
    for name, weights in attributes.items():
        for words in _NOT_CATEGORIES:
            if words <= {value.casefold() for value in weights}:
                problem = f"The attribute {quote(name)} would get the words {' or '.join(sorted(words))} as its values"
                advice = "For a number, give a field of `records` its own min and max. Or respell those words."
                yield invalid("params.attributes", f"{problem}, and not a number. {advice}")
