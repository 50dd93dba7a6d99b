"""What a verifier knew beforehand."""

from dataclasses import dataclass
from typing import Any, Self, TypedDict

from ..documents import codes
from ..documents.beacon import Chain
from ..documents.checkpoints import NoteKey
from ..documents.commitment import Commitment
from ..draws.operations import Deal
from ..draws.spec import DrawSpec
from ..encoding import Object, read_value
from ..errors import reported_as, require
from ..schemas import check
from ..times import read_time

LEAD = "The expectations cannot be used"


class Expectations(TypedDict, total=False):
    """The members of `schemas/expect.json`, as a program gives them."""

    issuer: str
    topic: str
    commitment_id: str
    challenge: str
    held_since: str
    ticket_held_since: str
    witnesses: list[str]
    draw_spec: DrawSpec | Object
    beacon_chain: Object
    series: DrawSpec | Object


@dataclass(frozen=True)
class Expect:
    """The same, once they are read. Times are in milliseconds."""

    issuer: str | None = None
    topic: str | None = None
    commitment_id: str | None = None
    challenge: str | None = None
    held_since: int | None = None
    ticket_held_since: int | None = None
    witnesses: tuple[NoteKey, ...] | None = None
    draw_spec: DrawSpec | None = None
    beacon_chain: Chain | None = None
    series: Deal | None = None

    @classmethod
    def read(cls, given: Any) -> Self:
        """From a JSON text in bytes, or a parsed value (VER-4, VRD-5)."""
        with reported_as("invalid_argument", LEAD):
            expect = read_value(given)
            check(expect, "expect", "expect")
            for name in expect.keys() & {"held_since", "ticket_held_since"}:
                expect[name] = read_time(expect[name], f"expect.{name}")
            if "witnesses" in expect:
                expect["witnesses"] = tuple(map(NoteKey.read, expect["witnesses"]))
            if "draw_spec" in expect:
                expect["draw_spec"] = DrawSpec.accept(expect["draw_spec"])
            if "series" in expect:
                expect["series"] = DrawSpec.accept(expect["series"]).operation
                require(isinstance(expect["series"], Deal), "expect.series", "series must be the draw spec of a deal.")
            if "beacon_chain" in expect:
                expect["beacon_chain"] = Chain.read(expect["beacon_chain"], "expect.beacon_chain")
        return cls(**expect)

    @classmethod
    def from_user(cls, given: Any) -> Self:
        """The same, where a DrawSpec may stand for its JSON, and a commitment's code or link for its id."""
        if isinstance(given, dict):
            given = {name: value.to_dict() if isinstance(value, DrawSpec) else value for name, value in given.items()}
            if isinstance(given.get("commitment_id"), str):
                given["commitment_id"] = id_in(given["commitment_id"])
        return cls.read(given)


def id_in(text: str) -> str:
    """An id, or the id inside a commitment's code. A receipt's code is refused: it cannot have been held beforehand."""
    if not codes.is_code(text):
        return text
    with reported_as("invalid_argument", "This cannot stand for the id that you held"):
        problem = "it is not a commitment alone. Give the public one that you got before the reveal."
        require(codes.form_of(text) is codes.Form.COMMITMENT, "commitment_id", problem)
        return Commitment.from_json(text).id
