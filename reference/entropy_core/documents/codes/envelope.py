"""The word itself: its prefix, base32, checksum and deflated text (COD-1, and steps 1 to 5 of COD-2)."""

import base64
import re
import string
import zlib

from ...encoding import tagged_hash
from ...errors import EntropyError, unsupported, within

PREFIX = "entropy1"
MAX_CODE_BYTES = 8 << 20
MAX_TEXT_BYTES = 4 << 20

_TIDY = str.maketrans(string.ascii_uppercase, string.ascii_lowercase, " \t\r\n")
_RAW_DEFLATE = -15
_CHECKSUM_BYTES = 4
_LENGTH_BYTES = 4


def tidy(text: str) -> str:
    """A code as it was written, from one that was wrapped, put in capitals or made a link."""
    text = text.translate(_TIDY)
    if text.startswith(("http://", "https://", "file://")) and "#" in text:
        return text.partition("#")[2]
    return text


def is_code(text: str | bytes) -> bool:
    start = text.lstrip()[:1]
    if isinstance(start, bytes):
        start = start.decode("latin-1")
    if start.lower() not in ("e", "h", "f"):  # spares tidying a long JSON text
        return False
    return tidy(text if isinstance(text, str) else text.decode("latin-1")).startswith("entropy")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _checksum(payload: bytes) -> bytes:
    return tagged_hash("code", payload)[:_CHECKSUM_BYTES]


def _damaged() -> EntropyError:
    return EntropyError("unreadable", "This code was cut short or changed in copying. Ask for it again.")


def wrap(form: int, fields: bytes, text: bytes) -> str:
    within(len(text), MAX_TEXT_BYTES, "This draw is too large for a code. The size of its lists in bytes")
    deflated = zlib.compress(text, 9, _RAW_DEFLATE)
    payload = bytes([form]) + len(fields).to_bytes(_LENGTH_BYTES) + fields + deflated
    code = PREFIX + _base32(payload + _checksum(payload))
    within(len(code), MAX_CODE_BYTES, "The length of the code")
    return code


def unwrap(text: str) -> tuple[int, bytes]:
    """The form of a code, and the rest of its payload."""
    code = tidy(text)
    within(len(code), MAX_CODE_BYTES, "The length of the code")
    if re.match("entropy[2-9]", code):
        raise unsupported("This code is from a later version.")
    if not code.startswith(PREFIX):
        raise EntropyError("unreadable", f"This is not a code, which starts with {PREFIX}.")
    digits = code.removeprefix(PREFIX)
    try:
        data = base64.b32decode(digits + "=" * (-len(digits) % 8), casefold=True)
    except ValueError:
        raise _damaged() from None
    payload, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if len(payload) <= _LENGTH_BYTES or checksum != _checksum(payload) or _base32(data) != digits:
        raise _damaged()
    return payload[0], payload[1:]


def is_whole(text: str) -> bool:
    """Whether a text is a code whose checksum holds."""
    try:
        unwrap(text)
    except EntropyError:
        return False
    return True


def split(packed: bytes) -> tuple[bytes, bytes]:
    """The binary fields of a payload, and its text."""
    end = _LENGTH_BYTES + int.from_bytes(packed[:_LENGTH_BYTES])
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        text = inflater.decompress(packed[end:], MAX_TEXT_BYTES + 1)
    except zlib.error:
        text = b""
    if len(text) > MAX_TEXT_BYTES:
        raise EntropyError("limit_exceeded", "The text inside this code is over 4 MiB.")
    if not inflater.eof or inflater.unused_data:
        raise EntropyError("unreadable", "The text inside this code is not one whole deflate stream.")
    return packed[_LENGTH_BYTES:end], text
