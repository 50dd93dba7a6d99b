"""A list, read and changed as the list options say. `given` has only the options that were set."""

from collections.abc import Sequence
from typing import Any

from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import invalid

from . import edits
from .lists import EntryList, Wanted, read_list
from .rules import Rules
from .sources import Source


def source_of(name: str, given: Object) -> Source:
    return Source(
        name, given.get("no_header", False), given.get("file_format"), given.get("sheet"), given.get("charset")
    )


def read_with_options(name: str, given: Object, labels: Sequence[str] = ()) -> EntryList:
    source = source_of(name, given)
    wanted = Wanted(
        given.get("column", ()),
        given.get("weights"),
        given.get("bonus"),
        labels,
        "skip_blank" in given,
        given.get("hidden_rows"),
        given.get("last_row"),
    )
    return edited(read_list(source, wanted), given, source)


def edited(listed: EntryList, given: Object, source: Source | None = None) -> EntryList:
    if "exclude" in given:
        edits.exclude(listed, given["exclude"], source, given.get("column", ()), given.get("exclude_files"))
    if "merge_duplicates" in given:
        edits.merge_duplicates(listed, weights_add="bonus" not in given)
    return listed


def strata_of(listed: EntryList, columns: Sequence[str]) -> list[Any]:
    """A label for each entry, from these columns."""
    for name in columns:
        if "" in (cells := listed.labels[name]):
            raise invalid("strata", f"{quote(listed.items[cells.index('')])} has no {name}. Fill it in.")
    labels = [listed.labels[name] for name in dict.fromkeys(columns)]
    return labels[0] if len(labels) == 1 else list(map(list, zip(*labels, strict=True)))


def with_rules(listed: EntryList, given: Object) -> Object:
    """The parameters for a list and its rules."""
    rules = Rules(listed)
    params = {"items": listed.items}
    if apart := [group for text in given.get("apart", ()) for group in rules.apart(text)]:
        params["apart"] = apart
    if forbid := [pair for text in given.get("forbid", ()) for pair in rules.forbid(text)]:
        params["forbid"] = forbid
    return params
