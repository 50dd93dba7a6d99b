"""A list that a column divides into the parts of a batch: a pick for each value, or the tiers of a wait list."""

import csv
from collections import defaultdict
from collections.abc import Sequence

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity, without
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.likeness import likeness, look_alikes

from .lists import EntryList, some
from .numbers import column_of_numbers


def check_options(operation: object, given: Object) -> None:
    require("per" not in given or operation == "choose", "per", "--per is for choose.")
    require("tiers" not in given or operation == "shuffle", "tiers", "--tiers is for shuffle.")
    require("tiers" in given or "tier_order" not in given, "tier_order", "--tier-order goes with --tiers.")
    require("per" in given or "take_all" not in given, "take_all", "--take-all goes with --per.")


def divided(listed: EntryList, params: Object, given: Object) -> list[tuple[str, Object]]:
    """The name and the parameters for each value of a column. The list then knows which entries each part has."""
    option = "per" if "per" in given else "tiers"
    column, members = given[option], defaultdict(list)
    for entry, label in enumerate(listed.labels[column]):
        require(label, option, f"{quote(listed.items[entry])} has no {column}. Fill it in.")
        members[label].append(entry)
    for first, second in look_alikes(members):
        raise invalid(option, f"The {column} values {quote(first)} and {quote(second)} look alike. Spell each one way.")
    require(len(members) > 1, option, f"Every row has the same {column}, so --{option} would do nothing.")
    order = list(members) if option == "per" else _tier_order(list(members), listed, column, given.get("tier_order"))
    if option == "tiers":
        listed.remarks.append(
            f"Tiers, first to last: {some([f'{tier} ({len(members[tier]):,})' for tier in order], 50)}."
        )
    listed.parts = [members[label] for label in order]
    lists = [name for name in ("items", "weights") if name in params]
    shared = without(params, *lists)
    parts = {label: {name: [params[name][at] for at in members[label]] for name in lists} | shared for label in order}
    if option == "per" and not params.get("replacement"):
        _fit_small_parts(parts, listed, column, "take_all" in given)
    return list(parts.items())


def _fit_small_parts(parts: dict[str, Object], listed: EntryList, column: str, takes_all: bool) -> None:
    short = []
    for label, own in parts.items():
        k, alternates = own.get("k", 1), own.get("alternates", 0)
        count = sum(map(bool, own["weights"])) if "weights" in own else len(own["items"])
        if isinstance(k, int) and isinstance(alternates, int) and 0 < count < k + alternates:
            short.append(f"{quote(label)} has {count:,}")
            own |= {"k": min(k, count)} | ({"alternates": max(count - k, 0)} if alternates else {})
    if short:
        problem = f"Each {column} needs {k + alternates:,} entries or more, and {some(short)}."
        require(takes_all, "per", f"{problem} To take all of a small one, add --take-all.")
        listed.remarks.append(f"All were taken where a {column} has too few: {some(short)}.")


def find_parts(listed: EntryList, spec: DrawSpec) -> bool:
    """Whether a batch divides this very list, as --per and --tiers do. If so, the list learns its parts."""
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


def _tier_order(labels: list[str], listed: EntryList, column: str, typed: Sequence[str] | None) -> list[str]:
    """Numbers go from the least up. Words have no order of their own, so the user gives it."""
    if typed is not None:
        spelt = {likeness(label): label for label in labels}
        is_one_name = len(typed) > 1 or likeness(typed[0]) in spelt
        words = typed if is_one_name else next(csv.reader([" ".join(typed[0].splitlines())], skipinitialspace=True), [])
        order = [spelt[likeness(word)] for word in words if likeness(word) in spelt]
        problem = f"--tier-order must name each {column} once: {some(list(map(quote, labels)), 50)}."
        advice = " For a name with a comma, give --tier-order once for each tier." if "," in "".join(labels) else ""
        require(sorted(order) == sorted(labels), "tier_order", problem + advice)
        if unclaimed := [quote(word.strip()) for word in words if likeness(word) not in spelt]:
            listed.remarks.append(f"Nobody is in the tier {some(unclaimed)}.")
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
