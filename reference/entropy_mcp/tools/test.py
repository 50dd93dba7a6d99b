"""The `test` tool. NumPy and SciPy load only once a request has passed its schema."""

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.encoding import Object, normalise
from entropy_core.errors import within
from entropy_core.schemas import check, with_defaults

from ..common.answer import Answer
from ..common.caller import Caller
from .results import Result, limited


def run(arguments: Object, caller: Caller, tools: object = None) -> Answer[Result]:
    request = normalise(arguments)
    check(request, "test.arguments")
    from ..battery.inputs import read_values
    from ..battery.verdict import judge

    values, input_type = read_values(request)
    within(len(values), MAX_COUNT, "The number of values", "sequence")
    caller.limits.allow_values(len(values))
    result = judge(values, input_type, with_defaults(request, "test.arguments"))
    return limited(Answer(Result(result)), caller.limits, "Use `entropy test` on the command line.")
