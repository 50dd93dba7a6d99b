"""What a list's owner is asked before it is drawn. Each question is a refusal that names the options which answer it.

They are kept apart from reading, since a draw that is replayed or finished is never asked about.
"""

from collections import defaultdict
from collections.abc import Iterator

from entropy_core.encoding import Object
from entropy_core.english import plural, quote
from entropy_core.errors import EntropyError, invalid
from entropy_core.likeness import likeness

from ..intent.counts import counts_in, marked_counts
from ..intent.patterns import matches
from .lists import EntryList, some

_WITHOUT_REPEATS = "choose", "split", "match", "exchange"  # a deck repeats its cards by design


def about(listed: EntryList, operation: str, given: Object) -> list[EntropyError]:
    """As one refusal, so that all can be answered at once."""
    questions = list(listed.questions)
    if "as_typed" not in given:
        questions += [*_about_hashes(listed), *_about_counts(listed, operation)]
    if "keep_duplicates" not in given and (operation in _WITHOUT_REPEATS or "tiers" in given):
        questions += _about_repeats(listed, operation, has_file="column" in given)
    return [invalid(questions[0].parameter, " ".join(each.message for each in questions))] if questions else []


def _named(listed: EntryList, entry: int) -> str:
    line = listed.table.rows[listed.entry_of_row.index(entry)][0]
    return f"{quote(listed.items[entry])} ({listed.unit} {line})"


def _about_hashes(listed: EntryList) -> Iterator[EntropyError]:
    for entry, item in enumerate(listed.items):
        if isinstance(item, str) and item.startswith("##") and matches("cell_error", item):
            problem = f"{_named(listed, entry)} is what a spreadsheet shows in a column that is too narrow."
            yield invalid("as_typed", f"{problem} Widen it and copy again, or add --as-typed.")
            return


def _about_counts(listed: EntryList, operation: str) -> Iterator[EntropyError]:
    if operation not in ("choose", "shuffle", "deal") or listed.weights is not None:
        return
    if counted := counts_in(listed.items) if operation == "choose" else marked_counts(listed.items):
        entry = next(at for at, each in enumerate(counted) if each.name != listed.items[at])
        name, chances = counted[entry]
        if operation == "choose":
            advice = f"To give {quote(name)} {chances} chances, and the others theirs, add --as-chances."
        else:
            advice = f"To have {quote(name)} {chances} times, list it that often."
        problem = f"{_named(listed, entry)} would count once, with its number as part of its name."
        yield invalid("as_typed", f"{problem} {advice} If the numbers are part of the names, add --as-typed.")


def _about_repeats(listed: EntryList, operation: str, has_file: bool) -> Iterator[EntropyError]:
    if len(set(map(likeness, listed.items))) == len(listed.items):
        return
    places = defaultdict(list)
    for entry, item in enumerate(listed.items):
        places[likeness(item)].append(entry)
    repeated = [entries for entries in places.values() if len(entries) > 1]
    first = set(repeated[0])
    rows = [row for row, entry in zip(listed.table.rows, listed.entry_of_row, strict=True) if entry in first]
    lines = some([str(line) for line, _ in rows])
    problem = f"{quote(listed.items[repeated[0][0]])} is in the list more than once ({listed.unit}s {lines})"
    problem += (
        f", as {'is' if len(repeated) == 2 else 'are'} {plural(len(repeated) - 1, 'other')}." if repeated[1:] else "."
    )
    if operation == "split":
        problem += " Its rows could land in different groups."
    advice = []
    if has_file and len({tuple(map(likeness, cells)) for _, cells in rows}) > 1:
        advice.append("If they are different people, add a second --column that tells them apart.")
    if operation not in ("match", "exchange"):
        advice.append("To draw each by itself, add --keep-duplicates.")
    advice.append("To count them as one, add --merge-duplicates.")
    yield invalid("keep_duplicates", " ".join([problem, *advice]))
