"""The error of a draw that was logged and then could not be finished."""

from typing import Any

from entropy_core.errors import EntropyError

_ADVICE = " The commitment is logged: keep its seed and finish it with reveal. Do not draw again."


class UnfinishedError(EntropyError):
    """A failure after a commitment was logged. `held` has that `commitment` and its `seed`, to finish it with."""

    def __init__(self, cause: BaseException, held: dict[str, Any]) -> None:
        if isinstance(cause, OSError):
            cause = EntropyError("internal", f"The result could not be written: {cause.strerror}.")
        elif not isinstance(cause, EntropyError):
            code = "interrupted" if isinstance(cause, KeyboardInterrupt) else "internal"
            cause = EntropyError(code, f"Stopped by {type(cause).__name__}.")
        super().__init__(cause.code, cause.message.removesuffix(_ADVICE) + _ADVICE, cause.parameter)
        self.args = (cause, held)  # so that it can be pickled, as a process pool does
        self.held: dict[str, Any] = held

    def __repr__(self) -> str:
        return f"UnfinishedError({self.code!r}, {self.message!r})"  # a traceback must not show the seed

    def as_json(self) -> dict[str, Any]:
        """The seed comes first, where a client that cuts a long result still shows it."""
        return {"seed": self.held["seed"], **super().as_json(), **self.held}
