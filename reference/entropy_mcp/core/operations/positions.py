"""Finding the items that a rule such as `apart` names."""

from typing import Any

from ..encoding import identity
from ..errors import brief, invalid


class Positions:
    """The position of each item of a list. No two of its items may be equal."""

    def __init__(self, items: list[Any]) -> None:
        self._positions: dict[str | bytes, int] = {}
        for position, item in enumerate(items):
            if self._positions.setdefault(identity(item), position) != position:
                raise invalid("params.items", f"{brief(item)} is listed twice. Give each one a name of their own.")

    def of(self, item: Any, parameter: str) -> int:
        position = self._positions.get(identity(item))
        if position is None:
            raise invalid(f"params.{parameter}", f"{parameter} names {brief(item)}, which is not one of the items.")
        return position
