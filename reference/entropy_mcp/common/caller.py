"""What a front end tells the tools and the issuer about whoever is asking."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from entropy_core.documents.document import Document
from entropy_core.draws.limits import Budget, Cost
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError
from entropy_core.verify.verdicts import Report

from .errors import UnfinishedError

# In a request's `_meta` it says that the caller is a program. In a result's, it has what the result itself cannot.
PROGRAM = "entropy/program"


class Step(NamedTuple):
    """How far some long work has come. For a wait, both amounts are in seconds."""

    done: float
    expected: float
    work: str
    is_wait: bool = False


Progress = Callable[[Step], None]


def _ignore(*_: object) -> None:
    """A callback for a caller that does not listen."""


@dataclass
class Caller(Budget):
    """One call's limits and callbacks, and what it has to tell its caller. The default is a program with no limits."""

    progress: Progress = _ignore
    max_values: int | None = None
    max_result_chars: int | None = None
    max_words: int | None = None
    # The name that keeps this caller's request ids apart from another's.
    name: str = ""
    # The prefixes of the topics that it may use and see, or None for no bounds.
    topics: tuple[str, ...] | None = None
    # Called wherever work can stop with nothing lost. It raises if the caller has gone.
    proceed: Callable[[], None] = _ignore
    # Hears each notice as it comes.
    on_notice: Callable[[str], None] = _ignore
    # The most values for which it is told that a request may not be what was meant. A long list is slow to search.
    advice_up_to: int = 10_000
    # Whether the result will have a code in place of its records.
    brief: bool = False
    # Whether the result will have only the outcome.
    quiet: bool = False
    # Whether a card may show the result, and so needs `rivals`.
    has_card: bool = False
    # Whether it wants no commitment that would not be the first attempt under its topic.
    first_only: bool = False
    # Hears what a draw will take, once that is allowed. It may wait, to share a processor.
    on_cost: Callable[[Cost], None] = _ignore

    notices: list[str] = field(default_factory=list, init=False)
    # The `seed` and its `commitment`, from the moment that the commitment is logged.
    logged: Object = field(default_factory=dict, init=False, repr=False)
    # Whether that commitment was made by an earlier call with the same request id.
    is_repeat: bool = field(default=False, init=False)
    # After a reveal with a phrase: the first phrase that the log has noted for it, and other draws like it.
    first_challenge: str | None = field(default=None, init=False)
    rivals: Object | None = field(default=None, init=False)
    # The document that a tool made, or its report on one that it checked.
    subject: Document[Any] | Report[Any] | None = field(default=None, init=False, repr=False)

    @classmethod
    def program(cls) -> Self:
        """A program that gets documents, which cannot hold notices. Those that matter go to `logging`."""
        return cls(on_notice=logging.getLogger("entropy").warning, advice_up_to=0)

    def notify(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)
            self.on_notice(text)

    @contextmanager
    def keeping_seed(self) -> Iterator[None]:
        """Once a commitment is logged, any failure inside becomes an UnfinishedError, which hands over the seed."""
        try:
            yield
        except (Exception, KeyboardInterrupt) as cause:
            if not self.logged or isinstance(cause, UnfinishedError):
                raise
            raise UnfinishedError(cause, self.logged) from cause

    def may_use(self, topic: str | None) -> bool:
        """Only a caller with no bounds has anything to do with commitments that have no topic."""
        return self.topics is None or (topic is not None and topic.startswith(self.topics))

    def require_topic(self, topic: str | None) -> None:
        if not self.may_use(topic):
            allowed = " or ".join(self.topics or [])
            raise EntropyError("forbidden", f"This caller must give a topic that starts with {allowed}.", "topic")

    def prefixes_within(self, wanted: str | None) -> tuple[str, ...] | None:
        """The prefixes of the topics that this caller may see and that start with `wanted`. None is everything."""
        if wanted is None:
            return self.topics
        if self.may_use(wanted):
            return (wanted,)
        return tuple(own for own in self.topics or [] if own.startswith(wanted))

    def report(self, done: float, expected: float, work: str) -> None:
        self.proceed()
        self.progress(Step(done, expected, work))

    def advise(self, spec: DrawSpec, advice: Iterable[str]) -> None:
        """Advice that is not wanted is not even worked out, if it comes from a generator."""
        if spec.cost.values <= self.advice_up_to:
            for text in advice:
                self.notify(text)

    def allow_values(self, count: int) -> None:
        if self.max_values is not None and count > self.max_values:
            message = f"This call has {count:,} values, and this server stops at {self.max_values:,}."
            advice = "The `entropy` command line, with a log of its own, takes up to 1,000,000."
            raise EntropyError("limit_exceeded", f"{message} {advice}")

    def allow(self, cost: Cost) -> None:
        self.allow_values(cost.values)
        if self.max_words is not None and cost.words > self.max_words:
            message = f"This call needs about {cost.words:,} random words, and this server stops at {self.max_words:,}."
            raise EntropyError("limit_exceeded", f"{message} Draw less, or use the `entropy` command line.")
        self.on_cost(cost)

    def takes(self, chars: int) -> bool:
        """Whether a result of this length would reach the caller whole."""
        return self.max_result_chars is None or chars <= self.max_result_chars

    def allow_result(self, chars: int, advice: str) -> None:
        if not self.takes(chars):
            raise EntropyError(
                "limit_exceeded",
                f"The result could reach {chars:,} characters, and clients cut long results, so this server stops at "
                f"{self.max_result_chars:,}. {advice} ENTROPY_MAX_RESULT_CHARS raises the limit.",
            )
