"""JSON-RPC batches, which protocol 2025-03-26 has and the SDK does not. Each is taken apart, and its replies joined."""

import json

from entropy_core.encoding import Object

MAX_BATCH = 100


def join(replies: list[bytes]) -> bytes:
    return b"[" + b",".join(reply.strip() for reply in replies) + b"]"


class Gatherer:
    """For a stream, where replies come one by one: holds those of each batch until it has them all."""

    def __init__(self) -> None:
        self._open: list[tuple[set[str | int], list[bytes]]] = []  # the ids still awaited, and the replies so far

    def expect(self, messages: list[Object]) -> None:
        if awaited := {each["id"] for each in messages if "method" in each and type(each.get("id")) in (str, int)}:
            self._open.append((awaited, []))

    def take(self, line: bytes) -> bytes | None:
        """What to write now, in place of this line."""
        if not self._open:
            return line
        parsed = json.loads(line)
        if "method" in parsed or not any(parsed.get("id") in awaited for awaited, _ in self._open):
            return line
        return self.settle(parsed["id"], line)

    def settle(self, request_id: object, reply: bytes | None = None) -> bytes | None:
        """Gives a batch's reply if this was its last request. A cancelled request has no reply of its own."""
        for batch in self._open:
            awaited, replies = batch
            if request_id in awaited:
                awaited.discard(request_id)
                replies += [reply] if reply else []
                if not awaited:
                    self._open.remove(batch)
                    return join(replies) + b"\n" if replies else None
                break
        return None
