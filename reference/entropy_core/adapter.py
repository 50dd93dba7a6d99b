"""The conformance adapter of the reference: `python -m entropy_core.adapter`."""

import base64
import io
import json
import re
import sys
from collections.abc import Callable
from itertools import chain
from typing import Any

from .documents import codes, reading
from .documents.commitment import commitment_id, seed_hash, signed_message
from .documents.document import Document
from .documents.receipt import Receipt, reveal_hash
from .documents.recovery import Request, Secret
from .documents.sealing import SealedList
from .draws import arithmetic
from .draws.explore import explore
from .draws.spec import DrawSpec
from .draws.stream import Stream, seed_bytes
from .encoding import Object, canonical, parse, without
from .errors import EntropyError
from .schemas import check
from .verify import verify
from .verify.audit import audit
from .verify.expect import Expect

PROFILES = (
    "draws",
    "receipts",
    "beacon",
    "verdicts",
    "histories",
    "codes",
    "recovery",
    "everyday",
    "tickets",
    "witness",
    "doubts",
    "plans",
    "asking",
    "series",
    "edges",
)


def _math(request: Object) -> Object:
    function = getattr(arithmetic, request["function"])
    return {"values": [function(*arguments) for arguments in request["arguments"]]}


def _random(request: Object) -> Object:
    check(request, "random.arguments")
    seed = seed_bytes(request["seed"])
    return DrawSpec.accept(without(request, "seed")).draw(seed) | {"seeded": True, "seed": seed.hex()}


def _explore(request: Object) -> Object:
    check(request, "explore.arguments")
    seed = seed_bytes(request["seed"])
    return explore(request, Stream(seed)) | {"seeded": True, "seed": seed.hex()}


def _from_words(given: Object) -> Object:
    """A draw on a stream that starts with the given words, and goes on with that of the request's seed."""
    request = given["request"]
    stream = Stream(seed_bytes(request["seed"]))
    stream.words = chain((int(word, 16) for word in given["words"]), stream.words)
    if "arms" in request:
        return explore(request, stream)
    return DrawSpec.accept(without(request, "seed")).operation.draw(stream)


def _hashes(data: bytes) -> Object:
    receipt = Receipt.from_json(data)
    commitment, record, reveal = receipt.commitment, receipt.commitment.header(), receipt.reveal
    return {
        "params_hash": commitment.spec_hash,
        "commitment_id": commitment_id(record),
        "seed_hash": seed_hash(bytes.fromhex(reveal["seed"])),
        "signed_message": signed_message(record).hex(),
        "reveal_hash": reveal_hash(reveal),
        "draw_seed": commitment.draw_seed(reveal).hex(),
    }


def _seal(given: Object) -> Object:
    sealed = SealedList(bytes.fromhex(given["secret"]), given["entries"], given["weights"])
    entries = map(sealed.entry, range(len(given["entries"])))
    return {"params": sealed.params(), "tickets": [without(entry.to_dict(), "entry") for entry in entries]}


def _derive(given: Object) -> Object:
    secret = Secret.of(bytes.fromhex(given["private_key"]))
    if given["operation"] == "form":
        return {"key": secret.form_key().hex()}
    if given["operation"] == "participant":
        return {"attestation_id": secret.participant_uuid(given["topic"], given["description"])}
    request = None if given["request_id"] is None else Request(given["caller"], given["request_id"])
    seed = secret.seed(given["operation"], given["nonce"], given["topic"], request)
    return {"seed": seed.hex() if seed else None, "attestation_id": secret.request_uuid(request) if request else None}


def _verdict(document: Document[Any], expect: bytes) -> object:
    return verify(document, Expect.read(expect)).to_dict()


_OPS: dict[str, Callable[[bytes, bytes], object]] = {
    "start": lambda data, _: {"name": "entropy-mcp (Python reference)", "profiles": list(PROFILES)},
    "canonical": lambda data, _: {"text": canonical(parse(data)).decode()},
    "math": lambda data, _: _math(parse(data)),
    "random": lambda data, _: _random(parse(data)),
    "explore": lambda data, _: _explore(parse(data)),
    "from_words": lambda data, _: _from_words(parse(data)),
    "hashes": lambda data, _: _hashes(data),
    "verify": lambda data, expect: _verdict(reading.read_for_verify(data), expect),
    "inspect": lambda data, expect: _verdict(reading.read_for_inspect(data), expect),
    "audit": lambda data, expect: audit(io.BytesIO(data), expect),
    "decode": lambda data, _: {"document": codes.decode(data.decode("latin-1")).to_dict()},
    "seal": lambda data, _: _seal(parse(data)),
    "derive": lambda data, _: _derive(parse(data)),
}


def answer(op: str, data: bytes, expect: bytes | None = None) -> Object:
    try:
        return {"result": _OPS[op](data, b"{}" if expect is None else expect)}
    except EntropyError as error:
        return error.as_json()


def _read_request(line: bytes) -> tuple[Object, bytes | None]:
    """`expect` is cut out unparsed, since it may break the rules for reading JSON (VRD-5). It is the last member."""
    found = re.search(rb',\s*"expect"\s*:', line)
    if found is None:
        return json.loads(line), None
    return json.loads(line[: found.start()] + b"}"), line[found.end() :].rstrip().removesuffix(b"}")


def main() -> None:
    for line in sys.stdin.buffer:
        request, expect = _read_request(line)
        reply = answer(request["op"], base64.b64decode(request.get("data", "")), expect)
        print(json.dumps({"seq": request["seq"], **reply}), flush=True)


if __name__ == "__main__":
    main()
