"""Choosing a beacon round that does not exist yet, and waiting for it. All times are in milliseconds."""

import re
import time

from entropy_core.documents.beacon import Chain, Round
from entropy_core.english import plural
from entropy_core.errors import EntropyError, require
from entropy_core.stopping import check_for_stop
from entropy_core.times import END_OF_TIME, read_time, write_time

from ..common.caller import Caller, Step
from .relay import Relay

LEAD = 3_000  # between the present and the earliest round that a commitment may name
MAX_WAIT = 30_000
GRACE = 8_000  # for a round that is late
_UNITS = {"s": 1_000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}


def _ticks() -> int:
    return time.monotonic_ns() // 1_000_000


def time_meant(reveal_at: str, now: int) -> int:
    if relative := re.fullmatch(r"\+([0-9]{1,9})([smhd])", reveal_at):
        return now + int(relative[1]) * _UNITS[relative[2]]
    require(reveal_at[:4].isdigit(), "reveal_at", "reveal_at must be like +2m, or a time with its offset.")
    return read_time(reveal_at, "reveal_at")


class BeaconClock:
    """The time by a chain's latest round. It cannot be earlier than that round, whatever this machine's clock says."""

    def __init__(self, relay: Relay, chain: Chain) -> None:
        self.chain = chain
        self._relay = relay
        self._asked = _ticks()
        self.latest = relay.fetch(chain).number

    def now(self) -> int:
        """The latest that it can be, if the relay is up to date."""
        return self.chain.round_time(self.latest + 1) + _ticks() - self._asked

    def future_round(self, clock_now: int, reveal_at: str | None) -> Round:
        """The first round from `reveal_at` that is later than both the clock and the relay (LOG-4)."""
        now = max(clock_now, self.now())
        earliest = now + LEAD
        if reveal_at is not None:
            earliest = max(earliest, self._wanted_time(reveal_at, now, clock_now))
        require(earliest + self.chain.period < END_OF_TIME, "reveal_at", "reveal_at must be before the year 10000.")
        return Round(self.chain, self.chain.first_round_from(earliest))

    def _wanted_time(self, reveal_at: str, now: int, clock_now: int) -> int:
        if reveal_at.startswith("+"):
            return time_meant(reveal_at, now)
        wanted = time_meant(reveal_at, now)
        past = f"reveal_at has passed: it is now about {write_time(now)}. Try a form like +2m."
        require(wanted > max(clock_now, self.now() - self.chain.period), "reveal_at", past)
        return wanted

    def within_reach(self, wanted: Round) -> bool:
        return wanted.time - self.now() <= MAX_WAIT + self.chain.period

    def wait_for(self, wanted: Round, caller: Caller) -> str:
        start = _ticks()
        away = max(wanted.time - self.now(), 0)
        timeout = away + min(self.chain.period, LEAD) + GRACE
        while True:
            waited = _ticks() - start
            check_for_stop()
            if wanted.number > self.latest:
                expected = max(away + self.chain.period, waited + 250)
                work = f"Waiting for drand round {wanted.number}"
                caller.on_progress(Step(waited / 1000, expected / 1000, work, is_wait=True))
            if waited >= away:
                try:
                    return self._relay.fetch(self.chain, wanted.number).signature
                except EntropyError:
                    if _ticks() - start > timeout:
                        raise
            time.sleep(0.25)


def _roughly(wait: int) -> str:
    for unit, name in ("d", "days"), ("h", "hours"), ("m", "minutes"):
        if wait >= 2 * _UNITS[unit]:
            return f"{round(wait / _UNITS[unit]):,} {name}"
    return plural(wait // 1000 + 1, "second")


def signature_of(wanted: Round, relay: Relay, clock_now: int, caller: Caller) -> str:
    """A round's signature, after a wait if it is nearly due. Otherwise an error that says how to go on."""
    start, relay_now = _ticks(), 0
    try:
        seen = BeaconClock(relay, wanted.chain)
        if seen.within_reach(wanted):
            return seen.wait_for(wanted, caller)
        problem, relay_now = "The drand relay is behind.", seen.now()
    except EntropyError as error:
        if error.code != "beacon_unavailable":
            raise
        problem = error.message
    now = max(clock_now + _ticks() - start, relay_now)
    if now < wanted.time:
        when = f"at {write_time(wanted.time)}, in about {_roughly(wanted.time - now)}"
        raise EntropyError("too_early", f"Round {wanted.number} will be published {when}. Try again then.")
    raise EntropyError(
        "beacon_unavailable",
        f"{problem} The commitment still stands. Reveal again later, set ENTROPY_BEACON_URL to another relay, or give "
        f"as beacon_signature the `signature` that any relay shows at /{wanted.chain.hash}/public/{wanted.number}",
    )
