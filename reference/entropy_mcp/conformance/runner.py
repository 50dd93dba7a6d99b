"""Running the vectors against a long-lived adapter process."""

import base64
import json
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

from entropy_core.adapter import PROFILES
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError
from entropy_core.schemas import check

from .cases import HarnessError, expect_bytes, input_bytes, judge, load

REFERENCE = (sys.executable, "-m", "entropy_core.adapter")
_MAX_BREAKDOWNS = 10  # after this many crashes or hangs, the remaining cases fail without being tried
_MAX_REPLY_BYTES = 64 << 20


class _BreakdownError(Exception):
    """The adapter crashed, hung or broke the protocol."""


class Adapter:
    """One run of the command. A thread does the blocking I/O, so that a hang in either direction times out."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        try:
            program = shutil.which(command[0]) or command[0]  # finds npx.cmd and the like on Windows
            self._process = subprocess.Popen([program, *command[1:]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise HarnessError(f"Cannot start {command[0]}: {error.strerror}.") from None
        self._timeout, self._seq = timeout, -1
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._exchange, args=(self._process.stdin, self._process.stdout), daemon=True).start()

    def _exchange(self, to_adapter: IO[bytes], from_adapter: IO[bytes]) -> None:
        with suppress(OSError), from_adapter, to_adapter:
            for request in iter(self._requests.get, b""):
                to_adapter.write(request)
                to_adapter.flush()
                self._replies.put(from_adapter.readline(_MAX_REPLY_BYTES))
        self._replies.put(b"")

    def greet(self) -> Object:
        hello: Any = self.ask({"op": "start", "protocol": 1}).get("result")
        _require_form(hello, "adapter/hello")
        return dict(hello)

    def try_case(self, op: str, data: bytes, expect: bytes | None) -> Object:
        return self.ask({"op": op, "data": base64.b64encode(data).decode()}, expect)

    def ask(self, request: Object, expect: bytes | None = None) -> Object:
        self._seq += 1
        members = json.dumps({"seq": self._seq, **request}).encode().removesuffix(b"}")
        if expect is not None:
            members += b', "expect": ' + expect
        self._requests.put(members + b"}\n")
        try:
            if not (line := self._replies.get(timeout=self._timeout)):
                raise _BreakdownError("the adapter exited without replying")
            reply: Object = json.loads(line)
        except queue.Empty:
            raise _BreakdownError(f"no reply within {self._timeout:g} seconds") from None
        except (ValueError, RecursionError):
            raise _BreakdownError(f"the reply is not JSON: {line[:80]!r}") from None
        _require_form(reply, "adapter/reply")
        if reply["seq"] != self._seq:
            raise _BreakdownError(f"the reply has seq {reply['seq']}, not {self._seq}")
        return reply

    def stop(self, timeout: float) -> None:
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout)
        self._process.kill()
        self._process.wait()


def _require_form(message: Any, name: str) -> None:
    try:
        check(message, name)
    except EntropyError as error:
        raise _BreakdownError(f"the reply breaks the protocol: {error}") from None


def run(command: Sequence[str] = (), profiles: Sequence[str] = (), match: str = "", timeout: float = 60) -> Object:
    """Check the profiles asked for, or else those that the adapter offers. `match` keeps ids that contain it."""
    manifest, cases = load()
    command = command or REFERENCE
    adapter: Adapter | None = Adapter(command, timeout)
    assert adapter
    try:
        hello = adapter.greet()
    except _BreakdownError as error:
        adapter.stop(0)
        raise HarnessError(f"The command did not answer the start message: {error}.") from None

    tallies = {name: {"passed": 0, "failed": 0} for name in PROFILES if name in (profiles or hello["profiles"])}
    failures, breakdowns = [], 0
    for case in (case for case in cases if case["profile"] in tallies and match in case["id"]):
        problem: str | None = f"not tried, after {_MAX_BREAKDOWNS} crashes or hangs"
        try:
            if breakdowns < _MAX_BREAKDOWNS:
                if adapter is None:
                    adapter = Adapter(command, timeout)
                    adapter.greet()
                problem = judge(case, adapter.try_case(case["op"], input_bytes(case), expect_bytes(case)))
        except _BreakdownError as error:
            assert adapter
            adapter.stop(0)
            adapter, breakdowns, problem = None, breakdowns + 1, str(error)
        tallies[case["profile"]]["failed" if problem else "passed"] += 1
        if problem:
            failures.append({"id": case["id"], "rules": case["rules"], "problem": problem})
    if adapter:
        adapter.stop(2)
    return {
        "implementation": hello["name"],
        "manifest": manifest,
        "passed": not failures and any(tally["passed"] for tally in tallies.values()),
        "claims": [] if match else [name for name, tally in tallies.items() if tally["passed"] and not tally["failed"]],
        "profiles": tallies,
        "failures": failures,
    }
