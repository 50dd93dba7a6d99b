"""`POST /mcp`, for a caller who has been let in."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message, Receive, Scope, Send

from entropy_core.encoding import Object

from ..server import batches
from ..server.instructions import CALLERS_TOPICS
from ..server.screening import MAX_MESSAGE_BYTES, RefusedError, read_message
from .access import Rates


class Endpoint:
    """Replies are plain JSON, except to a client that asks for progress, which needs an event stream."""

    def __init__(self, server: Server[Any]) -> None:
        self._plain = StreamableHTTPSessionManager(
            server, stateless=True, json_response=True, json_cancel_on_disconnect=True
        )
        self._streaming = StreamableHTTPSessionManager(server, stateless=True)
        self._rates = Rates()

    @asynccontextmanager
    async def running(self, app: object) -> AsyncIterator[None]:
        async with self._plain.run(), self._streaming.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        CALLERS_TOPICS.set(scope["entropy.visit"].account.topics)
        if refusal := self._past_rate(scope):
            await refusal(scope, receive, send)
            return
        try:
            body = await _read_body(request)
            message = read_message(body)
        except ClientDisconnect:
            return
        except RefusedError as refused:
            status = 413 if len(body) > MAX_MESSAGE_BYTES else 400
            await JSONResponse(refused.reply.model_dump(exclude_unset=True), status)(scope, receive, send)
            return
        if isinstance(message, list):
            response = await self._answer_batch(message, scope, receive)
            await response(scope, receive, send)
        else:
            streams = _wants_progress(message) and "text/event-stream" in request.headers.get("accept", "")
            await (self._streaming if streams else self._plain).handle_request(scope, _replay(body, receive), send)

    def _past_rate(self, scope: Scope, calls: int = 1) -> Response | None:
        seconds = self._rates.seconds_to_wait(scope["entropy.visit"].account, calls)
        if not seconds:
            return None
        return Response("This caller is past its rate. Nothing was done.", 429, {"Retry-After": str(seconds)})

    async def _answer_batch(self, messages: list[Object], scope: Scope, receive: Receive) -> Response:
        account = scope["entropy.visit"].account
        self._rates.give_back(account)  # the request itself was counted, and now all its messages are
        if account.rate is not None and len(messages) > account.rate:
            return Response(
                f"This caller's rate allows at most {account.rate} messages in a batch. Nothing was done.", 413
            )
        if refusal := self._past_rate(scope, len(messages)):
            return refusal
        replies: list[bytes] = []
        for message in messages:
            status, reply = await self._answer_one(json.dumps(message).encode(), scope, receive)
            if status not in (200, 202) and not replies:  # a fault of the request itself, such as its headers
                return Response(reply, status, media_type="application/json")
            if reply:
                replies.append(reply)
        return Response(batches.join(replies), media_type="application/json") if replies else Response(status_code=202)

    async def _answer_one(self, message: bytes, scope: Scope, receive: Receive) -> tuple[int, bytes]:
        sent: list[Message] = []

        async def keep(part: Message) -> None:
            sent.append(part)

        await self._plain.handle_request(scope, _replay(message, receive), keep)
        return sent[0]["status"] if sent else 400, b"".join(part.get("body", b"") for part in sent)


def _wants_progress(message: Object) -> bool:
    match message:
        case {"params": {"_meta": {"progressToken": _}}}:
            return True
    return False


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


async def _read_body(request: Request) -> bytes:
    """The SDK's own size check answers in plain text. Ours gives a JSON-RPC error, which says what to do."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            break
    return bytes(body)
