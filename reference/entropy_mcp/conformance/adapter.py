"""The reference implementation's adapter: `python -m entropy_mcp.conformance.adapter`."""

import base64
import io
import json
import re
import sys
from collections.abc import Callable

from ..core import arithmetic, audit, codes, reading, records
from ..core.codes import Form
from ..core.draws import DrawSpec
from ..core.encoding import Object, canonical, parse, without
from ..core.errors import EntropyError
from ..core.explore import explore
from ..core.history import history_json
from ..core.recovery import Request, Secret
from ..core.sealing import SealedList
from ..core.shapes import check
from ..core.stream import seed_bytes
from ..core.tickets import ticket_json
from ..core.verify import Revealed
from ..tools import checking
from .cases import PROFILES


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
    return explore(request, seed) | {"seeded": True, "seed": seed.hex()}


def _hashes(data: bytes) -> Object:
    (receipt,) = reading.read_for_verify(data).records
    assert isinstance(receipt, Revealed)
    commitment, reveal = receipt.commitment, receipt.reveal
    return {
        "params_hash": commitment.spec_hash,
        "commitment_id": records.commitment_id(commitment.json),
        "seed_hash": records.seed_hash(bytes.fromhex(reveal["seed"])),
        "signed_message": records.signed_message(commitment.json).hex(),
        "reveal_hash": records.reveal_hash(reveal),
        "draw_seed": commitment.draw_seed(reveal).hex(),
    }


def _decode(data: bytes) -> Object:
    form, attempts, stub = codes.decode(data.decode("latin-1"))
    if stub:
        return {"document": ticket_json(attempts[0], stub)}
    history = history_json(attempts)
    first = history["attempts"][0]
    return {"document": {Form.COMMITMENT: first["commitment"], Form.RECEIPT: first, Form.HISTORY: history}[form]}


def _seal(given: Object) -> Object:
    sealed = SealedList(bytes.fromhex(given["secret"]), given["entries"], given["weights"])
    stubs = map(sealed.stub, range(len(given["entries"])))
    return {"params": sealed.params(), "tickets": [without(stub.to_dict(), "entry") for stub in stubs]}


def _derive(given: Object) -> Object:
    secret = Secret.of(bytes.fromhex(given["private_key"]))
    request = None if given["request_id"] is None else Request(given["caller"], given["request_id"])
    seed = secret.seed(given["operation"], given["nonce"], given["topic"], request)
    return {"seed": seed.hex() if seed else None, "attestation_id": secret.request_uuid(request) if request else None}


_OPS: dict[str, Callable[[bytes, bytes], object]] = {
    "start": lambda data, _: {"name": "entropy-mcp (Python reference)", "profiles": list(PROFILES)},
    "canonical": lambda data, _: {"text": canonical(parse(data)).decode()},
    "math": lambda data, _: _math(parse(data)),
    "random": lambda data, _: _random(parse(data)),
    "explore": lambda data, _: _explore(parse(data)),
    "hashes": lambda data, _: _hashes(data),
    "verify": lambda data, expect: checking.verify_input(data, expect).to_dict(),
    "inspect": lambda data, expect: checking.inspect_input(data, expect).to_dict(),
    "audit": lambda data, expect: audit.audit(io.BytesIO(data), expect),
    "decode": lambda data, _: _decode(data),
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
