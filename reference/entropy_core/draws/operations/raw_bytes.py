"""`bytes`: the start of the stream itself (DRW-4)."""

import base64

from ...encoding import Object
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation


class RawBytes(Operation):
    def __init__(self, params: Object) -> None:
        self.length: int = params["count"]
        self.encoding: str = params["encoding"]
        limit_count(self.length)

    def worst_case(self, s: Measure) -> int:
        return s("00" * self.length)

    def cost(self) -> Cost:
        return Cost(self.length, drawn=self.length, words=self.length // 8 + 1)

    def draw(self, stream: Stream) -> Object:
        return self.encode(stream.first_bytes(self.length))

    def encode(self, data: bytes) -> Object:
        return {"bytes": data.hex() if self.encoding == "hex" else base64.b64encode(data).decode()}

    def chances(self) -> Chances:
        return Chances()
