"""How long a result can be. Clients cut long results, so a draw that might lose its own is refused beforehand."""

import zlib
from typing import Any

from entropy_core.documents.codes.envelope import MAX_TEXT_BYTES
from entropy_core.draws.limits import size
from entropy_core.draws.operations import Assign, Batch, Choose, Deal, Lottery, Records, Sample
from entropy_core.draws.operations.attributes import AttributesOperation
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import MAX_TEXT_VALUES, canonical, compact, measure
from entropy_core.errors import within

from ..common.arguments import ResultForm
from ..common.caller import Caller, Limits
from ..common.links import MAX_LINK_CHARS

_RECORD_CHARS = 5000  # both records, a challenge, the verdict and notices, without the spec, description and outcome
_CODE_BYTES = 6000  # the most that a code holds besides the spec and the description: clocks, a phrase and fields
_SUMMARY_CHARS = 150  # the members of an outcome that LIM-3 leaves out, for each list of entries
_NAMES_CHARS = 40
_RECORD_VALUES = 20_000  # both records, the verdict, and the fixed members of 1,000 conformance blocks
_SEED_CHARS = 1000  # the seed of a `random` result, and its notices
_ADVICE = "Nothing was drawn or logged. Draw less, or use the `entropy` command line."


def _longest_outcome(spec: DrawSpec) -> int:
    return spec.worst_case + _left_out(spec)


def _left_out(spec: DrawSpec) -> int:
    """The most that an outcome has beyond its worst case. In a batch, that already counts most names of members."""
    if isinstance(spec.operation, Records):
        return _SUMMARY_CHARS
    if not isinstance(spec.operation, Batch):
        return _SUMMARY_CHARS * max(1, len(spec.chances.entries))
    total = _NAMES_CHARS * len(spec.operation.parts)
    for _, inner, repeat in spec.operation.parts:
        if isinstance(inner.operation, Sample | AttributesOperation):
            total += repeat * _left_out(inner)
        elif isinstance(inner.operation, Choose | Lottery | Assign):
            total += repeat * _NAMES_CHARS
    return total


def allow_receipt(spec: DrawSpec, description: str, form: ResultForm, has_link: bool, limits: Limits) -> None:
    """A receipt is judged by its worst case, since a result that is cut would waste an attempt."""
    stated = spec.canonical + canonical(description)
    if form == "brief":
        what = "This draw is too large for a code, so leave out brief. Its size in bytes"
        within(len(stated), MAX_TEXT_BYTES - _CODE_BYTES, what, "brief")
    if limits.result_chars is None:
        return
    if form == "quiet" and isinstance(deal := spec.operation, Deal):
        limits.allow_result(_SEED_CHARS + deal.k * max(map(size, deal.items)), _ADVICE)
    elif form == "quiet":
        limits.allow_result(_SEED_CHARS + _longest_outcome(spec), _ADVICE)
    elif form == "brief":
        code = len(zlib.compress(stated)) * 8 // 5
        link = min(code, MAX_LINK_CHARS) if has_link else 0
        limits.allow_result(_RECORD_CHARS + _longest_outcome(spec) + code + link, _ADVICE)
    else:
        limits.allow_result(_RECORD_CHARS + len(stated) + 2 * _longest_outcome(spec), _ADVICE)


def require_readable(spec: DrawSpec) -> None:
    """Refuse a draw whose saved result, which holds the outcome twice, might have too many values to be read (ENC-1).

    It cannot have too many bytes: LIM-1 and twice LIM-3 come to 192 MiB.
    """
    most = _values_in(spec.canonical) + 2 * spec.operation.worst_case(_json_values) + _RECORD_VALUES
    within(most, MAX_TEXT_VALUES, "The number of JSON values in the largest possible receipt", "draw_spec")


def _values_in(text: bytes) -> int:
    return measure(text)[0]


def _json_values(value: Any) -> int:
    return _values_in(canonical(value)) if isinstance(value, list | dict) else 1


def allow_outcome(spec: DrawSpec, caller: Caller) -> None:
    """A worst case can be many times a usual outcome, so a bare draw is judged by its outcome on a fixed seed."""
    if not caller.limits.fits(_SEED_CHARS + _longest_outcome(spec)):
        caller.limits.allow_result(_SEED_CHARS + len(compact(spec.draw(bytes(32), caller))), _ADVICE)
