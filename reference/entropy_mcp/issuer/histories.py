"""Gathering every attempt under a topic, with each result that can be recovered."""

from contextlib import suppress

from entropy_core.documents.beacon import Chain, known_round
from entropy_core.documents.commitment import PUBLIC_SEED, Commitment, allow_draws
from entropy_core.documents.history import MAX_ATTEMPTS
from entropy_core.documents.receipt import Attempt, Receipt
from entropy_core.errors import EntropyError, within

from ..common.caller import Caller
from . import revealing
from .revealing import Additions
from .services import Services

_LEAST_CHARS = 150  # of an attempt, even in a code: its signature alone takes over 100


def gather(services: Services, topic: str, caller: Caller) -> list[Attempt]:
    guard = services.guard
    with services.store.opened() as ledger:
        count = ledger.attempts(topic)
        within(count, MAX_ATTEMPTS, "The number of attempts under this topic", "topic")
        caller.allow_result(count * _LEAST_CHARS, "Run `entropy history TOPIC -o FILE`.")
        stored, values = [], 0
        for commitment in ledger.under(topic):
            stored.append(commitment)
            if not isinstance(spec := commitment.spec_or_refusal, EntropyError):
                caller.allow_values(values := values + spec.cost.values)
        problem = guard.problem(ledger)
    if problem:
        caller.notify(f"This history may be incomplete. {problem}")
    allow_draws(caller, stored)

    published = _PublishedRounds(services)
    attempts: list[Attempt] = []
    for commitment in stored:
        if attempts and len(attempts) % 500 == 0:
            caller.report(len(attempts), len(stored), "Recovering the attempts")
        seed = PUBLIC_SEED if commitment.public else guard.recover(commitment)
        signature = published.signature(commitment) if seed and commitment.anchor else None
        drawable = not isinstance(commitment.spec_or_refusal, EntropyError)
        if seed and drawable and (signature or not commitment.anchor):
            attempts.append(revealing.finish(services, commitment, seed, Additions(beacon_signature=signature), caller))
        else:
            attempts.append(commitment)
    revealing.note(services, [attempt for attempt in attempts if isinstance(attempt, Receipt)], caller)
    return attempts


class _PublishedRounds:
    """The rounds that are out. A history waits for none, and gives up on a relay that has failed once."""

    def __init__(self, services: Services) -> None:
        self._relay = services.relay
        self._latest: dict[str, int] = {}

    def signature(self, commitment: Commitment) -> str | None:
        wanted = known_round(commitment.anchor, self._relay.chain())
        if wanted is None or wanted.number > self._latest_of(wanted.chain):
            return None
        try:
            return self._relay.fetch(wanted.chain, wanted.number).signature
        except EntropyError:
            self._latest[wanted.chain.hash] = 0
            return None

    def _latest_of(self, chain: Chain) -> int:
        if chain.hash not in self._latest:
            self._latest[chain.hash] = 0
            with suppress(EntropyError):
                self._latest[chain.hash] = self._relay.fetch(chain).number
        return self._latest[chain.hash]
