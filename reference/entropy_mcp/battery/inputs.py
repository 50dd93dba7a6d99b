"""What kind of values a request holds."""

import base64
import re
from typing import Any

from entropy_core.encoding import MAX_SAFE, Object, canonical, normalise
from entropy_core.errors import invalid, require

BYTE_TYPES = ("hex", "base64", "bytes")
_ONE_A_CHARACTER = {
    "integers": r"([0-9]{20,}\s+)*[0-9]+",
    "labels": r"([A-Za-z]{20,}\s+)*[A-Za-z]+",
}  # it may be wrapped
_ONE_EACH = "If each digit is a value, set it to integers, and if each letter is, to labels."


def read_values(request: Object) -> tuple[list[Any], str]:
    """The values, as numbers or as labels, and their input type."""
    sequence, stated = request["sequence"], request.get("input_type")
    if (
        isinstance(sequence, str)
        and stated in _ONE_A_CHARACTER
        and re.fullmatch(_ONE_A_CHARACTER[stated], sequence.strip())
    ):
        sequence = [int(each) if stated == "integers" else each for each in sequence if not each.isspace()]
    if isinstance(sequence, str) and stated not in ("bits", *BYTE_TYPES):
        sequence = _as_list(sequence) or sequence
    if isinstance(sequence, str):
        return _read_string("".join(sequence.split()), stated)
    kinds = set(map(type, sequence))
    input_type = stated or _evident_type(kinds)
    if input_type == "labels" or (not stated and "expected" in request):
        return [value if isinstance(value, str) else canonical(value).decode() for value in sequence], "labels"
    require(input_type not in ("hex", "base64"), "sequence", f"For {input_type}, give the sequence as one string.")
    require(str not in kinds, "sequence", f"For {input_type}, every value must be a number, not a string.")
    whole = input_type == "floats" or float not in kinds
    require(whole, "sequence", f"For {input_type}, every value must be a whole number, at most {MAX_SAFE} in size.")
    if top := {"bits": 1, "bytes": 255}.get(input_type):
        require(all(0 <= value <= top for value in sequence), "sequence", f"{input_type} must lie from 0 to {top}.")
    return sequence, input_type


def _as_list(text: str) -> list[Any] | None:
    """The values of "H T T H", "HTTH" or "3, 1, 4". Groups of bits or of hex digits stay a string."""
    words = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if re.fullmatch("[HT]{2,}", text.strip()):
        return list(text.strip())
    if len(words) < 2 or not all(0 < len(word) <= 15 for word in words) or re.fullmatch(r"[01\s]*", text):
        return None
    if all(re.fullmatch(r"-?\d+(\.\d+)?", word, re.ASCII) for word in words):
        has_decimal_commas = re.search(r"\d,\d", text) and re.search(r"\d[\s;]+\d|; ", text)
        return None if has_decimal_commas else normalise([float(word) for word in words])
    is_hex = all(re.fullmatch("([0-9a-fA-F]{2})+", word) for word in words)
    return words if all(map(str.isalpha, words)) and not is_hex else None


def _evident_type(kinds: set[type]) -> str:
    if str in kinds:
        return "labels"
    return "floats" if float in kinds else "integers"


def _read_string(text: str, stated: str | None) -> tuple[list[int], str]:
    if stated in (None, "bits") and re.fullmatch("[01]*", text):
        return list(map(int, text)), "bits"
    require(stated != "bits", "sequence", "A string of bits may hold only 0, 1 and white space.")
    require(stated in (None, *BYTE_TYPES), "sequence", f"For {stated}, give the sequence as a list.")
    input_type = "base64" if stated == "base64" else "hex"
    if not stated:
        input_type = _evident_encoding(text)
    try:
        return list(bytes.fromhex(text) if input_type == "hex" else base64.b64decode(text, validate=True)), input_type
    except ValueError:
        message = f"The string is not whole bytes of {input_type}. For numbers or labels, give a list."
        raise invalid("sequence", message) from None


def _evident_encoding(text: str) -> str:
    """Decimal digits are valid hex and letters are valid base64, but as bytes they would fail for the wrong reason."""
    if re.fullmatch("[0-9a-fA-F]*", text):
        encoding, clear = "hex", not text.isdigit()
    else:
        encoding, clear = "base64", len(set(text)) > 10 and not text.isupper()
    require(
        clear,
        "input_type",
        f"This string has several readings. If it is {encoding}, set input_type to that. {_ONE_EACH}",
    )
    return encoding
