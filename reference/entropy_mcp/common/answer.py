"""What a call gives back."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[T_co]):
    """A value, with what its caller should also know."""

    value: T_co
    notices: tuple[str, ...] = ()
    # If an earlier call with the same request id made the commitment: when that was.
    first_made_at: str | None = None
    # After a reveal with a phrase: the first phrase that the log has for that commitment.
    first_challenge: str | None = None

    def telling(self, *notices: str) -> Self:
        return replace(self, notices=(*self.notices, *notices))

    def all_notices(self) -> list[str]:
        """A repeat says so, or an agent could draw in private until it liked a result, and repeat that in view."""
        repeated = f"This is not a new draw. It repeats the request that was made at {self.first_made_at}."
        return list(dict.fromkeys([repeated, *self.notices] if self.first_made_at else self.notices))
