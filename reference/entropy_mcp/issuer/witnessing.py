"""Having witnessed commitments cosigned, and gathering the proof (WIT-1, WIT-11)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from entropy_core.documents import merkle
from entropy_core.documents.beacon import Round, known_round
from entropy_core.documents.checkpoints import Checkpoint, NoteKey
from entropy_core.documents.commitment import Commitment
from entropy_core.documents.proof import MAX_LEAVES, Leaf
from entropy_core.errors import EntropyError, require, within
from entropy_core.times import write_time
from entropy_core.verify.assurance import MARGIN
from entropy_core.verify.proof import why_not_in_time

from ..common.answer import Answer
from .faults import Halt
from .services import Services
from .shared_work import SharedWork
from .witnesses import Ahead, Forked, Witness, ask_all

LEAD = MARGIN + 20_000  # a witnessed round is at least this far ahead, which leaves time to cosign
_RACES = 20  # how often to start again because another replica reached a witness first


class Cosigned(NamedTuple):
    """A checkpoint, and why each witness that is missing from it did not cosign."""

    checkpoint: Checkpoint
    problems: dict[Witness, str]


def _not_witnessed(problems: dict[Witness, str], lead: str, advice: str) -> EntropyError:
    told = " ".join(f"The witness {witness.key.name}: {problem}." for witness, problem in problems.items())
    return EntropyError("not_witnessed", f"{lead} {told} {advice}")


def _intact(note: str, issuer: str) -> Checkpoint | None:
    """A stored checkpoint, if the issuer's own signature on it still holds."""
    with suppress(EntropyError):
        checkpoint = Checkpoint.read(note)
        if NoteKey.of_issuer(issuer).signed(checkpoint.text, checkpoint.lines):
            return checkpoint
    return None


