"""Encoding: reading JSON, its canonical form, and tagged hashes."""

import hashlib
import json
import math
from array import array
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate
from typing import Any

import rfc8785

from . import fastpaths
from .english import quote
from .errors import EntropyError, within

Object = dict[str, Any]

MAX_SAFE = (1 << 53) - 1
MAX_TEXT_BYTES = 256 << 20
MAX_TEXT_VALUES = 10_000_000
MAX_TEXT_DEPTH = 64

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_STEP = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_SCAN_BYTES = 1 << 20  # bounds the memory that splitting a hostile text can take


def measure(data: bytes) -> tuple[int, int]:
    """The values and the depth of a JSON text, without parsing it (ENC-1)."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"") if b"\\" in data else data
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    values, depth, deepest, in_string = 1, 0, 0, 0
    for start in range(0, len(marks), _SCAN_BYTES):
        parts = marks[start : start + _SCAN_BYTES].split(b'"')
        outside = b"".join(parts[in_string::2])
        in_string ^= (len(parts) - 1) & 1
        values += len(outside.translate(None, b"]}"))
        depths = list(accumulate(array("b", outside.translate(_DEPTH_STEP, b",")), initial=depth))
        depth, deepest = depths[-1], max(deepest, max(depths))
    return values, deepest


def parse(data: bytes) -> Any:
    """A JSON text as a normalised value (ENC-1 to ENC-5)."""
    within(len(data), MAX_TEXT_BYTES, "The size of the JSON text in bytes")
    values, depth = measure(data)
    within(values, MAX_TEXT_VALUES, "The number of JSON values")
    within(depth, MAX_TEXT_DEPTH, "The depth of JSON nesting")
    try:
        value = json.loads(data.decode(), object_pairs_hook=unique_keys)
    except ValueError as error:
        raise EntropyError("invalid_json", f"This is not JSON ({error}).") from None
    return normalise(value)


def read_value(given: Any) -> Any:
    """A normalised value, from a JSON text in bytes or from a value that is already parsed."""
    return parse(given) if isinstance(given, bytes) else normalise(given)


def compact(value: Any) -> str:
    """JSON with no spaces, and with keys in the order that they have."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def unique_keys(pairs: list[tuple[str, Any]]) -> Object:
    members = dict(pairs)
    if len(members) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise EntropyError("invalid_json", f"The key {quote(key)} appears twice in one object.")
    return members


def normalise(value: Any, depth: int = 1) -> Any:
    """A copy of a value that obeys ENC-3 to ENC-5. In it, safe integers are int and all other numbers float.

    A tuple, a range and an array of NumPy's count as lists.
    """
    if isinstance(value, str):
        return _text(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return _number(value)
    within(depth, MAX_TEXT_DEPTH, "The depth of JSON nesting")
    if isinstance(value, list | tuple | range):
        if isinstance(value, range) and value[MAX_TEXT_VALUES:]:
            raise EntropyError("limit_exceeded", f"The range has more than {MAX_TEXT_VALUES:,} numbers.")
        return fastpaths.copy_of_texts(value) or [normalise(item, depth + 1) for item in value]
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise EntropyError("invalid_json", "The keys of a JSON object are strings. Convert them with str().")
        return {_text(key): normalise(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "tolist") and type(plain := value.tolist()) is not type(value):
        return normalise(plain, depth)
    advice = "Pass a list, in a fixed order" if isinstance(value, Iterable) else "Pass a string or a number"
    raise EntropyError("invalid_json", f"A value of type {type(value).__name__} is not JSON. {advice}.")


def copied(value: Any) -> Any:
    """A copy of a JSON value that shares no list or object with it."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    return list(map(copied, value)) if isinstance(value, list) else value


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise EntropyError("invalid_json", "A string holds a lone surrogate, which is not Unicode text.") from None
    return str.__str__(text)  # the plain text of a subclass, such as NumPy's


def _number(number: int | float) -> int | float:
    if abs(number) <= MAX_SAFE:
        return int(number) if number == int(number) else float(number)
    nearest = float(Decimal(number))  # unlike float(), this rounds a huge integer to infinity
    if not math.isfinite(nearest):
        raise EntropyError("invalid_json", "A number is NaN, infinite or too large. Send a long id as a string.")
    if isinstance(number, int) and Decimal(repr(nearest)) != number:
        raise EntropyError("invalid_json", f"JSON would round the integer {quote(number)}. Send it as a string.")
    return nearest


def canonical(value: Any) -> bytes:
    """The RFC 8785 form of a normalised value (ENC-6)."""
    return fastpaths.canonical_by_json(value) or rfc8785.dumps(value)


def equal(a: Any, b: Any) -> bool:
    """Whether two values are equal (ENC-6). Python's == would take true for 1."""
    return canonical(a) == canonical(b)


def identity(value: Any) -> str | bytes:
    """A key for sets and dicts that is the same exactly for equal values."""
    return value if isinstance(value, str) else canonical(value)


def key_order(keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=lambda key: key.encode("utf-16-be"))


def without(record: Object, *names: str) -> Object:
    return {name: value for name, value in record.items() if name not in names}


def tag(name: str) -> bytes:
    """The prefix that keeps one use of a hash or signature apart from every other (ENC-7)."""
    return f"entropy/v1/{name}\0".encode()


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def tagged_hash(name: str, data: bytes) -> bytes:
    return sha256(tag(name) + data)
