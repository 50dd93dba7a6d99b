"""A list, read and changed as the list options say. `given` has only the options that were set."""

from collections.abc import Sequence
from typing import Any

from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import invalid, require

from . import edits
from .lists import EntryList, Wanted, read_list
from .rules import Rules
from .sources import Source

SOURCE_OPTIONS = "no_header", "file_format", "sheet", "charset", "quotes"


def source_of(name: str, given: Object) -> Source:
    settings = {option: given[option] for option in SOURCE_OPTIONS if option in given}
    return Source(name, **settings)


def _label_columns(given: Object) -> list[str]:
    """The further columns that the options name. --apart and --forbid each take a column, or names with commas."""
    rules = [text for text in (*given.get("apart", ()), *given.get("forbid", ())) if "," not in text]
    return [*given.get("strata", ()), *rules, *(given[name] for name in ("per", "tiers") if name in given)]


def read_with_options(name: str, given: Object) -> EntryList:
    source = source_of(name, given)
    wanted = Wanted(
        given.get("column", ()),
        given.get("weights"),
        given.get("bonus"),
        _label_columns(given),
        "skip_blank" in given,
        given.get("hidden_rows"),
        given.get("last_row"),
        given.get("heading_rows"),
        "by_row" in given or ("column" not in given and bool(given.keys() & {"strata", "per", "tiers"})),
    )
    return edited(read_list(source, wanted), given, source)


def edited(listed: EntryList, given: Object, source: Source | None = None) -> EntryList:
    require(not {"as_chances", "as_typed"} <= given.keys(), "as_typed", "Give --as-chances or --as-typed, not both.")
    is_both = {"keep_duplicates", "merge_duplicates"} <= given.keys()
    require(not is_both, "keep_duplicates", "Give --keep-duplicates or --merge-duplicates, not both.")
    if "as_chances" in given:
        edits.take_counts(listed)
    if "exclude" in given:
        edits.exclude(listed, given["exclude"], source, given.get("column", ()), given.get("exclude_files"))
    if "merge_duplicates" in given:
        edits.merge_duplicates(listed, "bonus" not in given, given.get("strata", ()))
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
