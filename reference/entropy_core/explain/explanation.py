"""A verdict in English, in parts that a front end can lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from .sentences import PROVIDED


class Explanation(NamedTuple):
    headline: str  # how far to trust it
    drawn: str = ""  # what was drawn
    doubts: Sequence[str] = ()  # the reasons not to rely on it
    conditions: Sequence[str] = ()  # what its level rests on
    remarks: Sequence[str] = ()

    def paragraph(self) -> str:
        lead = [PROVIDED] if self.conditions else []
        return " ".join(filter(None, [*self.doubts, self.drawn, self.headline, *lead, *self.conditions, *self.remarks]))
