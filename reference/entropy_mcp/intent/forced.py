"""Draws that a person is not asked to decide, since their tap would not decide them."""

from entropy_core.draws.operations import Batch, Deal, Operation, Records
from entropy_core.draws.operations.attributes import AttributesOperation
from entropy_core.draws.spec import DrawSpec
from entropy_core.errors import require


def require_open_result(spec: DrawSpec) -> None:
    problem = "A deal depends on earlier ones, which the person cannot see. Use `choose` on what is left."
    require(not isinstance(spec.operation, Deal), "draw_spec", problem)
    chances = spec.chances
    where = "A part of this batch" if isinstance(spec.operation, Batch) else "This draw"
    require(not chances.one_outcome, "draw_spec", f"{where} has only one possible result, so nobody can decide it.")
    problem = f"{where} picks every entry, so nobody can decide who wins. For an order, use shuffle."
    require(not chances.all_chosen, "draw_spec", problem)
    require(not chances.order_matters, "draw_spec", "The order of the list could steer this `assign`. Use `split`.")
    specs = [part.spec for part in spec.operation.parts] if isinstance(spec.operation, Batch) else [spec]
    problem = "A field has only one value, or depends on another, so the settings could decide part of the result."
    require(not any(_has_set_field(each.operation) for each in specs), "draw_spec", f"{problem} Leave that field out.")


def _has_set_field(draw: Operation) -> bool:
    """Whether a record's field could name a winner, or tie a prize to a name, while other fields vary."""
    if isinstance(draw, Records):
        return any(field.given is not None or field.kinds[None].is_fixed for field in draw.fields.values())
    return isinstance(draw, AttributesOperation) and any(
        sum(map(bool, weights.values())) == 1 for weights in draw.attributes.values()
    )
