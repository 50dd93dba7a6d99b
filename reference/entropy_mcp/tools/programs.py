"""The calls of a remote client, which is a program. It sends options in `_meta`, and gets metadata back there."""

from dataclasses import replace

from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, require
from entropy_core.verify.verdicts import Inspection

from ..common.answer import Answer
from ..common.arguments import read_arguments
from ..common.caller import Caller
from ..common.errors import UnfinishedError
from . import ask, call
from .results import Result, answer_with, as_json
from .toolbox import Toolbox


def run(tools: Toolbox, tool: str, arguments: Object, options: Object, caller: Caller) -> tuple[Object, Object]:
    """Gives the result, and its metadata."""
    caller = replace(caller, limits=replace(caller.limits, first_attempt_only=bool(options.get("first_only"))))
    metadata: Object = {}
    if tool == "ask_to_draw":
        asked = ask.commit(without(arguments, "request_id"), caller, tools, arguments.get("request_id"))
        answer = answer_with(asked, Result({"commitment": asked.value.to_dict()}))
        result = answer.value.json
    elif arguments.get("operation") == "history" and "after" in options:
        answer, metadata["is_page"] = _history_page(arguments, options["after"], caller, tools), True
        result = answer.value.json
    else:
        answer = call(tools, tool, arguments, caller)
        result = as_json(answer)
    if isinstance(answer.value.subject, Inspection):
        metadata["commitment"] = answer.value.subject.document.to_dict()
    if isinstance(request_id := options.get("request_id"), str):
        metadata["has_request"] = tools.backend.has_request(request_id, caller)
    found = {"first_made_at": answer.first_made_at, "first_challenge": answer.first_challenge}
    return result, metadata | found | {"notices": list(answer.notices)}


def metadata_of(error: EntropyError) -> Object:
    """The client adds its own advice to the cause of an unfinished draw."""
    return {"cause": error.refusal.message} if isinstance(error, UnfinishedError) else {}


def _history_page(arguments: Object, after: object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    require(type(after) is int and after >= 0, "after", "after must be a whole number.")
    assert isinstance(after, int)
    page = tools.backend.history(read_arguments("history", without(arguments, "operation"))["topic"], caller, after)
    return answer_with(page, Result(page.value.to_dict()))
