"""The Streamable HTTP transport, for an issuer that its agents cannot reach into."""

import signal
import sys

import uvicorn
from mcp.server.auth.routes import build_resource_metadata_url, cors_middleware
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import AnyHttpUrl
from sse_starlette.sse import AppStatus
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from entropy_core.errors import EntropyError

from ..issuer.web import is_loopback
from ..server.handlers import build_server
from ..tools import Toolbox
from .access import Accounts
from .endpoint import Endpoint
from .guards import Logged, OwnHostOnly, TokenOnly, bracketed
from .monitoring import Metrics, Readiness
from .oauth import Provider
from .request_log import log_line

_SHUTDOWN_SECONDS = 60  # longer than any beacon wait, so that a draw in flight delivers its seed
# After each system call a thread waits this long for every thread that computes. Python's 5 ms add up to seconds.
_SWITCH_SECONDS = 0.0002
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


def serve(tools: Toolbox) -> None:
    settings = tools.settings
    host, port = settings.host, settings.port()
    if settings.issuer_url:
        raise EntropyError("invalid_setting", "--http serves an issuer of its own, so unset ENTROPY_ISSUER_URL.")
    provider = Provider(settings) if settings.oauth_issuer else None
    accounts = Accounts(
        settings.token, settings.callers(), lambda text: log_line(event="bad_callers", message=text), provider
    )
    if not accounts.guarded and not is_loopback(host):
        message = f"Set ENTROPY_TOKEN or ENTROPY_CALLERS to serve on {host}, which is beyond loopback."
        raise EntropyError("invalid_setting", message)
    app = _build_app(tools, accounts)
    log_line(event="started", issuer=_own_key(tools), url=f"http://{bracketed(host)}:{port}/mcp")
    AppStatus.disable_automatic_graceful_drain()  # type: ignore[no-untyped-call]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # uvicorn drains, and then passes the signal on
    sys.setswitchinterval(_SWITCH_SECONDS)
    uvicorn.run(app, host=host, port=port, log_level="error", timeout_graceful_shutdown=_SHUTDOWN_SECONDS)


def _own_key(tools: Toolbox) -> str:
    """A replica with the wrong key does not start. One whose log is down or behind starts, and is not ready."""
    from ..issuer.faults import WrongKeyError

    try:
        tools.backend.administration().check()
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
            signer = tools.backend.administration().services.signer
            state = await run_in_threadpool(signer.read)  # it takes no lock, and makes no key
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
    if accounts.provider:
        routes.append(_resource_metadata(accounts.provider))
    return Logged(Starlette(routes=routes, lifespan=endpoint.running), [route.path for route in routes], metrics)


def _resource_metadata(provider: Provider) -> Route:
    """The route of RFC 9728. Clients compare the provider's name exactly, so it is spelt as the provider spells it."""

    async def describe(request: Request) -> Response:
        scopes = {"scopes_supported": [provider.scope]} if provider.scope else {}
        named = {"resource": provider.resource, "authorization_servers": [await provider.name()]}
        return JSONResponse(named | scopes | {"bearer_methods_supported": ["header"]})

    path = build_resource_metadata_url(AnyHttpUrl(provider.resource)).path or ""
    return Route(path, cors_middleware(describe, ["GET", "OPTIONS"]), methods=["GET", "OPTIONS"])
