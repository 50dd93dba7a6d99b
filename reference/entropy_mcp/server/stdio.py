"""The stdio transport, with a relay that serves a call made with no handshake and answers it before exiting."""

import json
import sys
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, cast

import anyio
from anyio.abc import ObjectSendStream
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import ServerMessageMetadata, SessionMessage

from ..tools import Toolbox
from . import batches
from .folder import SharedFolder
from .handlers import build_server
from .screening import EDGE_BYTES, MAX_MESSAGE_BYTES, RefusedError, read_message

_OWN_ID = "entropy/handshake"
_HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "unknown", "version": "0"}}
_HANDSHAKE = (
    types.JSONRPCRequest(jsonrpc="2.0", id=_OWN_ID, method="initialize", params=_HELLO),
    types.JSONRPCNotification(jsonrpc="2.0", method="notifications/initialized"),
)


def serve(tools: Toolbox) -> None:
    root = tools.settings.folder()
    anyio.run(_serve, build_server(tools, folder=SharedFolder(root, tools.settings) if root else None))


def _read_line() -> bytes:
    """Of a line that is too long, only enough is kept to refuse it and find its id."""
    line = part = sys.stdin.buffer.readline(MAX_MESSAGE_BYTES + 1)
    ending = b""
    while part and not part.endswith(b"\n"):
        part = sys.stdin.buffer.readline(MAX_MESSAGE_BYTES)
        ending = (ending + part)[-EDGE_BYTES:]
    return line + ending


async def _serve(server: Server[Any]) -> None:
    async def lines() -> AsyncIterator[str]:
        while line := await anyio.to_thread.run_sync(_read_line, abandon_on_cancel=True):
            if line.isspace():
                continue
            line = line.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\n")
            try:
                message = read_message(line)
            except RefusedError as refusal:
                await to_client.send(SessionMessage(refusal.reply))
                continue
            if isinstance(message, list):
                output.gatherer.expect(message)
            for each in message if isinstance(message, list) else [message]:
                yield json.dumps(each)

    to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
    replies, from_server = anyio.create_memory_object_stream[SessionMessage]()
    output = _Output()
    relay = _Relay(output)
    transport = stdio_server(cast(Any, lines()), cast(Any, output))
    async with transport as (from_client, to_client), anyio.create_task_group() as tasks:
        tasks.start_soon(relay.inward, from_client, to_server)
        tasks.start_soon(relay.outward, from_server, to_client)
        await server.run(requests, replies, server.create_initialization_options())


class _Output:
    """Standard output, which joins the replies of each batch."""

    def __init__(self) -> None:
        self.gatherer = batches.Gatherer()
        self._lock = anyio.Lock()

    async def write(self, line: str) -> None:
        await self.send(self.gatherer.take(line.encode()))

    async def flush(self) -> None:
        """Each line is flushed as it is written."""

    async def send(self, line: bytes | None) -> None:
        if line:
            async with self._lock:
                await anyio.to_thread.run_sync(_write_line, line)


def _write_line(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()


class _Relay:
    def __init__(self, output: _Output) -> None:
        self._output = output
        self._pending: set[object] = set()
        self._open_forms: set[types.RequestId] = set()  # the server's own requests, which the client has not answered
        self._settled = anyio.Event()

    async def _settle(self, request_id: object) -> None:
        self._pending.discard(request_id)
        self._settled.set()

    async def _unanswered(self, request_id: object) -> None:
        await self._output.send(self._output.gatherer.settle(request_id))
        await self._settle(request_id)

    async def inward(self, source: Any, sink: ObjectSendStream[SessionMessage | Exception]) -> None:
        greeted = False
        async with source, sink:
            async for item in source:
                if isinstance(item, SessionMessage) and isinstance(request := item.message, types.JSONRPCRequest):
                    if not greeted and request.method != "ping":
                        greeted = True
                        meta = (request.params or {}).get("_meta")
                        states_version = isinstance(meta, dict) and types.PROTOCOL_VERSION_META_KEY in meta
                        if request.method != "initialize" and not states_version:
                            for message in _HANDSHAKE:
                                await sink.send(SessionMessage(message))
                    self._pending.add(request.id)
                    item.metadata = ServerMessageMetadata(on_request_unanswered=partial(self._unanswered, request.id))
                elif isinstance(item, SessionMessage) and (answered := getattr(item.message, "id", None)) is not None:
                    self._open_forms.discard(answered)
                await sink.send(item)
            while self._pending:  # the SDK would drop calls in flight at the end of input
                self._settled = anyio.Event()
                while self._open_forms:
                    cancelled = types.JSONRPCResponse(
                        jsonrpc="2.0", id=self._open_forms.pop(), result={"action": "cancel"}
                    )
                    await sink.send(SessionMessage(cancelled))
                await self._settled.wait()

    async def outward(self, source: Any, sink: Any) -> None:
        async with source, sink:
            async for item in source:
                is_reply = isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError)
                if isinstance(item.message, types.JSONRPCRequest):
                    self._open_forms.add(item.message.id)
                    self._settled.set()
                if not is_reply or item.message.id != _OWN_ID:
                    await sink.send(item)
                if is_reply:
                    await self._settle(item.message.id)
