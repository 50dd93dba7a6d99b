"""Access tokens from one OAuth provider. This server is a resource server, and never issues a token."""

import asyncio
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from urllib.parse import urlsplit

import jwt

from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..common.settings import Settings
from ..issuer import web
from .request_log import log_line

_ALGORITHMS = ["RS256", "PS256", "ES256", "EdDSA"]
_LEEWAY_SECONDS = 30
_FETCH_SECONDS = 5
PAUSE_SECONDS = 5  # between fetches, so that made-up key ids cannot be used to flood the provider
_FRESH_SECONDS = 300
_USABLE_SECONDS = 3600  # how long the last keys serve while the provider is down
_REASONS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "expired",
    jwt.ImmatureSignatureError: "not_yet_valid",
    jwt.InvalidIssuerError: "wrong_issuer",
    jwt.MissingRequiredClaimError: "missing_claim",
}


class ProviderDownError(Exception):
    """The provider's keys cannot be had, so a token can be neither accepted nor refused."""


class TokenRefusedError(Exception):
    """`reason` is a code for the operator's log. It quotes nothing of the token."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Provider:
    """It is used from the event loop's thread. Only the fetching of keys runs on another."""

    def __init__(self, settings: Settings) -> None:
        self.issuer, public = settings.oauth_issuer or "", (settings.public_url or "").rstrip("/").removesuffix("/mcp")
        if not (web.is_private(self.issuer) and web.is_private(public) and settings.callers()):
            raise EntropyError(
                "invalid_setting",
                "OAuth needs ENTROPY_CALLERS, and https:// addresses in ENTROPY_OAUTH_ISSUER and ENTROPY_PUBLIC_URL.",
            )
        self.scope = settings.oauth_scope
        if self.scope and not re.fullmatch(r"[!#-\[\]-~]+", self.scope):
            raise EntropyError("invalid_setting", "ENTROPY_OAUTH_SCOPE must be one scope, with no space or quote.")
        self.resource = f"{public}/mcp"
        self._audiences = set(settings.oauth_audiences or [self.resource, public, f"{public}/"])
        self._takes_client_id = bool(settings.oauth_audiences)
        self._keys: list[jwt.PyJWK] = []
        self._fetched = self._tried = -float(_USABLE_SECONDS)
        self._thread = ThreadPoolExecutor(1)
        self._fetching: Future[None] | None = None

    async def name(self) -> str:
        """The provider's own spelling of its name, if it can be reached."""
        if not self._keys:
            await asyncio.shield(asyncio.wrap_future(self._refresh()))
        return self.issuer

    async def subject_of(self, token: str) -> str:
        """Whose access token this is. Raises TokenRefusedError unless it is a valid one for this server."""
        try:
            header = jwt.get_unverified_header(token)
        except jwt.PyJWTError:
            raise TokenRefusedError("not_a_jwt") from None
        if header.get("alg") not in _ALGORITHMS:
            raise TokenRefusedError("wrong_algorithm")
        claims = self._claims(token, await self._keys_for(header.get("kid")))
        if not _is_access_token(header, claims):
            raise TokenRefusedError("not_an_access_token")
        if self._audiences.isdisjoint(self._audiences_of(claims)):
            raise TokenRefusedError("wrong_audience")
        if self.scope and not _has_scope(claims, self.scope):
            raise TokenRefusedError("insufficient_scope")
        return str(claims["sub"])

    def _claims(self, token: str, keys: list[jwt.PyJWK]) -> Object:
        for key in keys:
            try:
                return jwt.decode(
                    token,
                    key.key,
                    _ALGORITHMS,
                    {"require": ["exp", "sub"], "verify_aud": False},
                    issuer=self.issuer,
                    leeway=_LEEWAY_SECONDS,
                )
            except (jwt.InvalidSignatureError, jwt.InvalidKeyError, TypeError):
                continue
            except jwt.PyJWTError as error:
                raise TokenRefusedError(_REASONS.get(type(error), "bad_claims")) from None
        raise TokenRefusedError("bad_signature" if keys else "unknown_key")

    def _audiences_of(self, claims: Object) -> list[str]:
        """Cognito's access tokens may name only their client. That counts if the operator has named an audience."""
        if "aud" not in claims and self._takes_client_id and claims.get("token_use") == "access":
            return [str(claims.get("client_id"))]
        audience = claims.get("aud")
        return [each for each in (audience if isinstance(audience, list) else [audience]) if isinstance(each, str)]

    def _cached_keys(self, key_id: object) -> list[jwt.PyJWK]:
        is_usable = time.monotonic() - self._fetched < _USABLE_SECONDS
        return [key for key in self._keys if is_usable and key_id in (None, key.key_id)]

    async def _keys_for(self, key_id: object) -> list[jwt.PyJWK]:
        """A token whose key is cached waits for no fetch. The others all wait for one, and hold no thread."""
        keys = self._cached_keys(key_id)
        if not keys or time.monotonic() - self._fetched >= _FRESH_SECONDS:
            fetching = self._refresh()
            if not keys:
                await asyncio.shield(asyncio.wrap_future(fetching))
                keys = self._cached_keys(key_id)
        if not keys and self._tried > self._fetched:
            raise ProviderDownError
        return keys

    def _refresh(self) -> Future[None]:
        """The fetch that is running, or a new one unless the last has only just ended."""
        if self._fetching is None or (self._fetching.done() and time.monotonic() - self._tried >= PAUSE_SECONDS):
            self._fetching = self._thread.submit(self._fetch)
        return self._fetching

    def _fetch(self) -> None:
        try:
            self.issuer, self._keys = self._discover()
            self._fetched = self._tried = time.monotonic()
        except (web.WebError, jwt.PyJWTError) as error:
            self._tried = time.monotonic()
            log_line(event="provider_unavailable", message=str(error)[:200])

    def _discover(self) -> tuple[str, list[jwt.PyJWK]]:
        """The provider's own spelling of its name, and its keys: by RFC 8414, or else by OpenID's discovery."""
        address, deadline = urlsplit(self.issuer.rstrip("/")), time.monotonic() + _FETCH_SECONDS
        with web.open_client(_FETCH_SECONDS) as client:
            try:
                path = f"/.well-known/oauth-authorization-server{address.path}"
                metadata = web.ask(client, address._replace(path=path).geturl(), deadline)
            except web.WebError:
                metadata = web.ask(client, f"{address.geturl()}/.well-known/openid-configuration", deadline)
            match metadata:
                case {"issuer": str(name), "jwks_uri": str(url)} if web.is_private(url):
                    if name.rstrip("/") != self.issuer.rstrip("/"):  # Auth0's ends in a slash, which people leave out
                        raise web.WebError(f"it calls itself {name}. Set ENTROPY_OAUTH_ISSUER to that")
                    if isinstance(keys := web.ask(client, url, deadline), dict):
                        return name, jwt.PyJWKSet.from_dict(keys).keys
        raise web.WebError("its metadata names no keys at an https:// address")


def _is_access_token(header: Object, claims: Object) -> bool:
    """Not every provider marks its access tokens as RFC 9068 asks. An ID token has no scope, and often a nonce."""
    if claims.get("token_use", "access") != "access" or claims.get("typ") in ("ID", "Refresh"):
        return False
    if claims.keys() & {"at_hash", "c_hash", "cnf"}:  # with `cnf`, its holder must prove a key
        return False
    if claims.get("typ") == "Bearer":  # Keycloak's mark. Before version 25 its access tokens had a nonce too
        return True
    kind = str(header.get("typ", "JWT")).lower().removeprefix("application/")
    has_scopes = bool(claims.keys() & {"scope", "scp"})
    return "nonce" not in claims and (kind == "at+jwt" or (kind == "jwt" and has_scopes))


def _has_scope(claims: Object, wanted: str) -> bool:
    """A client asks Entra for `api://APP/draw`, and its token then says `draw`."""
    granted = claims.get("scope", claims.get("scp", ""))
    names = granted if isinstance(granted, list) else str(granted).split()
    return wanted in names or ("scp" in claims and wanted.rpartition("/")[2] in names)
