"""Refusing a raw message that the SDK would drop in silence, misread or choke on."""

import json
import re
from contextlib import suppress

from mcp import types

from entropy_core.encoding import MAX_TEXT_DEPTH, Object, compact, measure, unique_keys
from entropy_core.errors import EntropyError, within

from .batches import MAX_BATCH

MAX_MESSAGE_BYTES = 4 << 20
EDGE_BYTES = 256

_ID = rb'"id"\s*:\s*(-?[0-9]{1,18}|"[\w.:/ -]{0,100}")\s*'
_LABEL = rb'"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*'
_ID_FIRST = re.compile(rb"\s*\{\s*(?:" + _LABEL + rb",\s*)*" + _ID + rb",")
_ID_LAST = re.compile(rb"[}\"]\s*,\s*" + _ID + rb"(?:,\s*" + _LABEL + rb")*\}\s*\Z")


class RefusedError(Exception):
    """A message that may not go on. `reply` is the error that answers it."""

    def __init__(self, reply: types.JSONRPCError) -> None:
        self.reply = reply


def read_message(message: bytes) -> Object | list[Object]:
    """A message, or a batch of them. Faults in numbers are left to the tools."""
    try:
        within(len(message), MAX_MESSAGE_BYTES, "A large draw needs the `entropy` command line. This message's size")
        within(measure(message)[1], MAX_TEXT_DEPTH, "The depth of JSON nesting")
        parsed: Object | list[Object] = json.loads(message.decode(), object_pairs_hook=unique_keys)
        compact(parsed).encode()  # finds a lone surrogate
    except EntropyError as error:
        raise _refusal(message, types.INVALID_REQUEST, error.message) from None
    except UnicodeError:
        raise _refusal(message, types.PARSE_ERROR, "The message is not UTF-8, or holds a lone surrogate.") from None
    except ValueError as error:
        raise _refusal(message, types.PARSE_ERROR, f"The message is not JSON ({error}).") from None
    messages = parsed if isinstance(parsed, list) else [parsed]
    if not 1 <= len(messages) <= MAX_BATCH:
        raise _refusal(message, types.INVALID_REQUEST, f"A batch has from 1 to {MAX_BATCH} messages.")
    if not all(isinstance(each, dict) and each.keys() & {"method", "result", "error"} for each in messages):
        raise _refusal(message, types.INVALID_REQUEST, "The message is not a JSON-RPC request, or a batch of them.")
    return parsed


def _refusal(message: bytes, code: int, text: str) -> RefusedError:
    # A client waits until it sees its id. Clients write it before or after `params`, so it is near one end.
    request_id = None
    if found := _ID_FIRST.match(message[:EDGE_BYTES]) or _ID_LAST.search(message[-EDGE_BYTES:]):
        with suppress(ValueError):
            request_id = json.loads(found[1])
    return RefusedError(
        types.JSONRPCError(jsonrpc="2.0", id=request_id, error=types.ErrorData(code=code, message=text))
    )
