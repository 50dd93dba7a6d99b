"""What an operator sees: metrics, one line for each request, and whether the issuer can sign."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import Metric

from entropy_core.errors import EntropyError

from ..server.visits import Account, Visit
from ..tools import Toolbox
from .request_log import log_line

_READY_SECONDS = 3


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        labels = "tool", "caller"
        self._calls = Counter("entropy_calls", "Tool calls.", labels, registry=registry)
        self._errors = Counter("entropy_errors", "Tool calls that were refused.", (*labels, "code"), registry=registry)
        self._seconds = Histogram("entropy_call_seconds", "How long tool calls took.", labels, registry=registry)
        self._requests = Counter("entropy_requests", "HTTP requests.", ("caller", "status"), registry=registry)

    def called(self, tool: str, caller: str, error: str | None, seconds: float) -> None:
        self._calls.labels(tool, caller).inc()
        self._seconds.labels(tool, caller).observe(seconds)
        if error:
            self._errors.labels(tool, caller, error).inc()

    def answered(self, visit: Visit) -> None:
        self._requests.labels(visit.caller or "", str(visit.status)).inc()

    def text(self, account: Account) -> bytes:
        """A caller that is bound to topics sees only its own metrics."""
        if account.topics is None:
            return generate_latest(self._registry)
        return generate_latest(_OneCallers(self._registry, account.name))


class _OneCallers:
    def __init__(self, registry: CollectorRegistry, name: str) -> None:
        self._registry, self._name = registry, name

    def collect(self) -> list[Metric]:
        metrics = list(self._registry.collect())
        for metric in metrics:
            metric.samples = [sample for sample in metric.samples if sample.labels.get("caller") == self._name]
        return metrics


class Readiness:
    """Anyone may ask, so one check at a time serves all who are waiting, on a thread of its own."""

    def __init__(self, tools: Toolbox) -> None:
        self._tools = tools
        self._thread = ThreadPoolExecutor(1)
        self._running: Future[str | None] | None = None

    def _check(self) -> str | None:
        try:
            self._tools.backend.administration().check()
        except EntropyError as error:
            log_line(event="not_ready", error=error.code, message=error.message)
            return error.code
        return None

    async def problem(self) -> str | None:
        """The code of the error that a draw would get, or None."""
        if self._running is None or self._running.done():
            self._running = self._thread.submit(self._check)
        try:
            return await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(self._running)), _READY_SECONDS)
        except TimeoutError:
            return "log_unavailable"
