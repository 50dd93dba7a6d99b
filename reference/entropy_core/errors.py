"""The errors that Entropy reports (ENC-10)."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any


class EntropyError(Exception):
    """A refusal, worded so that the caller can fix the call."""

    held: Mapping[str, Any] = MappingProxyType({})  # a logged draw's commitment and seed, if one was left unfinished

    def __init__(self, code: str, message: str, parameter: str | None = None) -> None:
        super().__init__(code, message, parameter)
        self.code = code
        self.message = message
        self.parameter = parameter

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, "parameter": self.parameter}}


def invalid(parameter: str | None, message: str) -> EntropyError:
    return EntropyError("invalid_argument", message, parameter)


def unsupported(problem: str, parameter: str | None = None) -> EntropyError:
    return EntropyError(
        "unsupported", f"{problem} Upgrade Entropy to check it; this says nothing against it.", parameter
    )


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


@contextmanager
def inside(lead: str, path: str) -> Iterator[None]:
    """Say which part of a request an error is about. It keeps its code."""
    try:
        yield
    except EntropyError as error:
        parameter = f"{path}.{error.parameter}" if error.parameter else path
        raise EntropyError(error.code, f"{lead}: {error.message}", parameter) from None
