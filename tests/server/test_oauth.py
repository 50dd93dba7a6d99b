"""The server as an OAuth resource server, with a provider on loopback."""

import asyncio
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import anyio
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from mcp import Client
from mcp.client.auth.extensions.client_credentials import ClientCredentialsOAuthProvider
from mcp.client.streamable_http import create_mcp_http_client, streamable_http_client

from entropy_mcp.common.settings import Settings
from entropy_mcp.service import oauth
from support.clients import cli, http_server, post
from support.forge import PICK
from support.servers import HTTP, Running, free_port

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


class Provider(Running, ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.port}"
        self.resource, self.is_down, self.generation = f"http://127.0.0.1:{port}/mcp", False, 0
        self.name, self.answering = self.url, threading.Event()
        self.answering.set()
        self.rotate()

    def rotate(self):
        self.key, self.generation = ec.generate_private_key(ec.SECP256R1()), self.generation + 1

    def token(self, key=None, algorithm="ES256", typ="at+jwt", **changes):
        claims = {"iss": self.name, "aud": self.resource, "sub": "ann", "exp": int(time.time()) + 600} | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        key = None if algorithm == "none" else key or self.key
        return jwt.encode(claims, key, algorithm, {"kid": str(self.generation), "typ": typ})

    def documents(self):
        public = jwt.algorithms.ECAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        return {
            "/keys": {"keys": [public | {"kid": str(self.generation)}]},
            "/.well-known/oauth-authorization-server": {
                "issuer": self.name,
                "jwks_uri": f"{self.url}/keys",
                "token_endpoint": f"{self.url}/token",
                "authorization_endpoint": f"{self.url}/authorize",
                "response_types_supported": ["code"],
            },
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.answering.wait()
        self._send(None if self.server.is_down else self.server.documents().get(self.path))

    def do_POST(self):
        (resource,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["resource"]
        self._send({"access_token": self.server.token(aud=resource), "token_type": "Bearer"})

    def _send(self, body):
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def provider(monkeypatch, port):
    with Provider(port) as running:
        monkeypatch.setenv("ENTROPY_OAUTH_ISSUER", running.url)
        monkeypatch.setenv("ENTROPY_PUBLIC_URL", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("ENTROPY_CALLERS", str(Path("callers.json").resolve()))
        cli("callers", "add", "hr", "--topics", "hr/", "--subject", "ann")
        yield running


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


def test_the_client_of_the_sdk_finds_the_provider_signs_in_and_draws(provider, port):
    async def use():
        auth = ClientCredentialsOAuthProvider(provider.resource, Storage(), "chat", "secret", issuer=provider.url)
        async with (
            create_mcp_http_client(auth=auth) as http,
            Client(streamable_http_client(provider.resource, http_client=http)) as client,
        ):
            call = {"operation": "draw", "draw_spec": PICK, "topic": "hr/a"}
            return client.instructions, (await client.call_tool("commitment", call)).structured_content

    with http_server(port):
        instructions, receipt = anyio.run(use)
    assert "must start with hr/" in instructions
    assert receipt["commitment"]["topic"] == {"name": "hr/a", "attempt": 1}


def test_only_an_access_token_for_this_server_and_a_known_subject_gets_in(provider, port):
    static = cli("callers", "add", "ops", "--topics", "ops/").stdout.strip()
    refused = {
        "another audience": provider.token(aud="https://other.example/mcp"),
        "no audience": provider.token(aud=None),
        "another provider": provider.token(iss="https://other.example"),
        "expired": provider.token(exp=int(time.time()) - 120),
        "no expiry": provider.token(exp=None),
        "unsigned": provider.token(algorithm="none"),
        "a shared secret": provider.token("s" * 32, "HS256"),
        "another key": provider.token(ec.generate_private_key(ec.SECP256R1())),
        "an ID token": provider.token(typ="JWT"),
        "an ID token with a scope": provider.token(typ="JWT", scope="openid", nonce="n"),
        "a refresh token": provider.token(typ="JWT", scope="draws", token_use="refresh"),
        "bound to a key": provider.token(cnf={"jkt": "x"}),
        "no token at all": "a.b.c",
    }
    with http_server(port) as server:
        for token in provider.token(), provider.token(typ="JWT", scope="draws"), static:
            assert post(server, PING, token).status_code == 200
        assert {name for name, token in refused.items() if post(server, PING, token).status_code != 401} == set()
        metadata = post(server, PING).headers["WWW-Authenticate"].partition('resource_metadata="')[2].removesuffix('"')
        assert HTTP.get(metadata).json()["authorization_servers"] == [provider.url]
        stranger = post(server, PING, provider.token(sub="mallory"))
        assert (stranger.status_code, "mallory" in stranger.text) == (403, True)
        cli("callers", "revoke", "hr", "--subject", "ann")
        assert post(server, PING, provider.token()).status_code == 403


def test_a_provider_that_is_down_stops_only_its_own_tokens(provider, port):
    static, provider.is_down = cli("callers", "add", "ops", "--topics", "ops/").stdout.strip(), True
    with http_server(port) as server:
        assert [post(server, PING, token).status_code for token in (provider.token(), static)] == [503, 200]


def test_a_rotated_key_is_fetched_and_the_old_one_dropped(provider, monkeypatch):
    monkeypatch.setattr(oauth, "PAUSE_SECONDS", 0)
    checker, old = oauth.Provider(Settings.from_env()), provider.token()
    assert anyio.run(checker.subject_of, old) == "ann"
    provider.is_down = True
    assert anyio.run(checker.subject_of, old) == "ann"
    provider.is_down = False
    provider.rotate()
    assert anyio.run(checker.subject_of, provider.token()) == "ann"
    with pytest.raises(oauth.TokenRefusedError):
        anyio.run(checker.subject_of, old)


def test_unknown_keys_and_a_silent_provider_hold_up_nobody_whose_key_is_cached(provider, monkeypatch):
    monkeypatch.setattr(oauth, "PAUSE_SECONDS", 0)
    checker, known = oauth.Provider(Settings.from_env()), provider.token()

    async def crowd():
        await checker.subject_of(known)
        monkeypatch.setattr(oauth, "_FRESH_SECONDS", 0)
        provider.answering.clear()
        provider.rotate()
        waiting = [asyncio.create_task(checker.subject_of(provider.token())) for _ in range(100)]
        await asyncio.sleep(0)
        assert await checker.subject_of(known) == "ann"
        assert not any(task.done() for task in waiting)
        provider.answering.set()
        assert set(await asyncio.gather(*waiting)) == {"ann"}

    asyncio.run(crowd())


APP = "3f2a9c1e-0b7d-4e55-9a10-6c2d8e4b7f01"
# For each provider: its settings, what an access token has, and what the same user's ID token has.
SHAPES = {
    "entra": (
        {"AUDIENCE": APP, "SCOPE": f"api://{APP}/draw"},
        {"aud": APP, "scp": "draw", "ver": "2.0"},
        {"aud": APP, "nonce": "n", "ver": "2.0"},
    ),
    "auth0": ({"SCOPE": "draw"}, {"scope": "openid draw", "azp": "client"}, {"aud": "client", "nonce": "n"}),
    "keycloak": (
        {"AUDIENCE": "entropy", "SCOPE": "draw"},
        {"aud": ["account", "entropy"], "typ": "Bearer", "scope": "profile draw", "nonce": "n"},
        {"aud": "entropy", "typ": "ID", "nonce": "n"},
    ),
    "cognito": (
        {"AUDIENCE": "client", "SCOPE": "entropy/draw"},
        {"aud": None, "client_id": "client", "token_use": "access", "scope": "entropy/draw"},
        {"aud": "client", "token_use": "id"},
    ),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_token_in_the_shape_of_each_common_provider(name, provider, port):
    settings, access, identity = SHAPES[name]
    provider.name += "/" if name == "auth0" else ""

    def signed(claims):
        usual = jwt.decode(provider.token(), options={"verify_signature": False})
        claims = {key: value for key, value in (usual | claims).items() if value is not None}
        return jwt.encode(claims, provider.key, "ES256", {"kid": "1"})

    other_scope = {key: "other" for key in ("scope", "scp") if key in access}
    tokens = access, identity, access | other_scope, access | {"aud": "other"}
    with http_server(port, **{f"ENTROPY_OAUTH_{key}": value for key, value in settings.items()}) as server:
        challenge = post(server, PING).headers["WWW-Authenticate"]
        assert f'scope="{settings["SCOPE"]}"' in challenge
        metadata = HTTP.get(challenge.partition('resource_metadata="')[2].removesuffix('"')).json()
        assert (metadata["scopes_supported"], metadata["authorization_servers"]) == (
            [settings["SCOPE"]],
            [provider.name],
        )
        assert [post(server, PING, signed(claims)).status_code for claims in tokens] == [200, 401, 403, 401]
        HTTP.get(f"{server.url}/health")
    reasons = [line["error"] for line in map(json.loads, server.output.read_text().splitlines()) if line.get("error")]
    assert reasons == ["not_an_access_token", "insufficient_scope", "wrong_audience"]
