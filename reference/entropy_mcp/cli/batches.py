"""The words and options that turn one operation into a batch: NAME=NOTATION, --repeat, --per and --tiers."""

import re
from collections import defaultdict

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity, without
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.likeness import likeness, look_alikes

from ..lists.lists import EntryList, some
from ..lists.numbers import column_of_numbers
from .terminal import say

# `8d10>=7` and `d6=6` are notation, and not names.
_NAMED_ROLL = re.compile(r"(?![-+ 0-9]*d[0-9%F])([^=<>]+)=(.*[dD].*)")


def parts_of(operation: str, params: Object, words: list[str], listed: EntryList | None, given: Object) -> list[Object]:
    """The parts of the batch that was asked for, or none if it is a single draw."""
    require("tiers" in given or "tier_order" not in given, "tier_order", "--tier-order goes with --tiers.")
    if listed and ("per" in given or "tiers" in given):
        require("repeat" not in given, "repeat", "--repeat does not go with --per or --tiers.")
        named = _divided(listed, params, given)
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


def _divided(listed: EntryList, params: Object, given: Object) -> list[tuple[str, Object]]:
    """The parameters for each value of a column. It notes in the list which entries each part has."""
    option = "per" if "per" in given else "tiers"
    column, members = given[option], defaultdict(list)
    for entry, label in enumerate(listed.labels[column]):
        require(label, option, f"{quote(listed.items[entry])} has no {column}. Fill it in.")
        members[label].append(entry)
    for first, second in look_alikes(members):
        raise invalid(option, f"The {column} values {quote(first)} and {quote(second)} look alike. Spell each one way.")
    require(len(members) > 1, option, f"Every row has the same {column}, so --{option} would do nothing.")
    if option == "per":
        order = list(members)
        picks = params.get("k", 1) + params.get("alternates", 0)
        short = [f"{quote(label)} has {len(members[label]):,}" for label in order if len(members[label]) < picks]
        problem = f"Each {column} needs {picks:,} entries or more, and {some(short)}."
        require(not short or params.get("replacement"), "per", f"{problem} Pick fewer, or leave those rows out.")
    else:
        order = _tier_order(list(members), listed, column, given.get("tier_order"))
        say(f"Tiers, first to last: {some([f'{label} ({len(members[label]):,})' for label in order], 50)}.", err=True)
    listed.parts = [members[label] for label in order]
    lists = [name for name in ("items", "weights") if name in params]
    shared = without(params, *lists)
    return [(label, {name: [params[name][at] for at in members[label]] for name in lists} | shared) for label in order]


def find_parts(listed: EntryList, spec: DrawSpec) -> bool:
    """Whether a batch divides this very list, as --per and --tiers do. If so, note which entries each part has."""
    parts = spec.params["parts"]
    kinds = {(part["draw_spec"]["operation"], part["repeat"]) for part in parts}
    require(kinds in ({("shuffle", 1)}, {("choose", 1)}), "source", "This batch's table takes no --from.")
    lists = [[identity(item) for item in part["draw_spec"]["params"]["items"]] for part in parts]
    part_of = {key: number for number, keys in enumerate(lists) for key in keys}
    problem = "One entry is in two parts of this batch, so its rows cannot be told apart. Leave out --from."
    require(len(part_of) == sum(len(set(keys)) for keys in lists), "source", problem)
    own = [identity(item) for item in listed.items]
    members = defaultdict(list)
    for entry, key in enumerate(own):
        members[part_of.get(key)].append(entry)
    listed.parts = [members[number] for number in range(len(parts))]
    return None not in members and [[own[entry] for entry in part] for part in listed.parts] == lists


def _tier_order(labels: list[str], listed: EntryList, column: str, typed: str | None) -> list[str]:
    """Numbers go from the least up. Words have no order of their own, so the user gives it."""
    if typed is not None:
        spelt = {likeness(label): label for label in labels}
        order = [spelt.get(likeness(word), word.strip()) for word in typed.split(",")]
        problem = f"--tier-order must name each {column} once, and nothing else: {some(labels, 50)}."
        require(sorted(order) == sorted(labels), "tier_order", problem)
        return order
    try:
        cells = listed.kept_rows().column(column)
        numbers = dict(zip((cell for _, cell in cells), column_of_numbers(cells, listed.table.delimiter), strict=True))
    except EntropyError:
        advice = f"Give it as --tier-order FIRST,SECOND and so on. They are {some(sorted(labels))}."
        raise invalid(
            "tier_order", f"The {column} values are not all numbers, so their order is not known. {advice}"
        ) from None
    require(
        len(set(numbers.values())) == len(numbers), "tiers", f"Two {column} values are one number. Spell each one way."
    )
    return sorted(labels, key=numbers.__getitem__)
