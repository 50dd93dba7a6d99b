"""`add-checkpoint`: cosign a tree only if the last one that was cosigned is its start."""

import re
import time
from collections.abc import Iterable
from typing import NamedTuple, Self

from entropy_core.documents.checkpoints import Checkpoint, NoteKey, from_base64
from entropy_core.documents.merkle import is_consistent
from entropy_core.errors import EntropyError

from .state import StateFolder

MAX_BODY_BYTES = 1 << 20
_REQUEST = re.compile(r"old (0|[1-9][0-9]{0,18})\n((?:[^\n]{44}\n){0,63})\n(.*)", re.DOTALL)


class Reply(NamedTuple):
    status: int
    body: str
    content_type: str = "text/plain; charset=utf-8"


class _Request(NamedTuple):
    old: int
    proof: list[bytes]
    checkpoint: Checkpoint

    @classmethod
    def read(cls, body: bytes) -> Self:
        """A request of the wrong form raises ValueError or EntropyError."""
        found = _REQUEST.fullmatch(body.decode())
        if found is None:
            raise ValueError
        proof = [from_base64(line) or b"" for line in found[2].split("\n")[:-1]]
        if any(len(node) != 32 for node in proof):
            raise ValueError
        return cls(int(found[1]), proof, Checkpoint.read(found[3]))


class Cosigner:
    def __init__(self, folder: StateFolder, issuers: Iterable[NoteKey]) -> None:
        self._folder = folder
        self._issuers = {key.name: key for key in issuers}

    def add_checkpoint(self, body: bytes) -> Reply:
        try:
            old, proof, checkpoint = _Request.read(body)
        except (ValueError, EntropyError):
            return Reply(400, "This is not an old size, a proof, an empty line and a checkpoint of three lines.\n")
        issuer = self._issuers.get(checkpoint.origin)
        if issuer is None:
            return Reply(404, "This witness does not serve that origin.\n")
        if not issuer.signed(checkpoint.text, checkpoint.lines):
            return Reply(403, "The checkpoint is not signed by that origin's key.\n")
        if old > checkpoint.size:
            return Reply(400, "The old size is above the checkpoint's.\n")
        with self._folder.held() as state:
            size, root = state.latest(checkpoint.origin)
            if old != size:
                return Reply(409, f"{size}\n", "text/x.tlog.size")
            if not is_consistent(size, root, checkpoint.size, checkpoint.root, proof):
                return Reply(422, "The last tree that this witness cosigned is not the start of that one.\n")
            # Stored before it answers, even if unchanged: an earlier call may have died before its flush.
            state.trees[checkpoint.origin] = checkpoint.size, checkpoint.root
            self._folder.save(state)
            return Reply(200, str(state.note_key.cosign(checkpoint.text, int(time.time()), state.key.sign)))
