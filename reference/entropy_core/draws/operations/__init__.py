"""The table of operations."""

from .assign import Assign
from .base import Operation
from .batch import Batch
from .choose import Choose
from .constrained import Constrained
from .deal import Deal
from .dice import Dice
from .exchange import Exchange
from .integers import Integers
from .lottery import Lottery
from .match import Match
from .quota import Quota
from .raw_bytes import RawBytes
from .records import Records
from .sample import Sample
from .shuffle import Shuffle
from .split import Split

OPERATIONS: dict[str, type[Operation]] = {
    "bytes": RawBytes,
    "int": Integers,
    "shuffle": Shuffle,
    "choose": Choose,
    "sample": Sample,
    "constrained": Constrained,
    "dice": Dice,
    "lottery": Lottery,
    "assign": Assign,
    "quota": Quota,
    "match": Match,
    "split": Split,
    "batch": Batch,
    "records": Records,
    "exchange": Exchange,
    "deal": Deal,
}

__all__ = [
    "OPERATIONS",
    "Assign",
    "Batch",
    "Choose",
    "Constrained",
    "Deal",
    "Dice",
    "Exchange",
    "Integers",
    "Lottery",
    "Match",
    "Operation",
    "Quota",
    "RawBytes",
    "Records",
    "Sample",
    "Shuffle",
    "Split",
]
