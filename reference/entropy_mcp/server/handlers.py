"""`tools/call`: one thread for each call, the server's limits, and a result that is not lost."""

import json
import logging
import time
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from entropy_core.encoding import Object, compact
from entropy_core.english import quote
from entropy_core.errors import EntropyError
from entropy_core.schemas import schema
from entropy_core.verify.verdicts import Inspection

from .. import __version__
from ..common.caller import PROGRAM, Caller, Step
from ..tools import TOOLS, Toolbox, call
from ..tools.results import with_notices
from . import card, files
from .arguments import repair
from .folder import SharedFolder
from .instructions import InstructingServer
from .limits import MAX_VALUES, MAX_WORDS, TIMES_FOR_A_PROGRAM
from .listing import describe
from .scheduling import Share, Turn
from .screening import MAX_MESSAGE_BYTES
from .visits import Visit

MAX_JSON_VALUES = 400_000
_FAILED = "Entropy failed. See the server's log."
_PROGRAM_CHARS = 16 << 20
_READS_THE_LOG = "reveal", "history", "prove", "list"  # these may wait for it before they compute


CallListener = Callable[[str, str, str | None, float], None]  # hears the tool, the caller, any error and the seconds


def build_server(
    tools: Toolbox, listener: CallListener | None = None, folder: SharedFolder | None = None
) -> Server[Any]:
    shares: defaultdict[str, Share] = defaultdict(Share)
    tools.settings.max_result_chars()  # a bad setting stops the server as it starts
    tools.settings.verify_url()

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[describe(name, folder is not None) for name in TOOLS])

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {quote(params.name)}. Valid: {', '.join(TOOLS)}.")
        running = _Call(tools, folder, context, params.name, params.arguments or {})
        share, started = shares[running.caller.name], time.perf_counter()
        try:
            result = await anyio.to_thread.run_sync(running.answer, share, limiter=share.threads)
            await anyio.lowlevel.checkpoint_if_cancelled()
        except anyio.get_cancelled_exc_class():
            running.undelivered()
            raise
        finally:
            if listener and running.visit:
                listener(params.name, running.visit.caller or "", running.visit.error, time.perf_counter() - started)
        return result

    return InstructingServer(
        "entropy",
        version=__version__,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=card.list_resources,
        on_read_resource=card.read_resource,
    )


