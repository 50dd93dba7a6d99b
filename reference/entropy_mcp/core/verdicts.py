"""What checking gives: a verdict on a receipt, or an inspection of a commitment."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

from . import wording
from .assurance import Assurance, Route
from .beacon import Round
from .checks import Failure
from .encoding import Object
from .errors import EntropyError, require
from .records import Commitment, Kind


@dataclass(frozen=True)
class Report(ABC):
    """The checks that were made, and the codes of the warnings. A report is false unless it is valid."""

    checks: dict[str, bool | None]
    failures: list[Failure]
    warnings: list[str]
    doubts: list[str] = field(default_factory=list, kw_only=True)

    @property
    def valid(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.valid

    @abstractmethod
    def explain(self) -> wording.Explanation:
        """The report in English."""

    @property
    def summary(self) -> str:
        return self.explain().paragraph()

    def to_dict(self) -> Object:
        return {
            "valid": self.valid,
            "summary": self.summary,
            "doubts": list(self.doubts),
            "warnings": list(self.warnings),
            "checks": dict(self.checks),
            "failures": [failure._asdict() for failure in self.failures],
        }


@dataclass(frozen=True)
class Judgement(Report, ABC):
    """A report with a level of assurance, and the codes of the conditions that the level rests on."""

    assurance: Assurance
    conditions: list[str]

    @property
    def rests_on(self) -> list[str]:
        return [wording.CONDITIONS[code] for code in self.conditions]

    def reaches(self, level: str, allow_doubt: str | Collection[str] = ()) -> bool:
        """Whether it is at a level or above. Above `consistent`, each of its doubts must be allowed (DBT-4)."""
        require(level in list(Assurance)[1:], "level", "The levels are consistent, unpredictable and fair.")
        allowed = {allow_doubt} if isinstance(allow_doubt, str) else set(allow_doubt)
        require(allowed <= wording.DOUBTS.keys(), "allow_doubt", f"The doubts are {', '.join(wording.DOUBTS)}.")
        if level != Assurance.CONSISTENT and not allowed.issuperset(self.doubts):
            return False
        return self.assurance.rank >= Assurance(level).rank

    def require(self, level: str = "consistent", allow_doubt: str | Collection[str] = ()) -> Self:
        """This same verdict if it reaches a level. Otherwise it raises the error `below_assurance`."""
        if self.reaches(level, allow_doubt):
            return self
        problem = f"The verdict is {self.assurance}, and not {level}."
        if self.reaches(level, self.doubts):
            problem = f"The verdict is {self.assurance}, but in doubt ({', '.join(self.doubts)})."
        reasons = " ".join(failure.message for failure in self.failures) or self.summary
        raise EntropyError("below_assurance", f"{problem} {reasons}")

    def to_dict(self) -> Object:
        level = {"assurance": self.assurance.value, "rests_on": self.rests_on, "conditions": list(self.conditions)}
        return {"valid": self.valid, **level, **super().to_dict()}


@dataclass(frozen=True)
class Verification(Judgement):
    """The verdict on a receipt (VER-9). Its last four members are None unless it is valid."""

    route: Route | None = None
    commitment: Commitment | None = None
    draw_seed: bytes | None = None
    beacon: Round | None = None

    @property
    def kind(self) -> Kind | None:
        return self.commitment.kind if self.commitment else None

    def explain(self) -> wording.Explanation:
        if self.commitment is None:
            return wording.INVALID
        return wording.of_receipt(
            self.commitment, self.beacon, self.assurance, self.conditions, self.warnings, self.doubts
        )

    def to_dict(self) -> Object:
        return super().to_dict() | {
            "route": self.route.value if self.route else None,
            "kind": self.kind.value if self.kind else None,
            "draw_seed": self.draw_seed.hex() if self.draw_seed else None,
            "beacon": self.beacon.to_dict() if self.beacon else None,
        }


@dataclass(frozen=True)
class Inspection(Report):
    """The report on a commitment before its reveal (VER-10)."""

    commitment: Commitment
    beacon: Round | None

    def explain(self) -> wording.Explanation:
        if not self.valid:
            return wording.INVALID
        return wording.of_commitment(self.commitment, self.beacon, self.warnings, self.doubts)

    def to_dict(self) -> Object:
        return super().to_dict() | {
            "commitment_id": self.commitment.id,
            "kind": self.commitment.kind.value if self.valid else None,
            "beacon": self.beacon.to_dict() if self.beacon else None,
        }
