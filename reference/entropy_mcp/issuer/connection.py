"""Calls to the `/mcp` of an issuer that runs elsewhere."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from entropy_core.encoding import Object, parse
from entropy_core.errors import EntropyError, within

from ..common.caller import PROGRAM
from . import web

_SECONDS = 70  # longer than the server takes over any call
_PAUSES = 0.2, 1.0, 3.0  # before each further try
_MOST_BYTES = 64 << 20


class Reply(NamedTuple):
    result: Object
    facts: Object
    was_retried: bool = False

    @property
    def error(self) -> EntropyError | None:
        match self.result:
            case {"error": {"code": str(code), "message": str(message), "parameter": str() | None as parameter}}:
                return EntropyError(code, message, parameter)
            case {"error": _}:
                return EntropyError("unreadable", "The issuer refused, in a form that cannot be read.")
        return None

    @property
    def notices(self) -> list[str]:
        match self.result.get("verification", self.result):
            case {"notices": list(notices)}:
                return list(map(str, notices))
        return []


class _TryAgainError(Exception):
    def __init__(self, problem: str, seconds: float = 0) -> None:
        self.problem, self.seconds = problem, seconds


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
        headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        is_local = web.is_loopback(address.hostname or "")  # a proxy would see its token
        self._client = httpx.Client(timeout=_SECONDS, headers=headers, trust_env=not is_local)

    def call(self, arguments: Object, wishes: Object, proceed: Callable[[], None]) -> Reply:
        """Every call is safe to repeat, so one that gets no answer is made again. A refusal is a reply."""
        params = {"name": "commitment", "arguments": arguments, "_meta": {PROGRAM: wishes}}
        proceed()
        for tries, pause in enumerate((*_PAUSES, None)):
            try:
                reply = self._once({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
                if pause is None or not (reply.error and reply.error.code == "log_unavailable"):
                    return reply._replace(was_retried=tries > 0)
                time.sleep(pause)
            except _TryAgainError as error:
                problem = error.problem
                if pause is None or error.seconds > _SECONDS:
                    break
                time.sleep(max(pause, error.seconds))
        advice = " If a draw was made all the same, `entropy list` shows it." if "draw_spec" in arguments else ""
        raise EntropyError("log_unavailable", f"The issuer at {self.url} cannot be used ({problem}).{advice}")

    def _once(self, message: Object) -> Reply:
        try:
            with self._client.stream("POST", f"{self.url}/mcp", json=message) as response:
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    within(len(body), _MOST_BYTES, "The size of the issuer's answer in bytes")
        except httpx.HTTPError as error:
            raise _TryAgainError(f"{type(error).__name__}: {str(error)[:100]}") from None
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        if status == 429 or status >= 500:
            problem = "this caller is past its rate" if status == 429 else f"it answered with status {status}"
            raise _TryAgainError(problem, int(wait) if wait.isdecimal() else 0)
        if status == 401:
            raise EntropyError("forbidden", f"The issuer at {self.url} wants a valid token. Check ENTROPY_TOKEN.")
        if status == 413:
            raise EntropyError(
                "limit_exceeded", "This draw is over 4 MiB, which is the most that a remote issuer takes."
            )
        with suppress(EntropyError):
            match parse(bytes(body)) if status == 200 else None:
                case {"result": {"structuredContent": dict(result), "_meta": {"entropy/program": dict(facts)}}}:
                    return Reply(result, facts)
        problem = "redirects, which is never followed" if response.is_redirect else f"answered with status {status}"
        raise EntropyError(
            "invalid_setting", f"{self.url} {problem}, and not as an issuer of version 1.2 or later does."
        )
