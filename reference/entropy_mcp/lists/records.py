"""Records as people hand them over: in a file, or copied from a chat with whatever stood around them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from entropy_core.documents import codes
from entropy_core.errors import EntropyError

from .decoding import decode, read_bytes, read_json

_OBJECT_START = re.compile(r'\{\s*"')
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]|[^\S \t\r\n]', re.DOTALL)
_CODE = re.compile(r"entropy[1-9][a-z2-7]{20,}+(?:\s++(?!entropy[1-9])[a-z2-7]++)*+", re.IGNORECASE)
_BREAK_HINTS = dict.fromkeys(map(ord, "\u00ad\u200b\u2060"))  # chats put these in long words
_MAX_TRIES = 30


def tidy_hex(text: str) -> str:
    """An id, key or signature as it was pasted."""
    return text.strip().lower()


def tidy_id(text: str) -> str:
    """An id as it was pasted, or the code that stands for it."""
    found = _codes_in(text)
    return found[0] if len(found) == 1 else tidy_hex(text)


def read_argument(argument: str) -> Any:
    """The record that a word of a command holds or names: a code, a link, JSON, a file, or `-`."""
    if argument.lstrip().startswith("{") or re.match(r"\s*(https?|file)://", argument) or _is_code_word(argument):
        return find_record(argument)
    return find_record(decode(read_bytes(argument)))


def _is_code_word(argument: str) -> bool:
    """A file may well be called entropy1.json, but no file's name is like a code."""
    return bool(_CODE.search(argument) or re.fullmatch(r"\s*entropy1[a-z2-7]{8,}\s*", argument, re.IGNORECASE))


def find_record(text: str) -> Any:
    """The one JSON value or code in a text. Prose, labels and fences around it are passed over."""
    try:
        whole = read_json(text)
    except EntropyError as error:
        refusal = error
    else:
        return find_record(whole) if isinstance(whole, str) else whole

    objects, prose = _split_objects(text)
    values = [read_json(written) for written in objects]
    inside = [codes.tidy(str(value.get("code", ""))) for value in values]
    found = values + [code for code in _codes_in(prose) if code not in inside]
    if len(found) > 1:
        raise EntropyError("unreadable", "This text holds more than one record, code or JSON object. Keep only one.")
    if found:
        return found[0]
    if codes.is_code(text):
        return text
    if re.match(r"\s*(https?|file)://", text):
        raise EntropyError("unreadable", "This link has no code. Copy all of it, with the long part after the #.")
    raise refusal


def _split_objects(text: str) -> tuple[list[str], str]:
    """The first two JSON objects in a text, and the text around them."""
    objects: list[str] = []
    prose, position = "", 0
    while len(objects) < 2 and (start := _OBJECT_START.search(text, position)):
        prose += text[position : start.start()] + "."
        written, position = _object_at(text, start.start())
        objects.append(written)
    return objects, prose + text[position:]


def _object_at(text: str, start: int) -> tuple[str, int]:
    """The object that starts here, with plain spaces for any other kind outside its strings, and where it ends."""
    parts, copied, depth = [], start, 0
    for token in _TOKEN.finditer(text, start):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
        elif not token[0].startswith('"'):
            parts += [text[copied : token.start()], " "]
            copied = token.end()
        if depth == 0:
            return "".join([*parts, text[copied : token.end()]]), token.end()
    return "".join([*parts, text[copied:]]), len(text)


def _codes_in(text: str) -> list[str]:
    """The different codes in a text. A code and its link are one."""
    runs = islice(_CODE.finditer(text.translate(_BREAK_HINTS)), _MAX_TRIES)
    return list(dict.fromkeys(_code_in(run[0].lower().split()) for run in runs))


def _code_in(words: list[str]) -> str:
    """A code may be wrapped over lines, and plain words may follow it. Its checksum tells where it ends."""
    for end in [len(words), *islice(_likely_ends(words), _MAX_TRIES)]:
        if codes.is_whole(code := "".join(words[:end])):
            return code
    return "".join(words)


def _likely_ends(words: list[str]) -> Iterator[int]:
    """The lines of a wrapped code are of one length, but for the first and the last."""
    lengths = [0, *map(len, words)]
    for end in range(1, len(words)):
        if not lengths[end - 1] == lengths[end] == lengths[end + 1]:
            yield end
