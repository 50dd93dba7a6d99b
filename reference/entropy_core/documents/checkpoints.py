"""Checkpoints and the keys that sign them, in the formats of C2SP (WIT-2 to WIT-4)."""

import base64
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..encoding import sha256
from ..english import quote
from ..errors import EntropyError
from .signatures import signature_holds

LOG_KEY = 0x01
WITNESS_KEY = 0x04
MAX_LINES = 100

_TEXT = re.compile(r"([^\x00-\x1f]+)\n(0|[1-9][0-9]{0,18})\n([^\n]{44})\n")
_LINE = re.compile(r"\u2014 ([^\x00-\x20+]+) ([^\n]+)")
_KEY = re.compile(r"([!-*,-~]+)\+([0-9a-f]{8})\+(.{44,})")

Sign = Callable[[bytes], bytes]


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str) -> bytes | None:
    """The bytes of a text that is exactly their base64."""
    try:
        data = base64.b64decode(text, validate=True)
    except ValueError:
        return None
    return data if to_base64(data) == text else None


def origin_of(issuer: str) -> str:
    """The name of an issuer's tree (WIT-1)."""
    return f"entropy/v1/{issuer}"


class Line(NamedTuple):
    """A signature line."""

    name: str
    key_id: bytes
    signature: bytes

    @classmethod
    def read(cls, text: str) -> Self:
        found = _LINE.fullmatch(text)
        data = from_base64(found[2]) if found else None
        if found is None or data is None or len(data) < 5:
            raise EntropyError("unreadable", "The checkpoint has a signature line that is not of C2SP's form.")
        return cls(found[1], data[:4], data[4:])

    def __str__(self) -> str:
        return f"\u2014 {self.name} {to_base64(self.key_id + self.signature)}\n"


def read_lines(text: str) -> list[Line]:
    if not text.endswith("\n") or text.count("\n") > MAX_LINES:
        raise EntropyError("unreadable", f"A checkpoint ends in 1 to {MAX_LINES} whole signature lines.")
    return [Line.read(line) for line in text[:-1].split("\n")]


class NoteKey(NamedTuple):
    """A named Ed25519 key. As text it is C2SP's verifier key."""

    name: str
    type: int
    public: bytes

    @classmethod
    def of_issuer(cls, issuer: str) -> Self:
        return cls(origin_of(issuer), LOG_KEY, bytes.fromhex(issuer))

    @classmethod
    def read(cls, text: str, key_type: int = WITNESS_KEY) -> Self:
        found = _KEY.fullmatch(text)
        data = from_base64(found[3]) if found else None
        if found and data and len(data) == 33:
            key = cls(found[1], data[0], data[1:])
            if key.type == key_type and key.id.hex() == found[2]:
                return key
        if data and data[0] not in (LOG_KEY, WITNESS_KEY):
            problem = (
                f"{quote(text)} is a key of type {data[0]}, which is not supported. Ask for one of type {key_type}"
            )
            raise EntropyError("invalid_argument", f"{problem}, which is Ed25519.", "witnesses")
        problem = (
            f"{quote(text)} is not a whole verifier key of type {key_type}, which looks like NAME+1a2b3c4d+BASE64."
        )
        raise EntropyError("invalid_argument", problem, "witnesses")

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + bytes([self.type]) + self.public)[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{to_base64(bytes([self.type]) + self.public)}"

    def lines_in(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if (line.name, line.key_id) == (self.name, self.id)]

    def signed(self, text: str, lines: Iterable[Line]) -> bool:
        """Whether this log's key has a line, and each of its lines holds."""
        own = self.lines_in(lines)
        return bool(own) and all(signature_holds(self.public, text.encode(), line.signature) for line in own)

    def cosigned_at(self, text: str, lines: Iterable[Line]) -> int | None:
        """The earliest time, in seconds, at which this witness cosigned. None if it did not, or a line is false."""
        times = []
        for line in self.lines_in(lines):
            time, signature = int.from_bytes(line.signature[:8]), line.signature[8:]
            if not is_real_time(time) or not signature_holds(self.public, _cosigned(text, time), signature):
                return None
            times.append(time)
        return min(times, default=None)

    def sign(self, text: str, sign: Sign) -> Line:
        return Line(self.name, self.id, sign(text.encode()))

    def cosign(self, text: str, time: int, sign: Sign) -> Line:
        return Line(self.name, self.id, time.to_bytes(8) + sign(_cosigned(text, time)))


def is_real_time(time: int) -> bool:
    """C2SP has another form of cosignature whose time is 0, which would be before every round (WIT-7)."""
    return 0 < time < 1 << 63


def _cosigned(text: str, time: int) -> bytes:
    return f"cosignature/v1\ntime {time}\n{text}".encode()


@dataclass(frozen=True)
class Checkpoint:
    """The size and the root of a tree, with signature lines that may or may not hold."""

    origin: str
    size: int
    root: bytes
    lines: tuple[Line, ...] = ()

    @classmethod
    def read(cls, note: str) -> Self:
        text, _, lines = note.partition("\n\n")
        found = _TEXT.fullmatch(text + "\n")
        root = from_base64(found[3]) if found else None
        if found is None or root is None or len(root) != 32:
            raise EntropyError("unreadable", "The checkpoint does not start with an origin, a size and a root.")
        return cls(found[1], int(found[2]), root, tuple(read_lines(lines)))

    @property
    def text(self) -> str:
        return f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n"

    def with_lines(self, *lines: Line) -> "Checkpoint":
        return Checkpoint(self.origin, self.size, self.root, self.lines + lines)

    def __str__(self) -> str:
        return f"{self.text}\n{''.join(map(str, self.lines))}"
