"""Clocks: this machine's own, or one corrected by Stamp's NTP query, measured once and shared between processes."""

import json
import threading
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from entropy_core.documents.attestation import TimeSource
from entropy_core.encoding import Object, normalise

from ..common.durable import private
from . import web

_LOCAL_HEAD_START = 0.3
_REMOTE_SECONDS = 12
_MAX_OFFSET_MS = 1e12  # about 30 years: more is a broken reply


class Clock(ABC):
    @abstractmethod
    def source(self) -> TimeSource | None:
        """The correction to apply, if any. This may wait briefly, so the issuer asks before it takes a lock."""

    def now(self, source: TimeSource | None) -> int:
        """The time in milliseconds, under a correction that `source` gave."""
        return int(time.time() * 1000 + (source.offset_ms if source else 0))


class LocalClock(Clock):
    """This machine's clock as it is."""

    def source(self) -> None:
        return None


class _Reading(NamedTuple):
    at: float
    boot: float
    server: str | None  # None if the server was silent
    offset_ms: float


def _boot_time() -> float:
    return time.time() - time.monotonic()


class StampClock(Clock):
    """`server` is an NTP server, or None for Stamp's own. The file `cache` carries a reading to the next process."""

    def __init__(
        self,
        server: str | None = None,
        stamp_url: str | None = None,
        cache: Path | None = None,
        wait_seconds: float = 0.8,
        reuse_seconds: float = 300,
    ) -> None:
        self._server, self._stamp_url, self._cache = server, stamp_url, cache
        self._wait_seconds, self._reuse_seconds = wait_seconds, reuse_seconds
        self._reading: _Reading | None = None

    def source(self) -> TimeSource | None:
        """Wait briefly for a new measurement, unless the last is recent or found the server silent."""
        last = self._reading = self._reading or self._load()
        if last is None or self._is_stale(last):
            silent_before = last is not None and last.server is None
            if silent_before:
                self._keep(None)
            answered = threading.Event()
            threading.Thread(target=self._measure, args=(answered,), daemon=True).start()
            if not silent_before and not answered.wait(self._wait_seconds):
                self._keep(None)
        reading = self._reading
        return TimeSource(reading.server, reading.offset_ms) if reading and reading.server else None

    def _is_stale(self, reading: _Reading) -> bool:
        """An offset is also void once the clock has been stepped, which moves it against the monotonic one."""
        return not 0 <= time.time() - reading.at < self._reuse_seconds or abs(_boot_time() - reading.boot) > 1

    def _checksum(self, reading: Any) -> int:
        """It covers the settings too, so a reading from another server is not used."""
        return zlib.crc32(json.dumps([self._server, self._stamp_url, reading]).encode())

    def _load(self) -> _Reading | None:
        if self._cache:
            with suppress(OSError, ValueError, TypeError, RecursionError):
                reading, checksum = json.loads(self._cache.read_bytes())
                if checksum == self._checksum(reading):
                    return _Reading(*reading)
        return None

    def _keep(self, source: TimeSource | None) -> None:
        server, offset = source or (None, 0)
        reading = self._reading = _Reading(time.time(), _boot_time(), server, offset)
        if self._cache:
            with suppress(OSError), open(self._cache, "w", encoding="utf-8", opener=private) as file:
                json.dump([reading, self._checksum(reading)], file)

    def _measure(self, answered: threading.Event) -> None:
        """Ask the local Stamp, and the remote one too if the local one is slow and a URL is set."""
        from stamp_mcp.server import query_time

        arguments = {"server": self._server} if self._server else {}
        threading.Thread(target=self._ask, args=(partial(query_time, **arguments), answered), daemon=True).start()
        if self._stamp_url and not answered.wait(_LOCAL_HEAD_START):
            self._ask(partial(_remote_time, self._stamp_url, arguments), answered)

    def _ask(self, query: Callable[[], Object], answered: threading.Event) -> None:
        with suppress(Exception):  # whatever goes wrong, the record says `local`
            reply = query()
            # Stamp reads a refusal (stratum 0) or an unsynchronised server (16) as a time.
            sound = 1 <= reply["stratum"] <= 15 and abs(reply["offset_ms"]) < _MAX_OFFSET_MS
            if sound and reply["server"] and not answered.is_set():
                self._keep(TimeSource(*normalise([str(reply["server"])[:255], round(reply["offset_ms"], 3)])))
                answered.set()


def _remote_time(url: str, arguments: Object) -> Object:
    """The remote's own offset is for its clock, so ours is taken against the middle of the request."""
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "get_time", "arguments": arguments}}
    endpoint = url.rstrip("/").removesuffix("/mcp") + "/mcp"
    with web.open_client(_REMOTE_SECONDS) as client:
        sent = time.time()
        result = web.ask(client, endpoint, time.monotonic() + _REMOTE_SECONDS, call)["result"]
        middle = (sent + time.time()) / 2
    reply: Object = json.loads(result["content"][0]["text"])
    return reply | {"offset_ms": (datetime.fromisoformat(reply["utc"]).timestamp() - middle) * 1000}
