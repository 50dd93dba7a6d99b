"""How much one call may ask of the server."""

from itertools import chain
from typing import Any

from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..common.caller import Limits

MAX_VALUES = 10_000
MAX_WORDS = 1_000_000  # of the stream: about a second's work
MAX_JSON_VALUES = 400_000
CPU_SECONDS = 30.0  # for a check, or for a draw until it is logged

# A remote client is a program, which keeps its result out of any model's context.
PROGRAM_LIMITS = Limits(values=10 * MAX_VALUES, words=10 * MAX_WORDS, result_chars=16 << 20)


def model_limits(result_chars: int) -> Limits:
    return Limits(values=MAX_VALUES, words=MAX_WORDS, result_chars=result_chars)


def file_limits(result_chars: int, is_saved: bool) -> Limits:
    """A call that uses the user's own folder may be as large as one on their command line."""
    return Limits(result_chars=None if is_saved else result_chars)


def refuse_bulk(arguments: Object) -> None:
    """Refuse a request with more JSON values than any that the server would draw from, before working on each."""
    level: list[Any] = [arguments]
    count = 0
    while level:
        containers = [value for value in level if isinstance(value, list | dict)]
        count += sum(map(len, containers))
        if count > MAX_JSON_VALUES:
            message = f"This call has over {MAX_JSON_VALUES:,} JSON values, and this server stops there."
            raise EntropyError("limit_exceeded", f"{message} Use the `entropy` command line.")
        level = list(chain.from_iterable(each.values() if isinstance(each, dict) else each for each in containers))
