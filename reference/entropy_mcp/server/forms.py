"""`ask_to_draw` in a host that has forms and no cards: one form decides the draw, and a second shows its result."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.server.apps import client_supports_apps
from mcp.server.request_state import AESGCMRequestStateCodec, RequestStateBoundary, RequestStateSecurity

from entropy_core.documents.commitment import Commitment
from entropy_core.encoding import Object, compact

from ..common.answer import Answer
from ..common.caller import Caller, Limits
from ..tools import Result, Toolbox, as_json, ask, results
from ..views import form_text
from .calls import Call, tool_result
from .visits import account_of

_MULTI_ROUND_TRIP = "2026-07-28"  # from this version a tool returns its question, and is called again with the answer
_STATE_SECONDS = 3600
_DRAW = "Draw"
# Codex can accept a form unseen, but only if no field is required. It refuses a schema that has a title.
_QUESTION = {
    "type": "object",
    "properties": {"answer": {"type": "string", "title": "Draw now?", "enum": [_DRAW, "Do not draw"]}},
    "required": ["answer"],
}
_NO_FIELDS = {"type": "object", "properties": {}}

_DECIDED = "The user's answer decided this draw. Use this result. reveal with this id and brief gives its receipt."
_NOT_FIRST = "This draw had a phrase before the user answered, so their answer did not decide it. Tell them that."


class _IssuersCodec:
    """It seals with a key that every replica derives. That is read at each use, since the first draw makes it."""

    def __init__(self, tools: Toolbox) -> None:
        self._tools = tools

    def seal(self, payload: bytes) -> str:
        return AESGCMRequestStateCodec([self._tools.backend.form_key()]).seal(payload)

    def unseal(self, token: str) -> bytes:
        return AESGCMRequestStateCodec([self._tools.backend.form_key()]).unseal(token)


def sealing(tools: Toolbox) -> RequestStateBoundary:
    """A form's state is tied to its caller and to the call's arguments, and cannot be read or made by the client."""
    security = RequestStateSecurity(
        codec=_IssuersCodec(tools), ttl=_STATE_SECONDS, bind_principal=lambda context: account_of(context).name or None
    )
    return RequestStateBoundary(security, default_audience="entropy")


def are_offered(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> bool:
    if params.request_state is not None:
        return True
    declared = context.session.client_capabilities
    forms = declared.elicitation if declared else None
    if forms is None or (forms.url is not None and forms.form is None) or client_supports_apps(context):
        return False
    return context.protocol_version >= _MULTI_ROUND_TRIP or context.session.can_send_request


class Dialogue:
    """Each step takes the state so far, and gives the next state with the message to show, or else the result.

    A state can be replayed, so only the step that has none commits, and a later phrase never replaces the first.
    """

    def __init__(self, running: Call, limits: Limits, tools: Toolbox) -> None:
        self._running, self._limits, self._tools = running, limits, tools

    async def run(
        self, params: types.CallToolRequestParams, commit: Callable[[Caller], Answer[Result]]
    ) -> types.CallToolResult | types.InputRequiredResult:
        context = self._running.context
        state: Object | None = json.loads(params.request_state) if params.request_state else None
        response: object = (params.input_responses or {}).get("draw")
        while True:
            step = await self._running.run(lambda caller: self._step(state, response, commit, caller), self._limits)  # noqa: B023
            if isinstance(step, types.CallToolResult):
                return step
            state, form = step
            if context.protocol_version >= _MULTI_ROUND_TRIP:
                question = types.ElicitRequest(params=form)
                return types.InputRequiredResult(input_requests={"draw": question}, request_state=compact(state))
            response = None
            with suppress(MCPError):
                response = await context.session.elicit_form(form.message, form.requested_schema, context.request_id)

    def _step(
        self, state: Object | None, response: object, commit: Callable[[Caller], Answer[Result]], caller: Caller
    ) -> tuple[Object, types.ElicitRequestFormParams] | types.CallToolResult:
        if state is None:
            asked = commit(caller)
            commitment = asked.value.subject
            assert isinstance(commitment, Commitment)
            form = types.ElicitRequestFormParams(message=form_text.question(commitment), requested_schema=_QUESTION)
            return {"id": commitment.id, "notices": asked.notices}, form

        backend = self._tools.backend
        commitment = backend.find(state["id"], caller)
        if "is_decided" in state:  # the second form has been seen or dismissed, which changes nothing
            receipt = backend.reveal(commitment, {}, caller).value
            result = results.of_draw(Answer(receipt), "quiet", caller.limits, self._tools).value.json
            result["next"] = _DECIDED if state["is_decided"] else _NOT_FIRST
            return tool_result(results.with_notices(result, state["notices"]))
        if not _says_draw(response):
            waiting = ask.waiting(Answer(commitment, tuple(state["notices"])), caller, self._tools, may_have_card=False)
            return tool_result(as_json(waiting))

        phrase = os.urandom(12).hex()
        revealed = backend.reveal(commitment, {"challenge": phrase}, caller)
        is_decided = revealed.first_challenge == phrase
        message = form_text.result(revealed.value, is_decided)
        form = types.ElicitRequestFormParams(message=message, requested_schema=_NO_FIELDS)
        return state | {"is_decided": is_decided}, form


def _says_draw(response: object) -> bool:
    is_accepted = isinstance(response, types.ElicitResult) and response.action == "accept"
    return is_accepted and getattr(response, "content", None) == {"answer": _DRAW}
