"""Gathering every attempt under a topic, with each result that can be recovered."""

from collections.abc import Iterable
from contextlib import suppress

from entropy_core.documents.beacon import Chain, known_round
from entropy_core.documents.commitment import PUBLIC_SEED, Commitment, allow_draws
from entropy_core.documents.history import MAX_ATTEMPTS, History
from entropy_core.documents.log import Note
from entropy_core.documents.receipt import Attempt, Receipt
from entropy_core.errors import EntropyError, within
from entropy_core.stopping import check_for_stop

from ..common.answer import Answer
from ..common.caller import Caller, Limits
from . import revealing
from .notes import note_once
from .revealing import Additions
from .services import Services

_PAGE_BYTES, _PAGE_ATTEMPTS = 4 << 20, 1000
_LEAST_CHARS = 150  # of an attempt, even in a code: its signature alone takes over 100


def gather(services: Services, topic: str, caller: Caller, after: int | None) -> Answer[History]:
    """With `after`, it gives one page: the later attempts, as far as they fit the caller's limits."""
    guard = services.guard
    with services.store.opened() as ledger:
        count = ledger.attempts(topic)
        within(count, MAX_ATTEMPTS, "The number of attempts under this topic", "topic")
        caller.limits.allow_result(count * _LEAST_CHARS, "The `entropy` command line can save it in a file.")
        stored = _within_limits(ledger.under(topic, after or 0), caller.limits, is_page=after is not None)
        problem = guard.problem(ledger)
    allow_draws(caller, stored)

    published = _PublishedRounds(services)
    attempts: list[Attempt] = []
    for commitment in stored:
        check_for_stop()
        if attempts and len(attempts) % 500 == 0:
            caller.report(len(attempts), len(stored), "Recovering the attempts")
        seed = PUBLIC_SEED if commitment.public else guard.derived_seed(commitment, "draw")
        signature = published.signature(commitment) if seed and commitment.anchor else None
        drawable = not isinstance(commitment.spec_or_refusal, EntropyError)
        if seed and drawable and (signature or not commitment.anchor):
            attempts.append(revealing.finish(services, commitment, seed, Additions(beacon_signature=signature), caller))
        else:
            attempts.append(commitment)

    answer = Answer(History(tuple(attempts)), (f"This history may be incomplete. {problem}",) if problem else ())
    try:
        with services.store.opened() as ledger:
            for attempt in attempts:
                if isinstance(attempt, Receipt):
                    note_once(ledger, Note.of(attempt.reveal))
    except EntropyError as error:
        return answer.telling(f"These reveals were not noted in the log. {error}")
    return answer


def _within_limits(commitments: Iterable[Commitment], limits: Limits, is_page: bool) -> list[Commitment]:
    """A whole history that is past the limits is refused. A page ends before it is, and has at least one attempt."""
    taken: list[Commitment] = []
    values = words = size = 0
    for commitment in commitments:
        if not isinstance(spec := commitment.spec_or_refusal, EntropyError):
            values, words = values + spec.cost.values, words + spec.cost.words
            size += len(spec.canonical) + spec.worst_case
        try:
            limits.allow_values(values)
            limits.allow_words(words)
        except EntropyError:
            if not (is_page and taken):
                raise
            break
        if is_page and taken and (size > _PAGE_BYTES or len(taken) == _PAGE_ATTEMPTS):
            break
        taken.append(commitment)
    return taken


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
