"""Sealing a list: a tree over salted entries, and each entry's place in it (TKT-2)."""

import hmac
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Self

from ..draws.limits import UNLIMITED, Budget
from ..encoding import Object, tag
from .merkle import Tree, leaf_hash

SALT_BYTES = 16
_SALT_TAG, _TICKET_TAG = tag("ticket-salt"), tag("ticket")
_ROWS_A_TICK = 50_000


class SealedEntry(NamedTuple):
    """An entry with its number, and what shows that it is in a sealed list. It is the private part of a ticket."""

    entry: str
    number: int
    salt: bytes
    path: tuple[bytes, ...]

    @classmethod
    def read(cls, ticket: Object) -> Self:
        """From a value that fits `ticket.json`."""
        path = tuple(map(bytes.fromhex, ticket["path"]))
        return cls(ticket["entry"], ticket["number"], bytes.fromhex(ticket["salt"]), path)

    @property
    def leaf(self) -> bytes:
        return entry_leaf(self.salt, self.entry)

    def to_dict(self) -> Object:
        path = [sibling.hex() for sibling in self.path]
        return {"entry": self.entry, "number": self.number, "salt": self.salt.hex(), "path": path}


def entry_leaf(salt: bytes, entry: str) -> bytes:
    return leaf_hash(_TICKET_TAG + salt + entry.encode())


class SealedList:
    """The same secret, entries and weights always give the same numbers and the same root."""

    def __init__(
        self, secret: bytes, entries: Sequence[str], weights: Sequence[float], budget: Budget = UNLIMITED
    ) -> None:
        self._entries, self._weights = entries, weights
        self._salts: list[bytes] = []
        leaves = []
        keyed = hmac.new(secret, _SALT_TAG, "sha256")  # keying takes longer than a row's own hash
        for row, entry in enumerate(entries):
            if row % _ROWS_A_TICK == 0:
                budget.report(row, len(entries) * 1.5, "Sealing the list")  # the rest is sorting, and the tree
            mac = keyed.copy()
            mac.update(row.to_bytes(8) + entry.encode())
            salt = mac.digest()[:SALT_BYTES]
            self._salts.append(salt)
            leaves.append(entry_leaf(salt, entry))
        self._rows = sorted(range(len(entries)), key=self._salts.__getitem__)
        self._rows.sort(key=weights.__getitem__)
        self._tree = Tree(map(leaves.__getitem__, self._rows))
        self._numbers = [0] * len(entries)
        for number, row in enumerate(self._rows, 1):
            self._numbers[row] = number

    def params(self) -> Object:
        """The parameters of its `lottery`, all but how many to pick."""
        params: Object = {"min": 1, "max": len(self._rows), "root": self._tree.root.hex()}
        runs = [[sum(1 for _ in run), weight] for weight, run in groupby(sorted(self._weights))]
        if runs != [[len(self._rows), 1]]:
            params["weights"] = runs
        return params

    def row_of(self, number: int) -> int:
        return self._rows[number - 1]

    def entry(self, row: int) -> SealedEntry:
        number = self._numbers[row]
        return SealedEntry(self._entries[row], number, self._salts[row], tuple(self._tree.path(number - 1)))