class _Call:
    def __init__(
        self,
        tools: Toolbox,
        folder: SharedFolder | None,
        context: ServerRequestContext[Any],
        tool: str,
        arguments: Object,
    ) -> None:
        self._tools, self._context, self._tool, self._arguments = tools, context, tool, arguments
        self._folder = folder
        self._reported = -1.0
        self.visit: Visit | None = context.request.scope["entropy.visit"] if context.request else None
        if self.visit:
            self.visit.tool, self.visit.operation, self.visit.error = tool, _operation(tool, arguments), None
        wishes = ((context.params or {}).get("_meta") or {}).get(PROGRAM) if self.visit else None
        self._wishes: Object | None = wishes if isinstance(wishes, dict) else None
        account = self.visit.account if self.visit else None
        times = 1 if self._wishes is None else TIMES_FOR_A_PROGRAM
        self.caller = Caller(
            name=account.name if account else "",
            topics=account.topics if account else None,
            progress=self._progress,
            max_values=MAX_VALUES * times,
            max_result_chars=tools.settings.max_result_chars() if self._wishes is None else _PROGRAM_CHARS,
            max_words=MAX_WORDS * times,
            proceed=_stop_if_cancelled,
            has_card=self._wishes is None or bool(self._wishes.get("rivals")),
            first_only=bool(self._wishes and self._wishes.get("first_only")),
        )

    def answer(self, share: Share) -> types.CallToolResult:
        """Runs in the call's own thread."""
        self._turn = Turn(share, _stop_if_cancelled)
        self.caller.on_cost = self._turn.suit
        try:
            if self._arguments.get("operation") not in _READS_THE_LOG:
                self._turn.take()
            with self.caller.keeping_seed():
                return self._result(self._run())
        except Exception as cause:
            error = cause if isinstance(cause, EntropyError) else EntropyError("internal", _FAILED)
            if error.code == "internal":
                _log_failure(cause.__cause__ or cause)
            if self.visit:
                self.visit.error = error.code
            return self._result(with_notices(error.as_json(), self.caller), is_error=True)
        finally:
            self._turn.give_up()

    def undelivered(self) -> None:
        """The client has cancelled, and gets no reply. A `commit` is left out: its seed must never come back by id."""
        if (logged := self.caller.logged) and self._arguments.get("operation") == "draw":
            self._tools.issuer.remember_undelivered(logged["commitment"]["commitment_id"], logged["seed"])

    def _run(self) -> Object:
        _refuse_bulk(self._arguments)
        is_exact = self._wishes is not None  # a program means what it sends
        arguments = self._arguments if is_exact else repair(self._tool, self._arguments, self.caller.notify)
        _refuse_bulk(arguments)  # again, since a string may have held a list
        if self._tool == "commitment" and arguments.get("operation") in ("verify", "inspect"):
            arguments["expect"] = self._tools.with_configured_chain(arguments.get("expect", {}))
        self._arguments = arguments
        if self._folder and arguments.keys() & set(files.NAMES.get(self._tool, ())):
            return files.call_with_files(self._call, arguments, self._folder, self.caller)
        return self._call(arguments)

    def _call(self, arguments: Object) -> Object:
        return call(self._tools, self._tool, arguments, self.caller)

    def _result(self, result: Object, is_error: bool = False) -> types.CallToolResult:
        if self._wishes is not None:
            facts = {PROGRAM: _facts(self.caller)}
            return types.CallToolResult(content=[], structured_content=result, is_error=is_error, _meta=facts)
        text = compact(result)
        room = MAX_MESSAGE_BYTES - 4096 - len(text.encode()) - len(json.dumps(text, ensure_ascii=False).encode())
        if room < 0 and not is_error:
            raise EntropyError("limit_exceeded", "The result is over 4 MiB. Use the `entropy` command line for it.")
        meta = card.meta(result, self.caller, self._tools, room) if self._tool == "commitment" else None
        content: list[types.ContentBlock] = [types.TextContent(text=text)]
        return types.CallToolResult(content=content, structured_content=result, is_error=is_error, _meta=meta)

    def _progress(self, step: Step) -> None:
        done, expected, work, is_wait = step
        if is_wait:
            self._turn.give_up()
        if done > self._reported:  # MCP requires that it rises
            self._reported = done
            with suppress(Exception):
                anyio.from_thread.run(self._context.session.report_progress, done, expected, work)


def _facts(caller: Caller) -> Object:
    """What a remote client needs besides the result."""
    inspected = {"commitment": caller.subject.document.to_dict()} if isinstance(caller.subject, Inspection) else {}
    return {
        "repeated": caller.is_repeat,
        "first_challenge": caller.first_challenge,
        "rivals": caller.rivals,
        **inspected,
    }


def _operation(tool: str, arguments: Object) -> str | None:
    """The operation, for the request log, if it is one of the tool's and not some text of the caller's."""
    known = schema(f"{tool}.arguments")["properties"].get("operation", {}).get("enum", [])
    return arguments["operation"] if arguments.get("operation") in known else None


def _stop_if_cancelled() -> None:
    try:
        anyio.from_thread.check_cancelled()
    except BaseException:
        raise EntropyError("interrupted", "The call was cancelled.") from None


def _refuse_bulk(arguments: Object) -> None:
    """Refuse a request with more JSON values than any that the server would draw from, before working on each."""
    level: list[Any] = [arguments]
    count = 0
    while level:
        containers = [value for value in level if isinstance(value, list | dict)]
        count += sum(map(len, containers))
        if count > MAX_JSON_VALUES:
            message = f"This call has over {MAX_JSON_VALUES:,} JSON values, and this server stops there."
            raise EntropyError("limit_exceeded", f"{message} Use the `entropy` command line.")
        level = list(chain.from_iterable(each.values() if isinstance(each, dict) else each for each in containers))


def _log_failure(error: BaseException) -> None:
    # The frames alone: an exception's message may quote an argument, and so a seed.
    logging.getLogger("entropy").error("%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error))
