"""One `tools/call`: its work runs in a thread, within the server's limits, and a logged draw is never lost."""

import json
import logging
import re
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import anyio
from mcp import types
from mcp.server import ServerRequestContext

from entropy_core.encoding import Object, compact
from entropy_core.errors import EntropyError
from entropy_core.stopping import StoppedError, stoppable_by

from ..common.caller import Caller, Limits, Step
from ..common.errors import UnfinishedError, as_refusal, keeping_seed
from ..common.pending import Pending
from . import limits
from .scheduling import ComputePermit, Quota
from .screening import MAX_MESSAGE_BYTES
from .visits import Account

T = TypeVar("T")

_FAILED = "Entropy failed. See the server's log."
# These wait for the log before they compute. Their draws are already logged, so they have no deadline.
_READS_THE_LOG = "reveal", "history", "prove", "list"


class Call:
    def __init__(self, context: ServerRequestContext[Any], account: Account, quota: Quota, arguments: Object) -> None:
        self.context, self._account, self._quota = context, account, quota
        self._permit = ComputePermit(quota)
        self._reads_the_log = arguments.get("operation") in _READS_THE_LOG
        # A reveal that brings its own record may be of anyone's draw, however slow.
        brings_record = arguments.get("commitment_record") or len(str(arguments.get("commitment_id", ""))) > 100
        self._has_deadline = not self._reads_the_log or bool(brings_record)
        self._cpu_deadline = 0.0
        self._reported = -1.0
        self.logged: Pending | None = None

    async def run(self, work: Callable[[Caller], T], within: Limits) -> T:
        """Every failure is raised as an EntropyError."""
        caller = Caller(
            name=self._account.name,
            topics=self._account.topics,
            limits=within,
            on_progress=self._on_progress,
            on_cost=self._permit.hold_if_heavy,
            on_logged=self._on_logged,
        )
        try:
            return await anyio.to_thread.run_sync(self._in_thread, work, caller, limiter=self._quota.threads)
        finally:
            await anyio.lowlevel.checkpoint_if_cancelled()

    def _in_thread(self, work: Callable[[Caller], T], caller: Caller) -> T:
        self._cpu_deadline = time.thread_time() + limits.CPU_SECONDS
        try:
            with stoppable_by(self._check_for_stop), keeping_seed(caller) as keeping:
                if not self._reads_the_log:
                    self._permit.acquire()
                return work(keeping)
        except Exception as error:
            cause = error.__cause__ if isinstance(error, UnfinishedError) and error.__cause__ else error
            if isinstance(cause, EntropyError | StoppedError | OSError):
                raise as_refusal(error) from None
            # The frames alone are logged: an exception's message may quote an argument, and so a seed.
            logging.getLogger("entropy").error("%s%s", "".join(traceback.format_tb(cause.__traceback__)), type(cause))
            raise error if isinstance(error, UnfinishedError) else EntropyError("internal", _FAILED) from None
        finally:
            self._permit.release()

    def _check_for_stop(self) -> None:
        try:
            anyio.from_thread.check_cancelled()
        except BaseException:
            raise StoppedError("interrupted", "The call was cancelled.") from None
        if self._has_deadline and time.thread_time() > self._cpu_deadline:
            message = f"This call took over {limits.CPU_SECONDS:.0f} seconds of work, and this server stops there."
            raise StoppedError("limit_exceeded", f"{message} Nothing was logged. Use the `entropy` command line.")

    def _on_logged(self, pending: Pending) -> None:
        self.logged, self._has_deadline = pending, False

    def _on_progress(self, step: Step) -> None:
        if step.is_wait:
            self._permit.release()
        if step.done > self._reported:  # MCP requires that it rises
            self._reported = step.done
            with suppress(Exception):
                anyio.from_thread.run(self.context.session.report_progress, step.done, step.expected, step.work)


def tool_result(result: Object, is_error: bool = False) -> types.CallToolResult:
    """A result travels twice, since some clients show a model only its text, and others only its structure."""
    text = compact(result)
    size = len(text.encode()) + len(json.dumps(text, ensure_ascii=False).encode())
    if size > MAX_MESSAGE_BYTES - 4096 and not is_error:
        raise EntropyError("limit_exceeded", "The result is over 4 MiB. Use the `entropy` command line for it.")
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=result, is_error=is_error)


def without_flags(message: str) -> str:
    """Advice that is shared with the command line names a flag. A model gives the argument of the same name."""

    def argument(found: re.Match[str]) -> str:
        name = found["flag"]
        return found[0] if name is None else {"from": "items_from"}.get(name, name.replace("-", "_"))

    quoted = r"(?<!\w)'[^']*'|\"[^\"]*\"|`[^`]*`"
    return re.sub(rf"{quoted}|(?<![\w-])--(?P<flag>[a-z][a-z-]*)", argument, re.sub(r" \(--[a-z-]+\)", "", message))
