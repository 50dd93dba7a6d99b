"""What checking gives. A verdict holds codes, and `explain` makes its English."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from ..documents.beacon import Round
from ..documents.commitment import Commitment
from ..documents.document import Document
from ..documents.receipt import Attempt, Receipt
from ..encoding import Object
from ..errors import EntropyError, require
from ..schemas import schema
from .assurance import DOUBTS, Assurance, Route

if TYPE_CHECKING:
    from ..explain.explanation import Explanation

D = TypeVar("D", bound=Document[Any])


class Failure(NamedTuple):
    check: str
    field: str
    message: str


class Findings:
    """Some named checks. Each is null until it is first tested, and then true until a test of it fails."""

    def __init__(self, verdict_schema: str) -> None:
        self.checks: dict[str, bool | None] = dict.fromkeys(schema(verdict_schema)["properties"]["checks"]["required"])
        self.failures: list[Failure] = []

    def check(self, name: str, holds: bool, field: str, problem: str) -> None:
        self.checks[name] = holds and self.checks[name] is not False
        if not holds:
            self.failures.append(Failure(name, field, f"{field} {problem}."))

    def carry(self, inner: "Report[Any]", lead: str = "", path: str = "") -> None:
        """Take over the findings on records inside a document, as `records_valid` and `expectations_met`."""
        self.check("records_valid", True, "", "")
        if inner.checks["expectations_met"] is not None:
            self.check("expectations_met", True, "", "")
        for failure in inner.failures:
            check = "expectations_met" if failure.check == "expectations_met" else "records_valid"
            self.checks[check] = False
            self.failures.append(Failure(check, path + failure.field, lead + failure.message))


@dataclass(frozen=True)
class Report(Generic[D]):
    """The checks that were made on a document. A report is false unless it is valid, and then has nothing else."""

    document: D
    checks: dict[str, bool | None]
    failures: list[Failure]
    _: KW_ONLY
    warnings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    beacon: Round | None = None

    @property
    def valid(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.valid

    def explain(self) -> "Explanation":
        from ..explain import explain

        return explain(self)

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

    def _about(self, commitment: Commitment) -> Object:
        kind = commitment.kind.value if self.valid else None
        return {"kind": kind, "beacon": self.beacon.to_dict() if self.beacon else None}

    def _inside_code(self, draw: Attempt) -> Object:
        """A reader cannot see inside a code, so a valid report on one also says what it holds (COD-7)."""
        if not (self.document.from_code and self.valid):
            return {}
        spec = {"draw_spec": draw.commitment.spec.to_dict()}
        return spec | {"outcome": draw.outcome} if isinstance(draw, Receipt) else spec


@dataclass(frozen=True)
class Inspection(Report[Commitment]):
    """The report on a commitment before its reveal (VER-10)."""

    def to_dict(self) -> Object:
        own = {"commitment_id": self.document.id, **self._about(self.document), **self._inside_code(self.document)}
        return super().to_dict() | own


@dataclass(frozen=True, kw_only=True)
class Judgement(Report[D]):
    """A report with a level of assurance, and the codes of the conditions that the level rests on."""

    assurance: Assurance = Assurance.INVALID
    conditions: list[str] = field(default_factory=list)

    @property
    def rests_on(self) -> list[str]:
        return list(self.explain().conditions)

    def reaches(self, level: str, allow_doubt: str | Collection[str] = ()) -> bool:
        """Whether it is at a level or above. Above `consistent`, each of its doubts must be allowed (DBT-4)."""
        require(level in list(Assurance)[1:], "level", "The levels are consistent, unpredictable and fair.")
        allowed = {allow_doubt} if isinstance(allow_doubt, str) else set(allow_doubt)
        require(allowed.issubset(DOUBTS), "allow_doubt", f"The doubts are {', '.join(DOUBTS)}.")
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


@dataclass(frozen=True, kw_only=True)
class Verification(Judgement[Receipt]):
    """The verdict on a receipt (VER-9)."""

    route: Route | None = None
    draw_seed: bytes | None = None

    @property
    def commitment(self) -> Commitment | None:
        return self.document.commitment if self.valid else None

    def to_dict(self) -> Object:
        return super().to_dict() | {
            "route": self.route.value if self.route else None,
            "draw_seed": self.draw_seed.hex() if self.draw_seed else None,
            **self._about(self.document.commitment),
            **self._inside_code(self.document),
        }
