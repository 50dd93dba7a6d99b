"""The error of a draw that is logged, or may be, and could not be finished."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from entropy_core.errors import EntropyError
from entropy_core.stopping import StoppedError

from .caller import Caller
from .pending import Pending


def as_refusal(cause: BaseException) -> EntropyError:
    """Any failure as an error with a code. An unknown one is only named, since its message may quote a seed."""
    if isinstance(cause, EntropyError):
        return cause
    if isinstance(cause, StoppedError):
        return EntropyError(cause.code, str(cause))
    if isinstance(cause, OSError):
        return EntropyError("internal", f"The result could not be written: {cause.strerror}.")
    code = "interrupted" if isinstance(cause, KeyboardInterrupt) else "internal"
    return EntropyError(code, f"Stopped by {type(cause).__name__}.")


class UnfinishedError(EntropyError):
    """A failure after a commitment was logged, or after its request was sent to a remote issuer.

    `held` has what finishes the draw: its `commitment` and `seed`, or else the `request_id` to repeat the call with.
    """

    def __init__(self, cause: BaseException, held: dict[str, Any], is_secret: bool = True) -> None:
        self.refusal = as_refusal(cause)
        if "seed" in held:
            advice = "The commitment is logged: keep its seed and finish it with reveal."
        else:
            request_id = "that this error holds" if is_secret else repr(held["request_id"])
            advice = f"The issuer may have logged this draw. Repeat the same call with the request_id {request_id}."
        message = f"{self.refusal.message} {advice} Do not draw again."
        super().__init__(self.refusal.code, message, self.refusal.parameter)
        self.args = (self.refusal, held, is_secret)  # so that it can be pickled, as a process pool does
        self.held: dict[str, Any] = held

    def __repr__(self) -> str:
        return f"UnfinishedError({self.code!r}, {self.message!r})"  # a traceback must not show the seed

    def as_json(self) -> dict[str, Any]:
        """The secret comes first, where a client that cuts a long result still shows it."""
        secret = {name: self.held[name] for name in ("seed", "request_id") if name in self.held}
        return secret | super().as_json() | self.held


@contextmanager
def keeping_seed(caller: Caller) -> Iterator[Caller]:
    """Gives the caller to use. Once its commitment is logged, any failure inside becomes an UnfinishedError."""
    logged: list[Pending] = []

    def on_logged(pending: Pending) -> None:
        logged.append(pending)
        caller.on_logged(pending)

    try:
        yield replace(caller, on_logged=on_logged)
    except (Exception, KeyboardInterrupt) as cause:
        if not logged or isinstance(cause, UnfinishedError):
            raise
        raise UnfinishedError(cause, logged[-1].to_dict()) from cause
