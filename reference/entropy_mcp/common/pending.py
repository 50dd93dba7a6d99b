"""A draw that is logged, and not yet revealed."""

from dataclasses import dataclass, field

from entropy_core.documents.commitment import Commitment
from entropy_core.encoding import Object


@dataclass(frozen=True)
class Pending:
    """A logged commitment with its seed, in hex. Keep the seed private until the reveal."""

    commitment: Commitment
    seed: str = field(repr=False)

    @property
    def id(self) -> str:
        return self.commitment.id

    @property
    def code(self) -> str:
        """The commitment's code, which does not hold the seed."""
        return self.commitment.code

    def to_dict(self) -> Object:
        return {"seed": self.seed, "commitment": self.commitment.to_dict()}
