"""A caller's other challenge draws on a like list. An agent could offer several, and act on the one that it likes."""

from entropy_core.documents.commitment import Commitment, Kind
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError
from entropy_core.likeness import likeness
from entropy_core.times import write_time

from ..caller import Caller
from .stores.base import Query, Store

_WINDOW = 24 * 3_600_000  # before the commitment, in milliseconds
_MOST_ROWS = 10_000
_MOST_COMPARED = 200


def of(commitment: Commitment, store: Store, caller: Caller) -> Object:
    """`draws` has them as `list` would, newest first. `complete` is false if some could not be compared."""
    query = Query(_MOST_ROWS, write_time(commitment.time - _WINDOW), prefixes=caller.topics)
    own, draws = _entries(commitment.spec), []
    try:
        with store.opened() as ledger:
            rows = ledger.recent(query)
            others = [row for row in rows if row["kind"] == Kind.CHALLENGE and row["commitment_id"] != commitment.id]
            found = [(row, ledger.find(row["commitment_id"])) for row in others[:_MOST_COMPARED]]
        draws = [row for row, other in found if other is None or _are_alike(own, _entries(other.spec))]
    except EntropyError:
        return {"draws": [], "complete": False}
    return {"draws": draws, "complete": len(rows) < _MOST_ROWS and len(others) <= _MOST_COMPARED}


def _entries(spec: DrawSpec) -> set[str]:
    return {likeness(entry) for entries in spec.chances.entries for entry in entries}


def _are_alike(own: set[str], other: set[str]) -> bool:
    """Half of the shorter list is in both. A draw with no list, such as a die, could stand for any list."""
    return 2 * len(own & other) >= min(len(own), len(other))
