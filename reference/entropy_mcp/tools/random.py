"""The `random` tool (DRW-3)."""

import os

from entropy_core.draws.operations import RawBytes
from entropy_core.draws.spec import DrawSpec
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, normalise, without
from entropy_core.schemas import check

from ..common.answer import Answer
from ..common.caller import Caller
from ..intent import notices, refusals, sizes
from ..intent.reading import accept_spec
from .results import Result, limited


def run(arguments: Object, caller: Caller, tools: object = None) -> Answer[Result]:
    request = normalise(arguments)
    check(request, "random.arguments")
    spec = accept_spec(without(request, "seed"))
    found = refusals.settle(refusals.as_written(arguments), is_replay="seed" in request)
    return draw(spec, request, caller).telling(*found)


def draw(spec: DrawSpec, request: Object, caller: Caller) -> Answer[Result]:
    """The outcome on the request's `seed`, or on a fresh one."""
    caller.allow(spec.cost)
    found = refusals.review(spec, is_replay="seed" in request)
    sizes.allow_outcome(spec, caller)
    if "seed" not in request and isinstance(spec.operation, RawBytes):
        outcome = spec.operation.encode(os.urandom(spec.operation.length))
        return Answer(Result(outcome | {"seeded": False, "seed": None}, spec))
    seed, source = take_seed(request)
    outcome = spec.draw(seed, caller)
    if caller.limits.wants_advice(spec):
        found += [*notices.on_spec(spec), *notices.on_outcome(spec, outcome)]
    advice = f"Do not draw again: the `entropy` command line gives this result on the seed {seed.hex()}."
    return limited(Answer(Result(source | outcome, spec), tuple(found)), caller.limits, advice)


def take_seed(request: Object) -> tuple[bytes, Object]:
    """The request's seed or a fresh one, and the members of the result that report it."""
    seed = seed_bytes(request["seed"]) if "seed" in request else os.urandom(32)
    return seed, {"seeded": "seed" in request, "seed": seed.hex()}
