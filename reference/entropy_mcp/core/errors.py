"""The errors that Entropy reports (ENC-10)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class EntropyError(Exception):
    """A refusal, worded so that the caller can fix the call."""

    def __init__(self, code: str, message: str, parameter: str | None = None) -> None:
        super().__init__(code, message, parameter)
        self.code = code
        self.message = message
        self.parameter = parameter
        self.held: dict[str, Any] = {}

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, Any]:
        """Any seed comes first, where a client that cuts a long result still shows it."""
        error = {"code": self.code, "message": self.message, "parameter": self.parameter}
        return {"seed": self.held["seed"], "error": error, **self.held} if self.held else {"error": error}


class UnfinishedError(EntropyError):
    """A failure after a commitment was logged. `held` has that `commitment` and its `seed`, to finish it with."""

    def __init__(self, cause: BaseException, held: dict[str, Any]) -> None:
        if isinstance(cause, OSError):
            cause = EntropyError("internal", f"The result could not be written: {cause.strerror}.")
        elif not isinstance(cause, EntropyError):
            code = "interrupted" if isinstance(cause, KeyboardInterrupt) else "internal"
            cause = EntropyError(code, f"Stopped by {type(cause).__name__}.")
        advice = "The commitment is logged: keep its seed and finish it with reveal. Do not draw again."
        super().__init__(cause.code, f"{cause.message} {advice}", cause.parameter)
        self.args = (cause, held)  # so that it can be pickled, as a process pool does
        self.held = held

    def __repr__(self) -> str:
        return f"UnfinishedError({self.code!r}, {self.message!r})"  # a traceback must not show the seed


def invalid(parameter: str | None, message: str) -> EntropyError:
    return EntropyError("invalid_argument", message, parameter)


def require(condition: object, parameter: str, message: str) -> None:
    if not condition:
        raise invalid(parameter, message)


def within(amount: int, limit: int, what: str, parameter: str | None = None) -> None:
    if amount > limit:
        raise EntropyError("limit_exceeded", f"{what} is {amount:,}; the limit is {limit:,}.", parameter)


@contextmanager
def reported_as(code: str, lead: str) -> Iterator[None]:
    """Give any error raised inside another code, and a first clause that says what was being read."""
    try:
        yield
    except EntropyError as error:
        raise EntropyError(code, f"{lead}: {error.message}", error.parameter) from None


def brief(value: object) -> str:
    """A caller's value, short and escaped, to quote in a message."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = repr(value[:70] if isinstance(value, str) else value)
    return text if len(text) <= 68 else text[:60] + "..."


def plural(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"1 {one}"
    return f"{count:,} {many or one + 's'}"
