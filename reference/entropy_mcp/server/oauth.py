"""Access tokens from one OAuth provider. This server is a resource server, and never issues a token."""

import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

import jwt

from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..issuer import web
from ..settings import Settings

_ALGORITHMS = ["RS256", "PS256", "ES256", "EdDSA"]
_LEEWAY_SECONDS = 30
_FETCH_SECONDS = 5
PAUSE_SECONDS = 5  # between fetches, so that made-up key ids cannot be used to flood the provider
_FRESH_SECONDS = 300
_USABLE_SECONDS = 3600  # how long the last keys serve while the provider is down


class ProviderDownError(Exception):
    """The provider's keys cannot be had, so a token can be neither accepted nor refused."""


class Provider:
    def __init__(self, settings: Settings) -> None:
        self.issuer, public = settings.oauth_issuer or "", (settings.public_url or "").rstrip("/").removesuffix("/mcp")
        if not (web.is_private(self.issuer) and web.is_private(public) and settings.callers()):
            raise EntropyError(
                "invalid_setting",
                "OAuth needs ENTROPY_CALLERS, and https:// addresses in ENTROPY_OAUTH_ISSUER and ENTROPY_PUBLIC_URL.",
            )
        self.resource = f"{public}/mcp"
        self._audiences = [self.resource, public, f"{public}/"]
        self._keys: list[jwt.PyJWK] = []
        self._fetched = self._tried = -float(_USABLE_SECONDS)
        self._fetching = threading.Lock()

    def subject_of(self, token: str) -> str | None:
        """Whose access token this is, if it is a valid one for this server."""
        with suppress(jwt.PyJWTError):
            header = jwt.get_unverified_header(token)
            for key in self._keys_for(header.get("kid")) if header.get("alg") in _ALGORITHMS else []:
                with suppress(jwt.InvalidSignatureError, jwt.InvalidKeyError, TypeError):
                    claims = jwt.decode(
                        token,
                        key.key,
                        _ALGORITHMS,
                        {"require": ["exp", "sub"]},
                        audience=self._audiences,
                        issuer=self.issuer,
                        leeway=_LEEWAY_SECONDS,
                    )
                    return str(claims["sub"]) if _is_access_token(header, claims) else None
        return None

    def _keys_for(self, key_id: object) -> list[jwt.PyJWK]:
        def known() -> list[jwt.PyJWK]:
            is_usable = time.monotonic() - self._fetched < _USABLE_SECONDS
            return [key for key in self._keys if is_usable and key_id in (None, key.key_id)]

        if known() and time.monotonic() - self._fetched < _FRESH_SECONDS:
            return known()
        with self._fetching:
            if time.monotonic() - self._tried >= PAUSE_SECONDS:
                with suppress(web.WebError, jwt.PyJWTError):
                    self._keys = self._fetch()
                    self._fetched = self._tried = time.monotonic()
                    return known()
                self._tried = time.monotonic()
        if not known() and self._tried > self._fetched:
            raise ProviderDownError
        return known()

    def _fetch(self) -> list[jwt.PyJWK]:
        """By RFC 8414, or else by OpenID's discovery."""
        address, deadline = urlsplit(self.issuer.rstrip("/")), time.monotonic() + _FETCH_SECONDS
        with web.open_client(_FETCH_SECONDS) as client:
            try:
                path = f"/.well-known/oauth-authorization-server{address.path}"
                metadata = web.ask(client, address._replace(path=path).geturl(), deadline)
            except web.WebError:
                metadata = web.ask(client, f"{address.geturl()}/.well-known/openid-configuration", deadline)
            match metadata:
                case {"issuer": self.issuer, "jwks_uri": str(url)} if web.is_private(url):
                    if isinstance(keys := web.ask(client, url, deadline), dict):
                        return jwt.PyJWKSet.from_dict(keys).keys
        raise web.WebError("its metadata is not this provider's")


def _is_access_token(header: Object, claims: Object) -> bool:
    """Not every provider marks its access tokens as RFC 9068 asks. An ID token has no scope, and often a nonce."""
    is_other = claims.get("token_use", "access") != "access" or claims.get("typ") in ("ID", "Refresh")
    if is_other or claims.keys() & {"nonce", "at_hash", "c_hash", "cnf"}:  # with `cnf`, its holder must prove a key
        return False
    kind = str(header.get("typ", "JWT")).lower().removeprefix("application/")
    return kind == "at+jwt" or (kind == "jwt" and bool(claims.keys() & {"scope", "scp"}))
