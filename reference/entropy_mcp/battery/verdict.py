"""One verdict from several tests, at one false-alarm rate."""

from contextlib import suppress
from typing import Any

import numpy as np

from entropy_core.encoding import Object

from . import nist, simulation
from .groups import Groups, NotApplicableError
from .inputs import BYTE_TYPES
from .model import Array, Model, build
from .statistics import SIMULATED_BELOW, TESTS, Test

MIN_VALUES = 20
MIN_BYTES = 13  # SP 800-22 asks for 100 bits
_MIN_SIMULATED_ALPHA = 0.002
_TOO_FEW = "There are too few values."


def judge(values: list[Any], input_type: str, request: Object) -> Object:
    n, alpha = len(values), request["alpha"]
    tests = {name: _skipped(_TOO_FEW) for name in TESTS if name in request.get("tests", TESTS)}
    report = {"verdict": "inconclusive", "p_value": None, "alpha": alpha, "summary": "", "n": n}
    report |= {"input_type": input_type, "compared_with": "", "assumptions": [], "method": "", "tests": tests}
    least = MIN_BYTES if input_type in BYTE_TYPES else MIN_VALUES
    short = f"Inconclusive: {n} values are too few to judge. Give at least {least}, and better 100."
    if n < 4:
        return report | {"summary": short, "counts": []}

    with np.errstate(all="ignore"):
        model = build(values, input_type, request)
        families = _run(model, input_type, tests, request.get("block_length"))
        report |= {"compared_with": model.compared_with, "assumptions": model.assumptions, "counts": _counts(model)}
    simulated = n < SIMULATED_BELOW
    report["method"] = f"{simulation.RUNS:,} simulated sequences" if simulated else "closed forms"
    if input_type == "bits" or input_type in BYTE_TYPES:
        report["method"] += "; SP 800-22 statistics for frequency, runs, longest_run and serial"
    if model.impossible:
        summary = f"{model.compared_with} cannot give the value {model.impossible}."
        return report | {"verdict": "fail", "p_value": 0, "summary": summary}
    if n < least or not families:
        return report | {"summary": short if n < least else "Inconclusive: none of these tests applies."}

    # Bonferroni: each family of tests gets a share of alpha in proportion to its size.
    total = sum(size for _, size in families)
    p_value = min(1.0, *(p * total / size for p, size in families))
    against = f"{n:,} values, compared with {model.compared_with} (p = {p_value:.2g}, alpha = {alpha:g})."
    if p_value <= alpha:
        ran = {name: min(test.get("p_values", [test["p_value"]])) for name, test in tests.items() if test["applicable"]}
        strongest = min(ran, key=lambda name: (ran[name], name != "chi_squared"))
        too_even = strongest == "ks" and tests["ks"]["statistic"] ** 2 * n < 0.25
        seen = "The values are spread more evenly than chance leaves them." if too_even else tests[strongest]["detail"]
        verdict, summary = "fail", f"Evidence of bias or pattern in {against} {seen}"
    elif simulated and alpha < _MIN_SIMULATED_ALPHA and p_value <= _MIN_SIMULATED_ALPHA:
        verdict = "inconclusive"
        summary = f"Inconclusive: the simulation cannot resolve so small an alpha for {against}"
    else:
        verdict = "pass"
        summary = f"These tests found no evidence of bias in {against} They cannot show that there is none."
    return report | {"verdict": verdict, "p_value": p_value, "summary": summary}


def _skipped(reason: str) -> Object:
    return {"applicable": False, "statistic": None, "p_value": None, "detail": f"Does not apply. {reason}"}


def _bits(model: Model, input_type: str) -> Array | None:
    """The values as bits, if they were given as bits or bytes."""
    codes = model.observed.codes[0].astype(np.uint8)
    if input_type in BYTE_TYPES:
        return np.unpackbits(codes)
    return codes if input_type == "bits" else None


def _run(model: Model, input_type: str, results: Object, block_length: int | None) -> list[tuple[float, int]]:
    """Fill in each test's result. Gives each family's p-value, with the number of tests in it."""
    bits = _bits(model, input_type)
    found: Object
    families: list[tuple[float, int]] = []
    general: dict[str, tuple[Test, float]] = {}
    for name in results:
        try:
            if bits is not None and name in nist.TESTS:
                statistic, p_values, detail = nist.TESTS[name](bits, block_length)
                families += [(p, 1) for p in p_values]
                found = {"p_value": p_values[0]} | ({"p_values": p_values} if len(p_values) > 1 else {})
            else:
                test = TESTS[name](model.null, block_length or 2)
                general[name] = test, float(test.statistic(model.observed)[0])
                statistic, found, detail = test.reported(model), {"p_value": None}, test.saw(model)
            results[name] = {"applicable": True, "statistic": statistic, **found, "detail": detail}
        except NotApplicableError as reason:
            results[name] = _skipped(str(reason))

    if general and model.null.n < SIMULATED_BELOW:
        observed = {name: statistic for name, (_, statistic) in general.items()}
        p_values, joint = simulation.p_values(model.null, observed, block_length or 2)
        families.append((joint, len(general)))
    else:
        p_values = [test.p_value(statistic) for test, statistic in general.values()]
        families += [(p, 1) for p in p_values]
    for name, p in zip(general, p_values, strict=True):
        results[name]["p_value"] = p
    return families


def _counts(model: Model) -> list[Object]:
    """Observed against expected, in at most 20 rows."""
    groups = Groups.halves(model.null)
    if len(model.null.chances) <= 20:
        groups = Groups.singles(model.null)
    else:
        with suppress(NotApplicableError):
            groups = Groups.at_least(model.null, 0.05 if model.null.n >= 100 else 0.1)
    return [
        {"label": groups.name(group, model.name), "observed": int(count), "expected": round(float(expected), 3)}
        for group, (count, expected) in enumerate(
            zip(groups.counts(model.observed)[0], model.null.n * groups.chances, strict=True)
        )
    ]
