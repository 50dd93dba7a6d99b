"""Calls to the `/mcp` of an issuer that runs elsewhere. Every call is safe to repeat."""

import queue
import threading
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from entropy_core.encoding import Object, compact, parse
from entropy_core.errors import EntropyError

from ..common.arguments import PROGRAM
from ..common.caller import Progress, Step
from . import web

DEADLINE_SECONDS = 90.0  # for all the tries of one call. A server that restarts may first take 60 to drain
TRY_SECONDS = 60.0  # longer than the server takes over any call
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 3.0
_MOST_SENT_BYTES, _MOST_BYTES = 4 << 20, 64 << 20


class Reply(NamedTuple):
    result: Object
    metadata: Object
    was_sent_before: bool = False  # whether an earlier try of this call may have reached the issuer

    @property
    def error(self) -> EntropyError | None:
        match self.result:
            case {"error": {"code": str(code), "message": str(message), "parameter": str() | None as parameter}}:
                return EntropyError(code, message, parameter)
            case {"error": _}:
                return EntropyError("unreadable", "The issuer refused, in a form that cannot be read.")
        return None


class NothingDoneError(EntropyError):
    """A failure after which it is certain that the issuer logged nothing."""


class _Failure(NamedTuple):
    """A try with no reply. `refusal` is what it means on a first try: after that it may be a proxy in a restart."""

    problem: str
    may_have_arrived: bool = True
    refusal: NothingDoneError | None = None
    retry_after: float = 0


class Connection:
    """It follows no redirect, and sends a token in the clear only to loopback."""

    def __init__(self, url: str, token: str | None) -> None:
        try:
            address = urlsplit(url)
            is_plain = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            is_plain = False
        if not is_plain or address.username or address.password or address.query or address.fragment:
            raise EntropyError("invalid_setting", "An issuer's address must be like https://draws.example.")
        if token and not web.is_private(url):
            raise EntropyError("invalid_setting", "A token goes only to an https:// address, or to this machine.")
        if token and not (token.isascii() and token.isprintable()):
            raise EntropyError("invalid_setting", "The token has a character that no token has. Copy it again.")
        self.url = url.rstrip("/").removesuffix("/mcp")
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        is_local = web.is_loopback(address.hostname or "")  # a proxy would see its token
        self._client = httpx.Client(timeout=TRY_SECONDS, headers=headers, trust_env=not is_local)

    def call(self, tool: str, arguments: Object, options: Object, on_progress: Progress) -> Reply:
        """Try until there is a reply, or the deadline has passed. A refusal is a reply."""
        params = {"name": tool, "arguments": arguments, "_meta": {PROGRAM: options}}
        message = compact({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()
        if len(message) > _MOST_SENT_BYTES:
            raise _too_large()
        start, pause, is_first, was_sent = time.monotonic(), _FIRST_PAUSE, True, False
        deadline = start + DEADLINE_SECONDS
        while True:
            answer = self._try(message, min(deadline, time.monotonic() + TRY_SECONDS))
            if isinstance(answer, Reply):
                return answer._replace(was_sent_before=was_sent)
            if is_first and answer.refusal:
                raise answer.refusal
            is_first, was_sent = False, was_sent or answer.may_have_arrived
            wait = max(pause, answer.retry_after)
            if time.monotonic() + wait >= deadline:
                message_text = f"The issuer at {self.url} cannot be used ({answer.problem})."
                raise (EntropyError if was_sent else NothingDoneError)("log_unavailable", message_text)
            on_progress(Step(time.monotonic() - start, DEADLINE_SECONDS, f"Trying {self.url} again", is_wait=True))
            time.sleep(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _try(self, message: bytes, deadline: float) -> Reply | _Failure:
        """It runs in a thread, since the client's timeout is for each read, and a reply can drip for ever."""
        answers: queue.SimpleQueue[Reply | _Failure] = queue.SimpleQueue()
        threading.Thread(target=lambda: answers.put(self._post(message, deadline)), daemon=True).start()
        try:
            return answers.get(timeout=max(deadline - time.monotonic(), 0))
        except queue.Empty:
            return _Failure("it took too long")

    def _post(self, message: bytes, deadline: float) -> Reply | _Failure:
        try:
            with self._client.stream("POST", f"{self.url}/mcp", content=message) as response:
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > _MOST_BYTES or time.monotonic() > deadline:
                        return _Failure("its answer was too long, or too slow")
        except Exception as error:  # httpx lets its proxy and name libraries' own errors through
            was_connected = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            return _Failure(f"{type(error).__name__}: {str(error)[:100]}", was_connected)
        if response.status_code != 200:
            return self._failure(response)
        with suppress(EntropyError):
            match parse(bytes(body)):
                case {"result": {"structuredContent": dict(result), "_meta": {"entropy/program": dict(metadata)}}}:
                    reply = Reply(result, metadata)
                    is_passing = reply.error and reply.error.code == "log_unavailable"
                    return _Failure(str(reply.error)) if is_passing else reply
                case {"jsonrpc": "2.0", "error": {"code": int()}}:
                    return _Failure("it did not know the call", refusal=self._not_an_issuer("does not know this call"))
        return _Failure("its answer was cut short, or was not an issuer's")

    def _failure(self, response: httpx.Response) -> _Failure:
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        problem, retry_after = f"it answered with status {status}", int(wait[:9]) if wait.isdecimal() else 0
        if status == 429:
            return _Failure("this caller is past its rate", retry_after=retry_after)
        if status == 408 or status >= 500:
            return _Failure(problem, retry_after=retry_after)
        if status == 401:
            message = f"The issuer at {self.url} wants a valid token. Check ENTROPY_TOKEN."
            return _Failure(problem, refusal=NothingDoneError("forbidden", message))
        if status == 413:
            return _Failure(problem, refusal=_too_large())
        what = "redirects, which is never followed" if response.is_redirect else f"answered with status {status}"
        return _Failure(problem, refusal=self._not_an_issuer(what))

    def _not_an_issuer(self, what: str) -> NothingDoneError:
        return NothingDoneError("invalid_setting", f"{self.url} {what}. Is it an issuer, and of this version?")


def _too_large() -> NothingDoneError:
    return NothingDoneError("limit_exceeded", "This draw is over 4 MiB, which is the most that a remote issuer takes.")
