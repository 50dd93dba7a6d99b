"""Who is asking, and within what limits. What a call finds is returned."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from entropy_core.draws.limits import Budget, Cost
from entropy_core.draws.spec import DrawSpec
from entropy_core.errors import EntropyError

from .pending import Pending


class Step(NamedTuple):
    """How far some long work has come. For a wait, both amounts are in seconds."""

    done: float
    expected: float
    work: str
    is_wait: bool = False


Progress = Callable[[Step], None]


def ignore(_: object) -> None:
    """The callback of a caller that does not listen."""


@dataclass(frozen=True)
class Limits:
    """None is no limit."""

    values: int | None = None
    words: int | None = None
    result_chars: int | None = None
    # Advice is given for a draw of at most this many values, since a long list is slow to search.
    advice_values: int = 10_000
    # Whether to refuse a commitment that would not be the first attempt under its topic.
    first_attempt_only: bool = False

    def wants_advice(self, spec: DrawSpec) -> bool:
        return spec.cost.values <= self.advice_values

    def allow_values(self, count: int) -> None:
        if self.values is not None and count > self.values:
            message = f"This call has {count:,} values, and this server stops at {self.values:,}."
            advice = "The `entropy` command line, with a log of its own, takes up to 1,000,000."
            raise EntropyError("limit_exceeded", f"{message} {advice}")

    def allow_words(self, count: int) -> None:
        if self.words is not None and count > self.words:
            message = f"This call needs about {count:,} random words, and this server stops at {self.words:,}."
            raise EntropyError("limit_exceeded", f"{message} Draw less, or use the `entropy` command line.")

    def fits(self, chars: int) -> bool:
        """Whether a result of this length would reach the caller whole."""
        return self.result_chars is None or chars <= self.result_chars

    def allow_result(self, chars: int, advice: str) -> None:
        if not self.fits(chars):
            raise EntropyError(
                "limit_exceeded",
                f"The result could reach {chars:,} characters, and clients cut long results, so this server stops at "
                f"{self.result_chars:,}. {advice} ENTROPY_MAX_RESULT_CHARS raises the limit.",
            )


@dataclass(frozen=True, kw_only=True)
class Caller(Budget):
    """The default is a program with no limits. The callbacks are for what cannot wait until the call returns."""

    # It keeps this caller's request ids apart from another's.
    name: str = ""
    # The prefixes of the topics that it may use and see, or None for all.
    topics: tuple[str, ...] | None = None
    limits: Limits = field(default_factory=Limits)
    on_progress: Progress = ignore
    # It is called with a draw's cost, once that is allowed. It may block, to share the processor.
    on_cost: Callable[[Cost], None] = ignore
    # It is called as soon as a commitment is stored, so that no later failure can lose its seed.
    on_logged: Callable[[Pending], None] = ignore

    def may_use(self, topic: str | None) -> bool:
        """A caller that is bound to topics cannot see a commitment that has none."""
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
        self.on_progress(Step(done, expected, work))

    def allow(self, cost: Cost) -> None:
        self.limits.allow_values(cost.values)
        self.limits.allow_words(cost.words)
        self.on_cost(cost)
