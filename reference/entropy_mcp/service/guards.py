"""What a request passes through before its route: the request log, the check of its host, and its token."""

import socket
import time
from urllib.parse import urlsplit

from mcp.server.auth.middleware.bearer_auth import BearerAuthBackend
from mcp.server.auth.routes import build_resource_metadata_url
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from pydantic import AnyHttpUrl
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entropy_core.english import quote

from ..common.settings import Settings
from ..server.visits import UNBOUNDED, Visit
from .access import Accounts, Granted, UnknownSubjectError
from .monitoring import Metrics
from .oauth import PAUSE_SECONDS, ProviderDownError, TokenRefusedError
from .request_log import log_line

_METHODS = "GET", "HEAD", "POST", "OPTIONS", "DELETE", "PUT"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


class Logged:
    """Gives each request a Visit, and logs that at the end. A path that is not a route is left out of the log."""

    def __init__(self, app: ASGIApp, routes: list[str], metrics: Metrics) -> None:
        self._app, self._routes, self._metrics = app, routes, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        visit = scope["entropy.visit"] = Visit()

        async def recording(message: Message) -> None:
            visit.status = message.get("status", visit.status)
            await send(message)

        try:
            await self._app(scope, receive, recording)
        finally:
            self._metrics.answered(visit)
            log_line(
                method=scope["method"] if scope["method"] in _METHODS else None,
                path=scope["path"] if scope["path"] in self._routes else None,
                status=visit.status,
                caller=visit.caller,
                tool=visit.tool,
                operation=visit.operation,
                error=visit.error,
                ms=round((time.perf_counter() - visit.started) * 1000, 1),
            )


class OwnHostOnly:
    """Refuses a Host or Origin that is not this server's: a web page can make a browser send either."""

    def __init__(self, app: ASGIApp, settings: Settings, any_origin: bool = False) -> None:
        self._app, self._any_origin = app, any_origin
        own = ["localhost", "127.0.0.1", "::1", settings.host, socket.gethostname()]
        own += filter(None, [urlsplit(settings.public_url or "").hostname])
        self._names = [*map(bracketed, own), *settings.allowed_hosts]
        self._checks: dict[str, TransportSecurityMiddleware] = {}  # by the address that was reached

    def _check_for(self, address: str) -> TransportSecurityMiddleware:
        if address not in self._checks:
            hosts = [name + port for name in [*self._names, bracketed(address)] for port in ("", ":*")]
            origins = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
            rules = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)
            self._checks[address] = TransportSecurityMiddleware(rules)
        return self._checks[address]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        checked = scope
        if self._any_origin:
            checked = {**scope, "headers": [header for header in scope["headers"] if header[0] != b"origin"]}
        refusal = await self._check_for(scope["server"][0]).validate_request(Request(checked))
        await (refusal or self._app)(scope, receive, send)


class TokenOnly:
    """Lets in the holder of a token, or anyone if the server has none."""

    def __init__(self, app: ASGIApp, accounts: Accounts) -> None:
        self._app, self._guarded = app, accounts.guarded
        self._backend = BearerAuthBackend(accounts)
        self._hints = []
        if accounts.provider:
            self._hints = [f'resource_metadata="{build_resource_metadata_url(AnyHttpUrl(accounts.provider.resource))}"']
            if accounts.provider.scope:
                self._hints.insert(0, f'scope="{accounts.provider.scope}"')

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._refusal(HTTPConnection(scope), scope["entropy.visit"]) or self._app)(scope, receive, send)

    async def _refusal(self, connection: HTTPConnection, visit: Visit) -> Response | None:
        if not self._guarded:
            visit.account = UNBOUNDED
            return None
        try:
            found = await self._backend.authenticate(connection)
        except ProviderDownError:
            visit.error = "provider_unavailable"
            return PlainTextResponse("The OAuth provider cannot be reached.", 503, {"Retry-After": str(PAUSE_SECONDS)})
        except UnknownSubjectError as subject:
            visit.error = "unknown_subject"
            return PlainTextResponse(f"Ask this issuer's operator to add the subject {quote(str(subject))}.", 403)
        except TokenRefusedError as refusal:
            found, visit.error = None, refusal.reason
        if found and isinstance(found[1].access_token, Granted):
            visit.account = found[1].access_token.account
            return None
        if visit.error == "insufficient_scope":
            return self._challenge(403, "This token lacks the scope that this issuer needs.", "insufficient_scope")
        if connection.headers.get("authorization", "").lower().startswith("bearer "):
            visit.error = visit.error or "unknown_token"
            return self._challenge(401, "This token is not valid here. It may have been revoked.", "invalid_token")
        return self._challenge(401, "A bearer token is required.")

    def _challenge(self, status: int, text: str, error: str | None = None) -> Response:
        hints = [f'error="{error}"', *self._hints] if error else self._hints
        return Response(text, status, {"WWW-Authenticate": f"Bearer {', '.join(hints)}".strip()})