class Witnessing:
    """One issuer's dealings with its witnesses."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._guard = services.guard
        self._asking = SharedWork(self._ask_until_settled)

    def _witnesses(self) -> Sequence[Witness]:
        witnesses = self._services.witnesses()
        if not witnesses:
            raise EntropyError("invalid_setting", 'A witnessed draw needs ENTROPY_WITNESSES, as "VKEY URL".')
        return witnesses

    def check_before_logging(self) -> None:
        """Have the tree cosigned as it stands. That shows that each witness answers, knows us and has seen no more."""
        for witness in self._witnesses():
            is_another = witness.key.public.hex() != self._guard.key().public
            require(is_another, "witnessed", "An issuer's own key cannot be its witness.")
        checkpoint, problems = self._cosign_tree()
        within(checkpoint.size + 1, MAX_LEAVES, "The number of witnessed draws under this key")
        if problems:
            raise _not_witnessed(problems, "Nothing was committed.", "Try again when every witness answers.")

    def _cosign_tree(self) -> Cosigned:
        """One checkpoint serves every call that was waiting for it, so that none queues behind the others."""
        return self._asking.fresh_result()

    def _ask_until_settled(self) -> Cosigned:
        for _ in range(_RACES):
            cosigned, was_overtaken = self._try_once()
            if not was_overtaken:
                break
        return cosigned

    def _try_once(self) -> tuple[Cosigned, bool]:
        checkpoint = self._signed_checkpoint()

        def prove(old: int) -> list[bytes]:
            with self._services.store.opened() as ledger:
                return merkle.consistency_proof(ledger.node, old, checkpoint.size)

        lines, problems, was_overtaken = [], {}, False
        for witness, answer in ask_all(self._witnesses(), checkpoint, prove):
            if isinstance(answer, Ahead | Forked):
                self._halt_if_rolled_back(witness, answer)
                problems[witness], was_overtaken = "other replicas kept reaching it first", True
            elif isinstance(answer, str):
                problems[witness] = answer
            else:
                lines += answer
        return Cosigned(checkpoint.with_lines(*lines), problems), was_overtaken

    def _signed_checkpoint(self) -> Checkpoint:
        with self._services.store.opened(to_sign=True) as ledger:
            key, size = self._guard.signing_key(ledger).key, ledger.leaf_count()
            root = merkle.root_of(ledger.node, size) if size else merkle.EMPTY_ROOT
        own = NoteKey.of_issuer(key.public)
        checkpoint = Checkpoint(own.name, size, root)
        return checkpoint.with_lines(own.sign(checkpoint.text, key.sign))

    def _halt_if_rolled_back(self, witness: Witness, answer: Ahead | Forked) -> None:
        with self._services.store.opened(to_sign=True) as ledger:
            if isinstance(answer, Ahead) and answer.size <= ledger.leaf_count():
                return  # another replica has added a leaf since
            seen = "a longer" if isinstance(answer, Ahead) else "a different"
            problem = f"the witness {witness.key.name} says that it has seen {seen} history, as after a rollback"
            ledger.halt(Halt("witness", problem))
            self._guard.check(ledger, self._services.signer.read())

    def _round_of(self, commitment: Commitment) -> Round:
        anchored = known_round(commitment.anchor, self._services.relay.chain())
        if anchored is None:
            raise EntropyError("invalid_setting", "This draw is on another chain. Set ENTROPY_BEACON_CHAIN as it was.")
        return anchored

    def _missing(self, checkpoint: Checkpoint, commitment: Commitment) -> dict[Witness, str]:
        anchored = self._round_of(commitment)
        reasons = {
            witness: why_not_in_time(witness.key, checkpoint, commitment.issuer, anchored)
            for witness in self._services.witnesses()
        }
        return {witness: f"it {reason}" for witness, reason in reasons.items() if reason}

    def _best_kept(self, commitment: Commitment) -> Cosigned | None:
        with self._services.store.opened() as ledger:
            kept = [_intact(note, commitment.issuer) for note in ledger.checkpoints(commitment.id)]
        judged = [Cosigned(checkpoint, self._missing(checkpoint, commitment)) for checkpoint in kept if checkpoint]
        return min(judged, key=lambda each: (len(each.problems), -len(each.checkpoint.lines)), default=None)

    def _damaged_place(self, commitment: Commitment) -> str | None:
        with self._services.store.opened() as ledger:
            are_intact = all(_intact(note, commitment.issuer) for note in ledger.checkpoints(commitment.id))
            return ledger.damaged_checkpoints() or (None if are_intact else f"{self._services.store}'s checkpoints")

    def _there_is_time(self, commitment: Commitment) -> bool:
        clock = self._services.clock
        return clock.now(clock.source()) + MARGIN < self._round_of(commitment).time

    def cosign(self, commitment: Commitment) -> None:
        """Return only once a checkpoint over this commitment is kept, with every witness's cosignature in time."""
        self._witnesses()
        best = self._best_kept(commitment)
        if best and not best.problems:
            return
        problems = best.problems if best else {}
        if self._there_is_time(commitment):
            checkpoint, refusals = self._cosign_tree()
            late = self._missing(checkpoint, commitment)
            if len(late) < len(self._witnesses()):
                with self._services.store.opened() as ledger:
                    ledger.keep_checkpoint(commitment.id, str(checkpoint))
            if not late:
                return
            problems = late | refusals
        advice = "It is now too near the round, so this draw can never be fair by every witness."
        if self._there_is_time(commitment):
            deadline = write_time(self._round_of(commitment).time - MARGIN)
            advice = f"To ask them again, call prove on its topic before {deadline}."
        raise _not_witnessed(problems, "This draw is NOT witnessed.", advice)

    def first_under(self, topic: str) -> Commitment | None:
        """The one commitment that can count for a topic."""
        with self._services.store.opened() as ledger:
            return next((commitment for commitment in ledger.under(topic) if commitment.witnessed), None)

    def best_checkpoint(self, commitment: Commitment) -> Answer[tuple[Checkpoint, tuple[Leaf, ...]]]:
        """The best checkpoint that was kept, with its leaves. While there is time, a missing witness is asked again."""
        if self._services.witnesses() and self._there_is_time(commitment):
            self.cosign(commitment)
        best, notices = self._best_kept(commitment), []
        if (best is None or best.problems) and (damaged := self._damaged_place(commitment)):
            problem = (
                f"Some of {damaged} is damaged, and may have held this draw's cosignatures. Restore it from a backup."
            )
            if best is None:
                raise EntropyError("log_damaged", problem)
            notices.append(problem)
        if best is None:
            raise EntropyError("not_witnessed", "No witness cosigned this draw in time, so it has no proof.")
        for witness, problem in best.problems.items():
            notices.append(
                f"This proof is not fair for anyone who agreed on the witness {witness.key.name}: {problem}."
            )
        with self._services.store.opened() as ledger:
            return Answer((best.checkpoint, tuple(ledger.leaves(best.checkpoint.size))), tuple(notices))
