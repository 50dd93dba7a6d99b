"""A store with its key. Nothing is signed unless the two still fit together (LOG-1)."""

from typing import Literal, NamedTuple

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.recovery import Request
from entropy_core.errors import EntropyError

from .faults import DamagedError, Halt, MovedError, WitnessHaltError, WrongKeyError
from .signer import Key, KeyState, Signer
from .stores.base import Ledger, Store


class KeyGuard(NamedTuple):
    store: Store
    signer: Signer

    def key(self) -> Key:
        """The key is made on first use. After that, reading it waits for no lock."""
        if state := self.signer.read():
            return state.key
        with self.store.opened(to_sign=True) as ledger:
            return (self.signer.read() or self._first_key(ledger)).key

    def _first_key(self, ledger: Ledger) -> KeyState:
        self.check(ledger, None)
        state = self.signer.create(ledger.identity())
        ledger.claim(state.key.public)
        return state

    def signing_key(self, ledger: Ledger) -> KeyState:
        """The key, if it may sign the ledger's next commitment. The ledger must be open `to_sign`."""
        state = self.signer.read() or self._first_key(ledger)
        try:
            self.check(ledger, state)
        except DamagedError as error:
            if error.check == "last_id" and ledger.identity() and not isinstance(error, MovedError):
                # This stops the replicas that have not signed since the backup was made.
                ledger.halt(Halt("rollback", error.problem))
            raise
        if ledger.owner() is None:
            ledger.claim(state.key.public)
        return state

    def check(self, ledger: Ledger, state: KeyState | None) -> None:
        """Raise the reason why no more may be signed, if there is one."""
        owner = ledger.owner()
        if state is None and owner:
            copy = ". Each replica needs a copy of it, in ENTROPY_KEY_FILE" if ledger.identity() else ""
            raise WrongKeyError(self.store, f"its key is gone{copy}", "key")
        if state and owner not in (None, state.key.public):
            raise WrongKeyError(self.store, "this is not the key that it belongs to", "issuer")
        if state and self.signer.lasting and state.store != ledger.identity():
            other = "a file log, which `entropy import` can move" if state.store is None else "another database"
            raise WrongKeyError(self.store, f"a key serves one store, and this one serves {other}", "key")
        if fault := ledger.fault():
            raise fault
        self._require_last(ledger, state)
        self.require_phrases(ledger, state)
        if moved := ledger.moved():
            raise MovedError(self.store, f"it is {moved}, as after a restore, a failover or an upgrade", "last_id")

    def _require_last(self, ledger: Ledger, state: KeyState | None) -> None:
        if state and state.last_id and not ledger.holds(state.last_id):
            problem = f"its key has signed commitment {state.sequence}, which the log no longer holds"
            raise DamagedError(self.store, problem, "last_id")

    def require_phrases(self, ledger: Ledger, state: KeyState | None) -> None:
        """Without the note of a draw's first phrase, a later phrase would count as its first."""
        if state and state.phrases and not ledger.has_had_phrases(state.phrases):
            raise DamagedError(self.store, "the note of a draw's phrase was deleted or altered", "note")

    def resume(self, last_id: str) -> None:
        """Go on after a move, or after a witness's halt, if the log has the last commitment known outside it."""
        with self.store.opened(to_sign=True) as ledger:
            problem = self.problem(ledger)
            if problem and not isinstance(problem, WitnessHaltError | MovedError):
                raise problem
            self._require_last(ledger, self.signer.read())
            if not ledger.holds(last_id):
                advice = "If that id is this key's, commitments were lost: restore them, or take a new key."
                raise EntropyError("not_found", f"The log does not have that commitment, so nothing changed. {advice}")
            ledger.resume()

    def problem(self, ledger: Ledger) -> EntropyError | None:
        """The error that a new commitment would get."""
        try:
            self.check(ledger, self.signer.read())
        except EntropyError as error:
            return error
        return None

    def holds(self, commitment_id: str) -> bool:
        with self.store.opened() as ledger:
            return ledger.holds(commitment_id)

    def requested(self, request: Request) -> tuple[Key, Commitment] | None:
        """The commitment that a request made, with the key that its seed comes from."""
        with self.store.opened() as ledger:
            state = self.signer.read()
            stored = ledger.requested(state.key.secret.request_uuid(request)) if state else None
        return (state.key, stored) if state and stored else None

    def derived_seed(self, stored: Commitment, operation: Literal["draw", "ask"]) -> bytes | None:
        """The seed of a `draw` under a topic, or of an asked draw, if the commitment is one (RCV-5, ASK-2).

        The commitment must come from this store, and never from a caller.
        """
        state = self.signer.read()
        seed = state.key.secret.seed(operation, stored.header()["nonce"], stored.topic_name, None) if state else None
        return seed if seed and stored.has_seed(seed) else None
