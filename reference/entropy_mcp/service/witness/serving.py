"""The witness over HTTP."""

import logging

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from entropy_core.errors import EntropyError

from .protocol import MAX_BODY_BYTES, Cosigner


def serve(cosigner: Cosigner, host: str, port: int) -> None:
    async def add_checkpoint(request: Request) -> Response:
        try:
            reply = await run_in_threadpool(cosigner.add_checkpoint, await request.body())
        except ClientDisconnect:
            return Response(status_code=400)
        except EntropyError as error:
            logging.getLogger("entropy").error("%s", error)
            return Response("This witness cannot store its state.\n", 503)
        return Response(reply.body, reply.status, {"Content-Type": reply.content_type})

    async def health(request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    routes = [Route("/add-checkpoint", add_checkpoint, methods=["POST"]), Route("/health", health)]
    uvicorn.run(Starlette(routes=routes, max_body_size=MAX_BODY_BYTES), host=host, port=port, log_level="warning")
