"""Small replies from servers that may be slow, broken or hostile."""

import ipaddress
import json
import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import httpx

MAX_REPLY_BYTES = 64 << 10


class WebError(Exception):
    """Why there is no reply, as a clause."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_private(url: str) -> bool:
    """Whether nobody on the way can read or change what goes to an address."""
    address = urlsplit(url)
    return address.scheme == "https" or (address.scheme == "http" and is_loopback(address.hostname or ""))


def open_client(seconds: float) -> "httpx.Client":
    import httpx

    try:
        return httpx.Client(timeout=seconds, headers={"Accept-Encoding": "identity"})
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise WebError(f"the proxy or certificate settings cannot be used: {str(error)[:150]}") from None


def exchange(
    client: "httpx.Client", url: str, deadline: float, body: bytes | None = None, **headers: str
) -> tuple[int, bytes]:
    """GET, or POST if there is a body. Gives the status and the reply. `deadline` is on the monotonic clock.

    The client's timeout is for each read, so a caller that must not wait past the deadline asks in a thread.
    """
    try:
        with client.stream("GET" if body is None else "POST", url, content=body, headers=headers) as response:
            data = bytearray()
            for chunk in response.iter_raw():
                data += chunk
                if len(data) > MAX_REPLY_BYTES:
                    raise WebError(f"its answer is over {MAX_REPLY_BYTES:,} bytes")
                if time.monotonic() > deadline:
                    raise WebError("it took too long")
            return response.status_code, bytes(data)
    except WebError:
        raise
    except Exception as error:  # httpx lets its proxy and name libraries' own errors through
        raise WebError(f"{type(error).__name__}: {str(error)[:100]}") from None


def ask(client: "httpx.Client", url: str, deadline: float, body: object = None) -> Any:
    """The same, with JSON both ways."""
    if body is None:
        status, data = exchange(client, url, deadline)
    else:
        status, data = exchange(
            client, url, deadline, json.dumps(body).encode(), **{"Content-Type": "application/json"}
        )
    if not 200 <= status < 300:
        raise WebError(f"it answered with status {status}")
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise WebError("its answer is not JSON") from None
