"""Asking witnesses to cosign a checkpoint, by C2SP's tlog-witness."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from entropy_core.documents.checkpoints import Checkpoint, Line, NoteKey, read_lines, to_base64
from entropy_core.errors import EntropyError

from . import web

MAX_WITNESSES = 16
DEADLINE_SECONDS = 8.0
_BUSY_SECONDS = 0.5
_REFUSALS = {
    403: "it does not accept this issuer's key",
    404: "it does not know this issuer. Its operator needs the key that `entropy issuer` shows",
}

Prover = Callable[[int], list[bytes]]  # gives the consistency proof from an older size


class Ahead(NamedTuple):
    """The witness has seen a larger tree than the one offered."""

    size: int


class Forked(NamedTuple):
    """The witness has seen a tree that is not the start of the one offered."""

    size: int


Answer = list[Line] | Ahead | Forked | str  # its cosignatures, or why there are none


class Witness:
    def __init__(self, key: str, url: str) -> None:
        self.key, self.url = NoteKey.read(key), url.rstrip("/")
        self._known_size = 0  # a guess, which the witness corrects

    @classmethod
    def all_in(cls, setting: str | None) -> list[Self]:
        """From ENTROPY_WITNESSES."""
        pairs = [part.split() for part in (setting or "").split(",") if part.strip()]
        try:
            if len(pairs) <= MAX_WITNESSES and all(len(pair) == 2 and "://" in pair[1] for pair in pairs):
                return [cls(*pair) for pair in pairs]
            problem = f"It names at most {MAX_WITNESSES}."
        except EntropyError as error:
            problem = error.message
        raise EntropyError("invalid_setting", f'ENTROPY_WITNESSES must be like "VKEY URL, VKEY URL". {problem}')

    def cosign(self, checkpoint: Checkpoint, prove: Prover, deadline: float) -> Answer:
        """A fork stops the issuer, so it is believed only if the witness names its size, and then says it again."""
        suspected = None
        try:
            with web.open_client(DEADLINE_SECONDS) as client:
                while time.monotonic() < deadline:
                    old = min(self._known_size, checkpoint.size)
                    proof = "".join(f"{to_base64(node)}\n" for node in prove(old))
                    body = f"old {old}\n{proof}\n{checkpoint}".encode()
                    status, reply = web.exchange(client, f"{self.url}/add-checkpoint", deadline, body)
                    answer = self._read(status, reply, old, checkpoint)
                    if isinstance(answer, Forked) and answer != suspected:
                        suspected, self._known_size = answer, 0
                    elif answer is not None:
                        return answer
        except (web.WebError, EntropyError) as error:
            return str(error)
        return "it took too long, or stayed busy"

    def _read(self, status: int, reply: bytes, old: int, checkpoint: Checkpoint) -> Answer | None:
        """None means to ask again, from any size that the witness has named."""
        if status == 429:
            time.sleep(_BUSY_SECONDS)
            return None
        if status == 200:
            lines = self.key.lines_in(read_lines(reply.decode(errors="replace")))[:1]
            if self.key.cosigned_at(checkpoint.text, lines) is None:
                return "it gave no Ed25519 cosignature that holds under its key"
            self._known_size = checkpoint.size
            return lines
        is_a_page = reply.lstrip().startswith((b"<", b"{"))  # a proxy's, since witnesses answer in plain text
        if status == 422 and old > 0 and not is_a_page:
            return Forked(old)
        if status == 409 and not reply.strip() and old == checkpoint.size > 0:  # one size with two roots
            return Forked(old)
        if status != 409 or not reply.strip().isdigit() or len(reply) > 20:
            return _REFUSALS.get(status, f"it answered with status {status}")
        size = int(reply)
        if size > checkpoint.size:
            return Ahead(size)
        if size == old == checkpoint.size > 0:  # how tlog-witness 1.0.0 reports one size with two roots
            return Forked(size)
        if size == old:
            return "it refused the size that it named itself"
        self._known_size = size
        return None


def ask_all(witnesses: Sequence[Witness], checkpoint: Checkpoint, prove: Prover) -> Iterable[tuple[Witness, Answer]]:
    """All at once, so that a slow one delays no other and none can hold the call past the deadline."""
    deadline = time.monotonic() + DEADLINE_SECONDS
    answers: dict[Witness, Answer] = dict.fromkeys(witnesses, "it took too long")

    def ask(witness: Witness) -> None:
        answers[witness] = witness.cosign(checkpoint, prove, deadline)

    threads = [threading.Thread(target=ask, args=(witness,), daemon=True) for witness in witnesses]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return list(answers.items())
