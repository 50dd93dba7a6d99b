"""The Streamable HTTP transport, for an issuer that its agents cannot reach into."""

import ipaddress
import signal
import sys

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST
from sse_starlette.sse import AppStatus
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from entropy_core.errors import EntropyError

from ..tools import Toolbox
from .access import Accounts
from .endpoint import Endpoint
from .guards import Logged, OwnHostOnly, TokenOnly, bracketed
from .handlers import build_server
from .monitoring import Metrics, Readiness, log_line

_SHUTDOWN_SECONDS = 60  # longer than any beacon wait, so that a draw in flight delivers its seed
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


def serve(tools: Toolbox) -> None:
    settings = tools.settings
    host, port = settings.host, settings.port()
    accounts = Accounts(settings.token, settings.callers(), lambda text: log_line(event="bad_callers", message=text))
    if not accounts.guarded and not _is_loopback(host):
        message = f"Set ENTROPY_TOKEN or ENTROPY_CALLERS to serve on {host}, which is beyond loopback."
        raise EntropyError("invalid_setting", message)
    app = _build_app(tools, accounts)
    log_line(event="started", issuer=_own_key(tools), url=f"http://{bracketed(host)}:{port}/mcp")
    AppStatus.disable_automatic_graceful_drain()  # type: ignore[no-untyped-call]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # uvicorn drains, and then passes the signal on
    uvicorn.run(app, host=host, port=port, log_level="error", timeout_graceful_shutdown=_SHUTDOWN_SECONDS)


def _own_key(tools: Toolbox) -> str:
    """A replica with the wrong key does not start. One whose log is down or behind starts, and is not ready."""
    from ..issuer.faults import WrongKeyError

    try:
        tools.issuer.check()
    except WrongKeyError:
        raise
    except EntropyError as error:
        log_line(event="not_ready", error=error.code, message=error.message)
    return tools.issuer.key


def _build_app(tools: Toolbox, accounts: Accounts) -> ASGIApp:
    metrics, readiness, settings = Metrics(), Readiness(tools), tools.settings
    endpoint = Endpoint(build_server(tools, metrics.called))

    async def health(request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(request: Request) -> Response:
        problem = await readiness.problem()
        return (
            JSONResponse({"status": "not ready", "error": problem}, 503) if problem else JSONResponse({"status": "ok"})
        )

    async def issuer_key(request: Request) -> Response:
        try:
            state = await run_in_threadpool(tools.issuer.services.signer.read)  # it takes no lock, and makes no key
        except EntropyError:
            state = None
        if state is None:
            error = EntropyError("log_damaged", "The issuer's key file is missing or damaged. Tell its operator.")
            return JSONResponse(error.as_json(), 503, _ANY_ORIGIN)
        return JSONResponse({"issuer": state.key.public}, headers=_ANY_ORIGIN)

    async def show_metrics(request: Request) -> Response:
        return Response(metrics.text(request.scope["entropy.visit"].account), media_type=CONTENT_TYPE_LATEST)

    def private(app: ASGIApp) -> ASGIApp:
        return OwnHostOnly(TokenOnly(app, accounts), settings)

    public_key = OwnHostOnly(request_response(issuer_key), settings, any_origin=True)
    routes = [
        Route("/mcp", private(endpoint), methods=["POST"]),
        Route("/metrics", private(request_response(show_metrics)), methods=["GET"]),
        Route("/health", health),
        Route("/ready", ready),
        Route("/.well-known/entropy-issuer", public_key, methods=["GET"]),
    ]
    return Logged(Starlette(routes=routes, lifespan=endpoint.running), [route.path for route in routes], metrics)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
