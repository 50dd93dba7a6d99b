"""The MCP server: which code answers each request."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from entropy_core.encoding import Object, without
from entropy_core.english import quote
from entropy_core.errors import EntropyError
from entropy_core.schemas import schema

from .. import __version__
from ..common.answer import Answer
from ..common.arguments import PROGRAM
from ..common.caller import Caller
from ..tools import TOOLS, Result, Toolbox, as_json, call, programs
from ..tools.results import with_notices
from . import card, files, forms, limits
from .arguments import repair
from .calls import Call, tool_result, without_flags
from .folder import SharedFolder
from .instructions import InstructingServer
from .listing import describe
from .scheduling import Quota
from .visits import Visit, account_of, visit_of

CallListener = Callable[[str, str, str | None, float], None]  # hears the tool, the caller, any error and the seconds
ToolReply = types.CallToolResult | types.InputRequiredResult


def build_server(
    tools: Toolbox, listener: CallListener | None = None, folder: SharedFolder | None = None
) -> Server[Any]:
    handlers = _Handlers(tools, listener, folder)
    server = InstructingServer(
        "entropy",
        version=__version__,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_resources=card.list_resources,
        on_list_resource_templates=card.list_templates,
        on_read_resource=card.read_resource,
    )
    server.middleware.append(forms.sealing(tools))
    return server


class _Handlers:
    def __init__(self, tools: Toolbox, listener: CallListener | None, folder: SharedFolder | None) -> None:
        self._tools, self._listener, self._folder = tools, listener, folder
        self._quotas: defaultdict[str, Quota] = defaultdict(Quota)
        self._result_chars = tools.settings.max_result_chars()  # a bad setting stops the server as it starts
        tools.settings.verify_url()

    async def list_tools(self, context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[describe(name, self._folder is not None) for name in TOOLS])

    async def call_tool(self, context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> ToolReply:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {quote(params.name)}. Valid: {', '.join(TOOLS)}.")
        arguments, started = params.arguments or {}, time.perf_counter()
        account, visit = account_of(context), visit_of(context) or Visit()
        visit.tool, visit.operation, visit.error = params.name, _operation(params.name, arguments), None
        running = Call(context, account, self._quotas[account.name], arguments)
        options = ((context.params or {}).get("_meta") or {}).get(PROGRAM) if visit_of(context) else None
        try:
            if isinstance(options, dict):
                return await self._answer_program(running, params.name, arguments, options, visit)
            return await self._answer_model(running, params, visit)
        except anyio.get_cancelled_exc_class():
            # The client gets no reply. A `commit` is left out, since its seed must never come back by id.
            if running.logged and arguments.get("operation") == "draw":
                self._tools.backend.remember_undelivered(running.logged)
            raise
        finally:
            if self._listener:
                self._listener(params.name, visit.caller or "", visit.error, time.perf_counter() - started)

    async def _answer_program(
        self, running: Call, tool: str, arguments: Object, options: Object, visit: Visit
    ) -> types.CallToolResult:
        """A program means what it sends, so its arguments are not repaired."""

        def work(caller: Caller) -> tuple[Object, Object]:
            limits.refuse_bulk(arguments)
            return programs.run(self._tools, tool, arguments, options, caller)

        try:
            result, metadata = await running.run(work, limits.PROGRAM_LIMITS)
        except EntropyError as error:
            result, metadata, visit.error = error.as_json(), programs.metadata_of(error), error.code
        is_error = visit.error is not None
        return types.CallToolResult(content=[], structured_content=result, is_error=is_error, _meta={PROGRAM: metadata})

    async def _answer_model(self, running: Call, params: types.CallToolRequestParams, visit: Visit) -> ToolReply:
        tool, given = params.name, params.arguments or {}
        within = limits.model_limits(self._result_chars)
        repairs: list[str] = []

        def prepared() -> Object:
            limits.refuse_bulk(given)
            arguments = repair(tool, without(given, "card") if tool == "commitment" else given, repairs.append)
            limits.refuse_bulk(arguments)  # again, since a string may have held a list
            if tool == "commitment" and arguments.get("operation") in ("verify", "inspect"):
                arguments["expect"] = self._tools.with_configured_chain(arguments.get("expect", {}))
            return arguments

        def answer(caller: Caller) -> Answer[Result]:
            arguments = prepared()
            if self._folder and arguments.keys() & set(files.NAMES.get(tool, ())):
                return files.call_with_files(self._tools, tool, arguments, self._folder, caller).telling(*repairs)
            return call(self._tools, tool, arguments, caller).telling(*repairs)

        def reply(caller: Caller) -> types.CallToolResult:
            if tool == "commitment" and given.get("card") is True:
                return tool_result(card.state(prepared(), caller, self._tools))
            return tool_result(as_json(answer(caller)))

        try:
            if tool == "ask_to_draw" and forms.are_offered(running.context, params):
                return await forms.Dialogue(running, within, self._tools).run(params, answer)
            return await running.run(reply, within)
        except EntropyError as error:
            visit.error, result = error.code, error.as_json()
            result["error"]["message"] = without_flags(error.message)
            return tool_result(with_notices(result, repairs), is_error=True)


def _operation(tool: str, arguments: Object) -> str | None:
    """The operation, for the request log, if it is one of the tool's and not some text of the caller's."""
    known = schema(f"{tool}.arguments")["properties"].get("operation", {}).get("enum", [])
    return arguments["operation"] if arguments.get("operation") in known else None
