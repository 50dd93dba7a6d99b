"""Times (ENC-8, ENC-9), held as whole milliseconds since 1970."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from .english import quote
from .errors import invalid

START_OF_TIME = -62_135_596_800_000  # the year 1
END_OF_TIME = 253_402_300_800_000  # the year 10000

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):\d\d)(?:(:\d\d)(?:\.(\d{1,9}))?)?(Z|[+-]\d\d:[0-5]\d)", re.ASCII
)


def read_time(text: str, parameter: str) -> int:
    if match := _TIME.fullmatch(text):
        minute, second, fraction, offset = match.groups("")
        with suppress(ValueError):
            whole = (datetime.fromisoformat(minute + second + offset) - _EPOCH) // _MILLISECOND
            return whole + (int(fraction.ljust(9, "0")) + 999_999) // 1_000_000
    message = f"{parameter} must be a real time with its offset, such as 2026-01-31T09:05+01:00, not {quote(text)}."
    raise invalid(parameter, message)


def write_time(milliseconds: int) -> str:
    return (_EPOCH + milliseconds * _MILLISECOND).isoformat(timespec="milliseconds").replace("+00:00", "Z")
