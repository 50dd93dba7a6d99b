"""drand relays. Every round that one serves is verified, so a relay can delay a draw but not steer it."""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from entropy_core.documents.beacon import Chain
from entropy_core.encoding import MAX_SAFE
from entropy_core.errors import EntropyError

from . import web

DEADLINE_SECONDS = 6.0  # for all the relays together
_HEAD_START_SECONDS = 1.0  # after this long, the next relay is asked too


class Signed(NamedTuple):
    number: int
    signature: str


class Relay:
    """One or more relays, tried in order. `chain` gives the chain to use, or None for quicknet."""

    def __init__(self, urls: str | Iterable[str], chain: Callable[[], Chain | None] = lambda: None) -> None:
        self.urls = [url.rstrip("/") for url in ([urls] if isinstance(urls, str) else urls)]
        self.chain = chain

    def fetch(self, chain: Chain, number: int | None = None) -> Signed:
        """A round that is published, or the latest one."""
        try:
            with web.open_client(DEADLINE_SECONDS) as client:
                return self._first_answer(client, chain, number)
        except web.WebError as error:
            raise EntropyError("beacon_unavailable", f"No drand relay gave a round ({error}).") from None

    def _first_answer(self, client: Any, chain: Chain, number: int | None) -> Signed:
        deadline = time.monotonic() + DEADLINE_SECONDS
        answers: queue.SimpleQueue[tuple[int, Signed | str]] = queue.SimpleQueue()

        def ask(place: int) -> None:
            try:
                served = web.ask(client, f"{self.urls[place]}/{chain.hash}/public/{number or 'latest'}", deadline)
                answers.put((place, _verified(served, chain, number)))
            except web.WebError as error:
                answers.put((place, str(error)))

        asked = 0
        problems: dict[int, str] = {}
        while len(problems) < len(self.urls) and (left := deadline - time.monotonic()) > 0:
            if asked < len(self.urls):
                threading.Thread(target=ask, args=(asked,), daemon=True).start()
                asked += 1
            try:
                place, answer = answers.get(timeout=min(left, _HEAD_START_SECONDS))
            except queue.Empty:
                continue
            if isinstance(answer, Signed):
                return answer
            problems[place] = answer
        told = [f"{_host(self.urls[place])}: {problems.get(place, 'it took too long')}" for place in range(asked)]
        raise web.WebError("; ".join(told) or "ENTROPY_BEACON_URL names none")


def _host(url: str) -> str:
    """A relay's name for a message, without any password or key that its address holds."""
    try:
        return urlsplit(url).netloc.rpartition("@")[2] or "ENTROPY_BEACON_URL"
    except ValueError:
        return "ENTROPY_BEACON_URL"


def _verified(served: Any, chain: Chain, wanted: int | None) -> Signed:
    match served:
        case {"round": int(number), "signature": str(signature)} if 0 < number <= MAX_SAFE:
            if wanted not in (None, number):
                raise web.WebError(f"it served round {number}, which is the wrong round")
            if not chain.round_holds(number, signature):
                raise web.WebError("it served a round whose signature does not hold")
            return Signed(number, signature)
    raise web.WebError("its answer is not a round")
