"""What the HTTP server knows of a request. Over stdio there is none."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mcp.server import ServerRequestContext


class Account(NamedTuple):
    """`topics` is prefixes, or None for no bounds. `rate` is calls a minute, or None for no limit."""

    name: str
    topics: tuple[str, ...] | None = None
    rate: int | None = None


UNBOUNDED = Account("")  # the user on stdio, the holder of ENTROPY_TOKEN, or anyone at a server that has no tokens


@dataclass
class Visit:
    """One HTTP request, as its line in the log will have it. Each text is from a fixed list, or the operator's."""

    account: Account | None = None
    tool: str | None = None
    operation: str | None = None
    error: str | None = None
    status: int | None = None
    started: float = field(default_factory=time.perf_counter)

    @property
    def caller(self) -> str | None:
        return None if self.account is None else self.account.name or "-"


def visit_of(context: ServerRequestContext[Any]) -> Visit | None:
    return context.request.scope["entropy.visit"] if context.request else None


def account_of(context: ServerRequestContext[Any]) -> Account:
    visit = visit_of(context)
    return visit.account if visit and visit.account else UNBOUNDED
