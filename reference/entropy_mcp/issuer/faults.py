"""The errors of a log that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from entropy_core.errors import EntropyError


class DamagedError(EntropyError):
    """The log and its key do not fit together. `check` names the fault as an audit does."""

    def __init__(self, place: object, problem: str, check: str) -> None:
        afresh = "and a new database" if "://" in str(place) else "with `entropy issuer --new`"
        super().__init__(
            "log_damaged",
            f"The log at {place} cannot take new commitments: {problem}. Going on could repeat a sequence or "
            "attempt number. Restore what is missing or damaged from an up-to-date backup, or start afresh under a "
            f"new key {afresh}. `random` and `verify` still work.",
        )
        self.args = (str(place), problem, check)
        self.problem = problem
        self.check = check


class WrongKeyError(DamagedError):
    """The key is missing, or is not this store's."""


@contextmanager
def using_files(place: object) -> Iterator[None]:
    """Report a failing disk as `log_unavailable`."""
    try:
        yield
    except OSError as error:
        message = f"The log at {place} cannot be used ({error.strerror or error})."
        advice = "Fix that, or point ENTROPY_COMMITMENT_LOG at a file in a folder that can be written."
        raise EntropyError("log_unavailable", f"{message} {advice}") from None
