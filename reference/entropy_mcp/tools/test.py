"""The `test` tool. NumPy and SciPy load only once a request has passed its schema."""

from ..caller import Caller
from ..core.encoding import Object, normalise
from ..core.errors import within
from ..core.limits import MAX_COUNT
from ..core.shapes import check, with_defaults
from . import results


def run(arguments: Object, caller: Caller, tools: object = None) -> Object:
    request = normalise(arguments)
    check(request, "test.arguments")
    from ..battery.inputs import read_values
    from ..battery.verdict import judge

    values, input_type = read_values(request)
    within(len(values), MAX_COUNT, "The number of values", "sequence")
    caller.budget.allow_values(len(values))
    result = judge(values, input_type, with_defaults(request, "test.arguments"))
    return results.limited(result, caller, "Use `entropy test` on the command line.")
