"""Records made the way a capable cheat would: any fault can be planted, and all that follows is hashed and signed anew.

The hashes follow the spec directly, with none of the reference's code. Only outcomes come from the reference.
"""

import copy
import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path

import rfc8785
from nacl.signing import SigningKey
from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from entropy_core.draws.stream import seed_bytes
from entropy_mcp import DrawSpec

_PUBLISHED = json.loads(Path(__file__).with_name("quicknet.json").read_bytes())
QUICKNET = _PUBLISHED["chain"]
ROUNDS = {int(number): values["signature"] for number, values in _PUBLISHED["rounds"].items()}
RANDOMNESS = {int(number): values["randomness"] for number, values in _PUBLISHED["rounds"].items()}


def sha(data):
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def tagged(name, data):
    return sha(f"entropy/v1/{name}\0".encode() + data)


def signing_key(name):
    return SigningKey(bytes.fromhex(sha(name)))


def public(key):
    return key.verify_key.encode().hex()


KEY, OTHER_KEY = signing_key("example issuer"), signing_key("another issuer")
SEED, PUBLIC_SEED = sha("example"), "00" * 32
NAMES = ["alice", "bob", "carol", "dave"]
SHUFFLE = {"operation": "shuffle", "params": {"items": NAMES}}
PICK = {"operation": "choose", "params": {"items": NAMES}}


def utc(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def round_time(number, chain=QUICKNET):
    return chain["genesis_time"] + (number - 1) * chain["period"]


def chain_hash(info):
    name = info["metadata"]["beaconID"]
    data = info["period"].to_bytes(4) + info["genesis_time"].to_bytes(8)
    return sha(data + bytes.fromhex(info["public_key"] + info["groupHash"]) + name.encode() * (name != "default"))


class Chain:
    """A drand chain whose secret key we hold."""

    def __init__(self, name="private", secret=20260131, **changes):
        self.secret = Scalar(secret)
        key = (G2Point() * self.secret).to_compressed_bytes().hex()
        self.info = QUICKNET | {"public_key": key, "groupHash": sha(name), "metadata": {"beaconID": name}} | changes
        self.info["hash"] = chain_hash(self.info)

    def sign(self, number):
        message = bytes.fromhex(sha(number.to_bytes(8)))
        point = G1Point.hash_to_curve(message, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")
        return (point * self.secret).to_compressed_bytes().hex()


def second_encoding(signature):
    """The same x coordinate plus the field's modulus, or None where that does not fit in 381 bits."""
    modulus = 0x1A0111EA397FE69A4B1BA7B6434BACD764774B84F38512BF6730D2A0F6B0F6241EABFFFEB153FFFFB9FEFFFFFFFFAAAB
    number = int(signature, 16)
    return f"{number + modulus:096x}" if (number + modulus) >> 381 == number >> 381 else None


GONE = object()


def edited(value, changes):
    """A copy with each dotted path set, or removed if its new value is GONE."""
    value = copy.deepcopy(value)
    for path, new in (changes or {}).items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = value
        for step in steps:
            holder = holder[step]
        if new is GONE:
            del holder[last]
        else:
            holder[last] = new
    return value


def omit(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def attest(payload, time, changes=None):
    uuid = f"{payload[:8]}-{payload[8:12]}-4{payload[13:16]}-8{payload[17:20]}-{payload[20:32]}"
    attestation = edited({"id": uuid, "attested_at": time, "time_source": "local", "payload": payload}, changes)
    return attestation | {"sha256": sha(rfc8785.dumps(attestation))}


def message(record):
    return b"entropy/v1/signature\0" + rfc8785.dumps({name: record[name] for name in ("attestation", "commitment_id")})


def seal(record, key=KEY, attestation=None, unsigned=None):
    """Recompute the id, the attestation and the signature. `unsigned` is planted just before signing."""
    body = omit(record, "commitment_id", "attestation", "signature")
    name = (unsigned or {}).get("commitment_id") or tagged("commitment", rfc8785.dumps(omit(body, "draw_spec")))
    record = body | {"commitment_id": name, "attestation": attest(name, body["committed_at"], attestation)}
    record = edited(record, unsigned)
    return record | {"signature": key.sign(message(record)).signature.hex()}


def commit(spec=SHUFFLE, seed=SEED, key=KEY, attestation=None, unsigned=None, **fields):
    record = {
        "schema": "entropy/v1/commitment",
        "draw_spec": spec,
        "params_hash": tagged("params", rfc8785.dumps(spec)),
        "description": "who goes first",
        "seed_hash": sha(bytes.fromhex(seed)),
        "seed_source": "issuer",
        "committed_at": "2026-01-31T09:05:00.000Z",
        "nonce": sha("nonce")[:32],
        "issuer": public(key),
        "sequence": 1,
        "previous": None,
    }
    return seal(record | fields, key, attestation, unsigned)


def anchored(number=1000, chain=QUICKNET, before=600, **fields):
    anchor = {"chain_hash": chain["hash"], "round": number}
    return commit(**{"beacon_anchor": anchor, "committed_at": utc(round_time(number, chain) - before)} | fields)


def draw_seed(commitment, record):
    bound = bytes.fromhex(commitment["commitment_id"] + record["seed"])
    if "beacon_anchor" in commitment and "beacon_signature" in record:
        return tagged("beacon-seed", bound + bytes.fromhex(sha(bytes.fromhex(record["beacon_signature"]))))
    if "await_challenge" in commitment and "challenge" in record:
        return tagged("challenge-seed", bound + record["challenge"].encode())
    return record["seed"]


def outcome(spec, seed):
    return DrawSpec.read(spec).draw(seed_bytes(seed))


def receipt(commitment=None, seed=SEED, attestation=None, changes=None, **fields):
    """A receipt for a commitment. `changes` are planted in the reveal just before it is attested."""
    commitment = commitment or commit()
    record = {"schema": "entropy/v1/reveal", "commitment_id": commitment["commitment_id"], "seed": seed}
    record |= {"revealed_at": max("2026-12-01T09:06:00.000Z", commitment["committed_at"])} | fields
    if "outcome" not in record:
        record["outcome"] = outcome(commitment["draw_spec"], draw_seed(commitment, record))
    record = edited(record, changes)
    record["attestation"] = attest(tagged("reveal", rfc8785.dumps(record)), record["revealed_at"], attestation)
    return {"commitment": commitment, "reveal": record}
