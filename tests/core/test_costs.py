"""A server admits a draw by its estimate, so no draw may take many more steps than that. Slow work can be stopped."""

import sys
import threading
from random import Random

import pytest

from entropy_core.documents.commitment import Commitment
from entropy_core.draws.operations import OPERATIONS
from entropy_core.draws.spec import DrawSpec
from entropy_core.errors import EntropyError
from entropy_core.stopping import StoppedError, stoppable_by
from support.requests import valid_spec, weights

LINES_A_UNIT = 60


def lines_run(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace if "operations" in frame.f_code.co_filename or "draws" in frame.f_code.co_filename else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return work(), count
    finally:
        sys.settrace(before)


def lopsided(source):
    """For each operation, parameters that are large in some way other than the number of values drawn."""
    items = list(range(source.randint(100, 300)))
    names = list(map(str, items))
    weighted = dict(zip(names, weights(source, len(names)), strict=True))
    tail = {"distribution": "normal", "params": {"sd": 1}, "min": 2}
    fields = [
        {"one_of": names, "exact": True},
        {"one_of": weighted, "exact": source.random() < 0.5},
        {"alphabet": "ab", "length": 200},
        {"distribution": "poisson", "params": {"rate": 1e15}},
        tail,
    ]
    few = items[:13]
    yield "split", {"items": few, "groups": ["a", "b"], "apart": [[0]] * 500 + [[i, i + 1] for i in range(8)]}
    yield "split", {"n": 3, "groups": weighted | dict.fromkeys(names[1:], 1.5) | {names[0]: 1}}
    yield "split", {"items": items, "groups": names[:7], "strata": [item % 40 for item in items]}
    yield "assign", {"n": 1, "groups": names}
    yield "assign", {"n": 2, "groups": names, "block_sizes": [len(names)]}
    yield "choose", {"items": items, "weights": list(weighted.values())}
    yield "choose", {"items": items}
    yield "deal", {"items": items, "copies": 3, "state": {"out": items, "last": []}}
    yield "deal", {"items": items, "mode": "rota", "k": 20}
    yield "deal", {"n": 2, "mode": "trial", "copies": 1, "state": {"out": [1, 2] * 200, "last": []}}
    yield "shuffle", {"items": items}
    yield "lottery", {"min": 1, "max": len(items), "weights": [[1, weight] for weight in weighted.values()]}
    yield "match", {"items": few[:10], "mode": source.choice(["gifts", "cycle", "pairs"])}
    yield "match", {"items": items[:40], "apart": [items[:10]]}
    yield "exchange", {"items": items[:30], "apart": [items[:14], items[14:28]], "forbid": [[0, 20], [1, 21]]}
    yield "dice", {"notation": "+".join(["d2!ro1"] * 20)}
    yield "int", {"min": 0, "max": str(2**255 + 1)}
    yield "bytes", {"count": 1}
    yield "sample", {"distribution": "binomial", "params": {"trials": 1e15, "p": 0.5}}
    for operation in "constrained", "quota":
        yield operation, {"attributes": {"a": weighted}}
        yield operation, {"attributes": {name: {"x": 1, "y": 2} for name in names[:5]}}
    for field in fields:
        yield "records", {"fields": [{"name": "a", **field}]}


def test_every_operation_has_a_lopsided_case():
    assert {operation for operation, _ in lopsided(Random(0))} == OPERATIONS.keys() - {"batch"}


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_taken_stay_within_a_multiple_of_the_estimate(seed):
    source = Random(seed)
    specs = [{"operation": operation, "params": params} for operation, params in lopsided(source)]
    too_slow = []
    for given in specs + [valid_spec(source) for _ in range(60)]:
        try:
            spec, accepting = lines_run(lambda given=given: DrawSpec.read(given))
        except EntropyError:
            continue
        _, drawing = lines_run(lambda spec=spec: spec.draw(source.randbytes(32)))
        allowed = LINES_A_UNIT * (spec.cost.words + spec.cost.values + 1)
        # A spec is read once, but a batch draws it again and again.
        if drawing > allowed or accepting > allowed + 10 * len(spec.canonical):
            too_slow.append((str(given)[:150], accepting, drawing, allowed))
    assert too_slow == []


@pytest.mark.parametrize(
    ("operation", "params"),
    [
        ("split", {"items": list(range(8)), "size": 4, "apart": [[0, 1]]}),
        ("match", {"items": list(range(20))}),
        ("exchange", {"items": list(range(8))}),
        ("records", {"fields": [{"name": "a", "distribution": "normal", "params": {"sd": 2}, "min": 0}]}),
        ("batch", {"parts": [{"name": "a", "draw_spec": {"operation": "bytes"}, "repeat": 50}]}),
    ],
)
def test_a_stop_in_a_trial_or_a_batch_is_no_refusal(operation, params):
    checks = iter(range(10))

    def check():
        if next(checks, None) is None:
            raise StoppedError("interrupted", "Enough.")

    commitment = Commitment({"draw_spec": {"operation": operation, "params": params}})
    with stoppable_by(check), pytest.raises(StoppedError):
        commitment.spec.draw(bytes(32))
    assert commitment.spec.draw(bytes(32))


def test_a_spec_that_is_slow_to_accept_holds_up_no_other():
    slow, other = (Commitment({"draw_spec": {"operation": "bytes"}}) for _ in "ab")
    finished = []

    def accept_another():
        thread = threading.Thread(target=lambda: finished.append(other.spec.name))
        thread.start()
        thread.join(10)
        assert finished

    with stoppable_by(accept_another):
        assert slow.spec.name == finished[0]
