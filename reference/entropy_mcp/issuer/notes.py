"""The log's notes of reveals (LOG-5), and of the phrase that came first (ASK-2)."""

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note
from entropy_core.documents.receipt import Receipt
from entropy_core.errors import EntropyError
from entropy_core.stopping import check_for_stop
from entropy_core.times import write_time

from ..common.answer import Answer
from ..common.caller import Caller
from .guard import KeyGuard
from .revealing import guards
from .services import Services
from .stores.base import Ledger

_SECOND_PHRASE = (
    "This commitment was also revealed with another phrase, which gives another result. Only the phrase that "
    "the other party chose counts, and an audit of the log shows both."
)


def note_reveal(services: Services, receipt: Receipt, caller: Caller, is_new: bool) -> Answer[Receipt]:
    """Note a reveal in whichever log holds its commitment, unless the caller has gone and will not get it.

    `is_new` is whether this same call logged the commitment, which then need not be looked for.
    """
    check_for_stop()
    if not caller.may_use(receipt.commitment.topic_name):
        return Answer(receipt)
    note = Note.of(receipt.reveal)
    try:
        for guard in guards(services):
            if note.challenge is None:
                with guard.store.opened() as ledger:
                    if is_new:
                        ledger.append(note)
                    if is_new or note_once(ledger, note):
                        break
            elif guard.holds(receipt.id):
                phrases = _note_phrase(guard, note)
                return Answer(receipt, (_SECOND_PHRASE,) if len(phrases) > 1 else (), first_challenge=phrases[0])
    except EntropyError as error:  # a receipt stands without its note, and must not be lost for it
        return Answer(receipt, (f"This reveal was not noted in the log. {error}",))
    return Answer(receipt)


def note_once(ledger: Ledger, note: Note) -> bool:
    """Add a note with no phrase, unless it is there. Gives whether the log holds its commitment."""
    if not ledger.holds(note.commitment_id):
        return False
    if not ledger.notes(note.commitment_id):
        ledger.append(note)
    return True


def _note_phrase(guard: KeyGuard, note: Note) -> list[str | None]:
    """Gives all of the commitment's phrases. Of two that come at once only one may be first, so this takes the lock."""
    with guard.store.opened(to_sign=True) as ledger:
        phrases = [each.challenge for each in _phrase_notes(guard, ledger, note.commitment_id)]
        if note.challenge in phrases:
            return phrases
        _append_phrase(guard, ledger, note)
        return [*phrases, note.challenge]


def first_phrase(services: Services, guard: KeyGuard, commitment: Commitment, offered: str | None) -> Note | None:
    """The note that decides an asked draw. If it has none yet, the phrase that is offered is first stored durably."""
    source = services.clock.source() if offered else None
    with guard.store.opened(to_sign=offered is not None) as ledger:
        if noted := _phrase_notes(guard, ledger, commitment.id):
            return noted[0]
        if offered is None:
            return None
        guard.check(ledger, guard.signer.read())  # a log that was rolled back may have lost an earlier phrase
        note = Note(commitment.id, max(write_time(services.clock.now(source)), commitment.committed_at), offered)
        _append_phrase(guard, ledger, note)
        return note


def _phrase_notes(guard: KeyGuard, ledger: Ledger, commitment_id: str) -> list[Note]:
    guard.require_phrases(ledger, guard.signer.read())
    return [note for note in ledger.notes(commitment_id) if note.challenge is not None]


def _append_phrase(guard: KeyGuard, ledger: Ledger, note: Note) -> None:
    ledger.append(note)
    if digest := ledger.phrases_digest():
        guard.signer.record_phrases(digest)
