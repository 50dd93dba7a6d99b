"""The errors of a log that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from entropy_core.errors import EntropyError

_RESUME = "run `entropy issuer --resume ID`, with the id of the last commitment that you know of from outside the log"


class DamagedError(EntropyError):
    """The log and its key do not fit together. `check` names the fault as an audit does."""

    remedy = "Restore what is missing or damaged from an up-to-date backup."

    def __init__(self, place: object, problem: str, check: str) -> None:
        afresh = "and a new database" if "://" in str(place) else "with `entropy issuer --new`"
        super().__init__(
            "log_damaged",
            f"The log at {place} cannot take new commitments: {problem}. Going on could repeat a sequence or "
            f"attempt number. {self.remedy} Otherwise start afresh, under a new key {afresh}. "
            "`random` and `verify` still work.",
        )
        self.args = (str(place), problem, check)
        self.problem = problem
        self.check = check


class MovedError(DamagedError):
    """The database is not where it was, so it may be an older copy."""

    remedy = f"If it lost nothing, {_RESUME}."


class WitnessHaltError(DamagedError):
    """A witness says that it has seen more than the log holds."""

    remedy = f"If you are sure that the witness is wrong, remove it from ENTROPY_WITNESSES, and {_RESUME}."


class WrongKeyError(DamagedError):
    """The key is missing, or is not this store's."""


class Halt(NamedTuple):
    """Why a store signs nothing more. `cause` decides whether it may resume, and `problem` is only shown."""

    cause: Literal["witness", "rollback"]
    problem: str

    def error(self, place: object) -> DamagedError:
        return (WitnessHaltError if self.cause == "witness" else DamagedError)(place, self.problem, "last_id")


@contextmanager
def using_files(place: object, what: str = "log", setting: str = "ENTROPY_COMMITMENT_LOG") -> Iterator[None]:
    """Report a failing disk as `log_unavailable`."""
    try:
        yield
    except OSError as error:
        message = f"The {what} at {place} cannot be used ({error.strerror or error})."
        advice = f"Fix that, or point {setting} at a file in a folder that can be written."
        raise EntropyError("log_unavailable", f"{message} {advice}") from None
