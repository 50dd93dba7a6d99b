"""Changes to a list before its draw spec is made. Each adds a remark on what it did.

Entries are compared as a reader would: letter case, spacing and invisible characters make no difference.
"""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from entropy_core.english import as_text, plural, quote
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.likeness import likeness

from ..intent.addresses import has_address
from ..intent.counts import counts_in
from .formulas import unguarded
from .lists import EntryList, Wanted, joined, read_list, some
from .rows import check_cells
from .sources import LONE, Source
from .tables import Table
from .writing import WINNERS_HEADER

# A cell of the column that --table adds.
_OWN_RESULT = re.compile(r"left out|(((winner|alternate|dealt) \d+|dealt earlier)(, )?)*")
# A number that stands by itself somewhere in an entry, as in `2x Fay` or `Fay (4)`.
_LOOSE_COUNT = re.compile(r"(?<![\w.@-])([x\u00d7]\d{1,4}|\d{1,3}[x\u00d7]?)(?![\w.@-])", re.IGNORECASE)
_NO_WIN = re.compile(r"left out|(alternate \d+(, )?)*", re.IGNORECASE)


def exclude(
    listed: EntryList,
    given: Sequence[str],
    like: Source | None,
    columns: Sequence[str],
    files: Sequence[str] | None = None,
) -> None:
    """Each of `given` is a file, a name, or names separated by commas. If there are `files`, only those are files."""
    forms = list(map(likeness, listed.items))
    present = set(forms)
    unwanted: dict[str, Any] = {}
    for each in given:
        if os.path.isfile(each) if files is None else each in files:
            require(
                likeness(each) not in present, "exclude", f"{quote(each)} is both a file and an entry. Write ./{each}."
            )
            names = _names_in_file(Source(each, charset=like.charset if like else None), columns, listed)
        else:
            names = _typed_names(each, present)
        unwanted |= {likeness(name): name for name in names}
    listed.excluded = dropped = [item for item, form in zip(listed.items, forms, strict=True) if form in unwanted]
    places = iter(range(len(forms)))
    listed.keep([None if form in unwanted else next(places) for form in forms])
    require(listed.items, "exclude", "--exclude leaves no entries.")
    said = f"Excluded {plural(len(dropped), 'entry', 'entries')}"
    said += f": {some(list(map(quote, dropped)))}." if dropped else "."
    listed.remarks.append(f"{said} That leaves {len(listed.items):,}.")
    if missing := [quote(name) for form, name in unwanted.items() if form not in present]:
        listed.remarks.append(f"Not found in the list, so not excluded: {some(missing)}.")


def _typed_names(given: str, present: set[str]) -> list[str]:
    """A typed name that is not in the list is a slip. In a file it may be a past winner who did not enter again."""
    names = [given] if likeness(given) in present else list(filter(None, map(str.strip, given.split(","))))
    require(names, "exclude", "--exclude names nobody.")
    for name in names:
        problem = f"There is no entry and no file {quote(name)} to exclude. Check its spelling, or leave it out."
        require(likeness(name) in present, "exclude", problem)
    return names


def _names_in_file(source: Source, columns: Sequence[str], listed: EntryList) -> list[Any]:
    try:
        names = [] if source.is_empty else _read_names(source, columns, listed.remarks)
    except EntropyError as error:
        problem = error.message
        if error.parameter == "column":
            problem = "It must have the list's own column, or one name on each line and nothing else."
        raise EntropyError(error.code, f"Cannot exclude from {source.name}. {problem}", "exclude") from None
    names = list(map(unguarded, names))
    if (
        names
        and _has_addresses(names) != _has_addresses(listed.items)
        and not {*map(likeness, names)} & {*map(likeness, listed.items)}
    ):
        raise invalid("exclude", f"{source.name} excludes nobody: only one of the two lists is of email addresses.")
    return names


def _has_addresses(names: list[Any]) -> bool:
    return has_address(" ".join(map(as_text, names)))


