"""`batch`: many draws under one commitment (BAT-1 to BAT-5)."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from ...encoding import Object
from ...english import quote
from ...errors import inside, require, within
from ..limits import MAX_BYTES, Cost, Measure, limit_count, size
from ..stream import Stream
from . import trials
from .base import Chances, Operation

if TYPE_CHECKING:
    from ..spec import DrawSpec

MAX_WORK = 2_000_000
MAX_OUTCOME_BYTES = 8 << 20
_NAMES_BYTES = 32  # of an outcome's braces and the names of its members


class Part(NamedTuple):
    name: str
    spec: "DrawSpec"
    repeat: int


class Batch(Operation):
    def __init__(self, params: Object) -> None:
        from ..spec import DrawSpec  # which itself needs the table of operations

        given = params["parts"]
        limit_count(sum(part.get("repeat", 1) for part in given))
        name, times = Counter(part["name"] for part in given).most_common(1)[0]
        require(times == 1, "params.parts", f"Two parts are called {quote(name)}. Give each a name of its own.")
        for part in given:
            problem = f"The part {quote(part['name'])} is a batch. Put its parts in this one."
            require(part["draw_spec"].get("operation") != "batch", "params.parts", problem)
            problem = f"The part {quote(part['name'])} is a deal, which cannot be in a batch. Deal several with k."
            require(part["draw_spec"].get("operation") != "deal", "params.parts", problem)

        self.parts: list[Part] = []
        read = work = 0
        for place, part in enumerate(given):
            with inside(f"In the part {quote(part['name'])}", f"params.parts.{place}.draw_spec"):
                spec, repeat = DrawSpec.accept(part["draw_spec"]), part.get("repeat", 1)
            self.parts.append(Part(part["name"], spec, repeat))
            read += repeat * len(spec.canonical)
            work += (1 + repeat // trials.SUCCESSES) * spec.operation.work
            within(read, MAX_BYTES, "The size in bytes of the parts, each as often as it is repeated,", "params.parts")
            within(work, MAX_WORK, f"The work of the parts up to {quote(part['name'])}", "params.parts")
        within(self.worst_case(size), MAX_OUTCOME_BYTES, "The largest possible outcome of a batch, in bytes,", "params")

    def filled(self, params: Object) -> Object:
        return {
            "parts": [{"name": name, "draw_spec": spec.filled, "repeat": repeat} for name, spec, repeat in self.parts]
        }

    def draw(self, stream: Stream) -> Object:
        parts = []
        for place, (name, spec, repeat) in enumerate(self.parts):
            streams = (stream.for_repetition(place, repetition) for repetition in range(repeat))
            parts.append({"name": name, "outcomes": list(map(spec.operation.draw, streams))})
        return {"parts": parts}

    def worst_case(self, s: Measure) -> int:
        return sum(
            s(name) + repeat * (_NAMES_BYTES + spec.operation.worst_case(s)) for name, spec, repeat in self.parts
        )

    def cost(self) -> Cost:
        costs = [[repeat * amount for amount in spec.cost] for _, spec, repeat in self.parts]
        return Cost(*map(sum, zip(*costs, strict=True)))

    def chances(self) -> Chances:
        each = [part.spec.chances for part in self.parts]
        return Chances(
            entries=[entries for part in each for entries in part.entries],
            weights=[weights for part in each for weights in part.weights],
            one_outcome=any(part.one_outcome for part in each),
            all_chosen=any(part.all_chosen for part in each),
            order_matters=any(part.order_matters for part in each),
            has_free_part=not all(part.one_outcome or part.all_chosen for part in each),
        )
