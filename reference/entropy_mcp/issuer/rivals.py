"""A caller's other challenge draws on a like list. An agent could offer several, and act on the one that it likes."""

import re
from itertools import chain, islice

from entropy_core.documents.commitment import Commitment, Kind
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.english import as_text
from entropy_core.errors import EntropyError
from entropy_core.times import write_time

from ..common.caller import Caller
from ..views.lookalikes import skeleton
from .stores.base import Query, Store

_WINDOW = 24 * 3_600_000  # before the commitment, in milliseconds
_MOST_ROWS = 10_000
_MOST_COMPARED = 200


def of(commitment: Commitment, store: Store, caller: Caller) -> Object:
    """`draws` has them as `list` would, with their first entries. `complete` is false if some were not compared."""
    query = Query(_MOST_ROWS, write_time(commitment.time - _WINDOW), prefixes=caller.topics)
    own, words = _entries(commitment.spec), _letters(commitment.description)
    try:
        with store.opened() as ledger:
            rows = ledger.recent(query)
            others = [row for row in rows if row["kind"] == Kind.CHALLENGE and row["commitment_id"] != commitment.id]
            found = [(row, ledger.find(row["commitment_id"])) for row in others[:_MOST_COMPARED]]
        draws = [
            row | {"entries": _first_entries(other.spec) if other else []}
            for row, other in found
            if other is None
            or _are_alike(own, _entries(other.spec))
            or (words and words == _letters(other.description))
        ]
    except EntropyError:
        return {"draws": [], "complete": False}
    return {"draws": draws, "complete": len(rows) < _MOST_ROWS and len(others) <= _MOST_COMPARED}


def _letters(entry: object) -> str:
    text = skeleton(entry)
    return re.sub(r"\W", "", text) or text


def _entries(spec: DrawSpec) -> set[str]:
    return set(map(_letters, chain(*spec.chances.entries)))


def _first_entries(spec: DrawSpec) -> list[str]:
    return [as_text(entry)[:40] for entry in islice(chain(*spec.chances.entries), 4)]


def _are_alike(own: set[str], other: set[str]) -> bool:
    """Half of the shorter list is in both. A draw with no list, such as a die, could stand for any list."""
    return 2 * len(own & other) >= min(len(own), len(other))