def _read_names(source: Source, columns: Sequence[str], remarks: list[str]) -> list[Any]:
    """A result of our own, a file with the list's own columns, or else one of names alone."""
    for wanted in ([*columns], [LONE]):
        if wanted and (table := _table_with(source, [*wanted, "result"])):
            results = [cell for _, cell in table.column("result")]
            if table.header == WINNERS_HEADER or all(map(_OWN_RESULT.fullmatch, results)):
                remarks.append(f"Only the winners in {source.name} are excluded. Name any alternate who took a prize.")
                names = zip(joined(table, wanted), results, strict=True)
                return [name for name, result in names if not _NO_WIN.fullmatch(result)]
    if columns and source.form == "json" and any(isinstance(row, dict) for row in source.json_list()):
        return read_list(source, Wanted(columns, skip_blank=True)).items
    if columns and (table := _table_with(source, columns)):
        check_cells(table, columns)
        return list(filter(None, joined(table, columns)))
    return read_list(replace(source, no_header=True), Wanted(hidden_rows="include", last_row="entry")).items


def _table_with(source: Source, columns: Sequence[str]) -> Table | None:
    try:
        return None if source.form == "json" else source.table(columns)
    except EntropyError as error:
        if error.parameter != "column":
            raise
        return None


def merge_duplicates(listed: EntryList, weights_add: bool, strata: Sequence[str]) -> None:
    """The first spelling stays. Weights add up, as tickets bought do. Of bonuses, the greatest counts.

    An entry whose rows are in several strata gets a stratum for that combination.
    """
    places: dict[str, int] = {}
    new_place = [places.setdefault(likeness(item), len(places)) for item in listed.items]
    items, weights, labels = listed.items, listed.weights, listed.labels
    listed.keep(new_place)
    seen: set[int] = set()
    merged = []
    mixed: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    for old, new in enumerate(new_place):
        if new in seen:
            merged.append(quote(items[old]))
            for name, cells in labels.items():
                if likeness(cells[old]) != likeness(listed.labels[name][new]):
                    problem = f"The rows of {quote(items[old])} differ in {name}, so they cannot be merged."
                    require(name in strata and cells[old], "file", f"{problem} Correct or remove one.")
                    mixed[name, new] |= {cells[old], listed.labels[name][new]}
            if weights and listed.weights:
                both = listed.weights[new], weights[old]
                listed.weights[new] = sum(both) if weights_add else max(both)
        seen.add(new)
    for (name, new), values in mixed.items():
        listed.labels[name][new] = " + ".join(sorted(values))
    said = f"Merged {plural(len(merged), 'duplicate')}"
    said += f": {some(merged)}." if merged else "."
    if merged and weights:
        said += " Their weights were added." if weights_add else " Each keeps their greatest bonus."
    listed.remarks.append(f"{said} That leaves {len(listed.items):,}.")
    if mixed:
        count = plural(len({new for _, new in mixed}), "entry has", "entries have")
        listed.remarks.append(f"{count} rows in several strata. Each such combination is a stratum of its own.")


def take_counts(listed: EntryList) -> None:
    """Turn the numbers in entries such as `Ann x3` into their chances."""
    counted = counts_in(listed.items, may_repeat=True)
    require(listed.weights is None, "as_chances", "--as-chances does not go with --weights or --bonus.")
    require(counted, "as_chances", "--as-chances needs entries such as Ann x3, or a number after every name.")
    assert counted
    for item, each in zip(listed.items, counted, strict=True):
        if item == each.name and _LOOSE_COUNT.search(as_text(item)):
            advice = "End it with its chances, as in Ann x3, or with x1 if the number is part of its name."
            raise invalid("as_chances", f"The number in {quote(item)} may be its chances, or may not. {advice}")
    listed.items, listed.weights = [each.name for each in counted], [each.chances for each in counted]
    listed.remarks.append(f"The numbers were taken as chances: {sum(listed.weights):,g} in all.")
