"""One record inside a code: its binary fields (COD-4) and its row (COD-5)."""

from enum import IntFlag
from typing import Any, NamedTuple

from ...encoding import MAX_SAFE, Object, canonical
from ...errors import EntropyError
from ...schemas import check
from ...times import END_OF_TIME, START_OF_TIME, read_time, write_time
from ..attestation import TimeSource, attest
from ..beacon import QUICKNET
from ..commitment import COMMITMENT, PUBLIC_SEED, Commitment, Kind, commitment_id, params_hash, seed_hash
from ..receipt import Attempt, Opening, Receipt
from ..sealing import SALT_BYTES, SealedEntry
from ..ticket import Ticket
from ..uuids import write_uuid


class Flag(IntFlag):
    PREVIOUS = 1
    ANCHOR = 2
    OTHER_CHAIN = 4
    AWAITS_CHALLENGE = 8
    CALLER_SEED = 16
    PUBLIC = 32
    REVEALED = 64


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise EntropyError("unreadable", f"{problem}.")


class Reader:
    """The binary fields, read in turn."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    def take(self, length: int) -> bytes:
        start, self._position = self._position, self._position + length
        _require(self._position <= len(self._data), "its fields end too soon")
        return self._data[start : self._position]

    def hex(self, length: int) -> str:
        return self.take(length).hex()

    def uuid(self) -> str:
        return write_uuid(self.hex(16))

    def time(self) -> str:
        time = int.from_bytes(self.take(8), signed=True)
        _require(START_OF_TIME <= time < END_OF_TIME, "a time is out of range")
        return write_time(time)

    @property
    def at_end(self) -> bool:
        return self._position == len(self._data)

    def finish(self) -> None:
        _require(self.at_end, "its fields have bytes left over")


class Unpacked(NamedTuple):
    commitment: Commitment
    opening: Opening | None


def pack(attempt: Attempt) -> tuple[bytes, list[Any]]:
    """A record's fields and its row."""
    commitment = attempt.commitment
    record, anchor = commitment.to_dict(), commitment.anchor
    reveal = attempt.reveal if isinstance(attempt, Receipt) else None
    applies = {
        Flag.PREVIOUS: record["previous"] is not None,
        Flag.ANCHOR: anchor is not None,
        Flag.OTHER_CHAIN: anchor is not None and anchor.chain_hash != QUICKNET.hash,
        Flag.AWAITS_CHALLENGE: "await_challenge" in record,
        Flag.CALLER_SEED: commitment.seed_source == "caller",
        Flag.PUBLIC: commitment.public,
        Flag.REVEALED: reveal is not None,
    }
    data = bytes([sum(flag for flag, holds in applies.items() if holds)])
    data += bytes.fromhex(record["issuer"] + record["signature"] + record["nonce"])
    data += _pack_attestation(record, "committed_at")
    data += bytes.fromhex(record["previous"] or "")
    if anchor:
        data += anchor.round.to_bytes(8)
        if applies[Flag.OTHER_CHAIN]:
            data += bytes.fromhex(anchor.chain_hash)
    if not commitment.public:
        data += bytes.fromhex(reveal["seed"] if reveal else record["seed_hash"])
    topic = list(commitment.topic) if commitment.topic else None
    row = [record["draw_spec"], commitment.description, commitment.sequence, topic, _pack_clock(record)]
    if reveal:
        data += _pack_attestation(reveal, "revealed_at")
        if anchor:
            data += bytes.fromhex(reveal.get("beacon_signature", ""))
        row += [reveal.get("challenge"), _pack_clock(reveal)]
    return data, row


def _pack_attestation(record: Object, time: str) -> bytes:
    uuid = bytes.fromhex(record["attestation"]["id"].replace("-", ""))
    return uuid + read_time(record[time], time).to_bytes(8, signed=True)


def _pack_clock(record: Object) -> list[Any] | None:
    attestation = record["attestation"]
    if attestation["time_source"] == "local":
        return None
    return [attestation["time_server"], attestation["clock_offset_ms"]]


def unpack(reader: Reader, row: Any) -> Unpacked:
    """The next record, with every member computed but the outcome."""
    flags = _unpack_flags(reader)
    _require(isinstance(row, list) and len(row) == (7 if Flag.REVEALED in flags else 5), "a row is of the wrong length")
    issuer, signature, nonce = reader.hex(32), reader.hex(64), reader.hex(16)
    uuid, time = reader.uuid(), reader.time()
    record: Object = {
        "schema": COMMITMENT,
        "commitment_id": "",
        "draw_spec": row[0],
        "params_hash": params_hash(canonical(row[0])),
        "description": row[1],
        "seed_hash": "",
        "seed_source": _seed_source(flags),
        "nonce": nonce,
        "committed_at": time,
        "issuer": issuer,
        "sequence": row[2],
        "previous": reader.hex(32) if Flag.PREVIOUS in flags else None,
    }
    if topic := _pair(row[3]):
        record["topic"] = {"name": topic[0], "attempt": topic[1]}
    if Flag.AWAITS_CHALLENGE in flags:
        record["await_challenge"] = True
    if Flag.ANCHOR in flags:
        number = int.from_bytes(reader.take(8))
        _require(number <= MAX_SAFE, "its round is out of range")
        chain_hash = reader.hex(32) if Flag.OTHER_CHAIN in flags else QUICKNET.hash
        record["beacon_anchor"] = {"chain_hash": chain_hash, "round": number}
    seed_or_hash = PUBLIC_SEED if Flag.PUBLIC in flags else reader.take(32)
    is_seed = flags & (Flag.PUBLIC | Flag.REVEALED)
    record["seed_hash"] = seed_hash(seed_or_hash) if is_seed else seed_or_hash.hex()
    record["commitment_id"] = commitment_id(record)
    record["attestation"] = attest(record["commitment_id"], time, uuid, _unpack_clock(row[4]))
    record["signature"] = signature
    check(record, "commitment", "commitment")
    commitment = Commitment(record)
    if Flag.REVEALED not in flags:
        return Unpacked(commitment, None)
    return Unpacked(commitment, _unpack_reveal(reader, row, commitment, seed_or_hash))


def _unpack_flags(reader: Reader) -> Flag:
    (number,) = reader.take(1)
    _require(number < 128, "an unknown flag is set")
    flags = Flag(number)
    _require(Flag.ANCHOR in flags or Flag.OTHER_CHAIN not in flags, "it names a chain and no round")
    _require(Flag.CALLER_SEED | Flag.PUBLIC not in flags, "its seed has two sources")
    return flags


def _seed_source(flags: Flag) -> str:
    if Flag.PUBLIC in flags:
        return "none"
    return "caller" if Flag.CALLER_SEED in flags else "issuer"


def _unpack_reveal(reader: Reader, row: list[Any], commitment: Commitment, seed: bytes) -> Opening:
    uuid, time = reader.uuid(), reader.time()
    secrets = {"seed": seed.hex()}
    if commitment.kind is Kind.BEACON:
        secrets["beacon_signature"] = reader.hex(48)
    if commitment.kind is Kind.CHALLENGE:
        secrets["challenge"] = row[5]
    else:
        _require(row[5] is None, "it contains a phrase, but this kind of draw does not use one")
    opening = Opening(secrets, time, uuid, _unpack_clock(row[6]))
    check(opening.reveal(commitment, {}), "reveal", "reveal")
    return opening


def _pair(value: Any) -> list[Any] | None:
    _require(value is None or (isinstance(value, list) and len(value) == 2), "a topic or a clock is not a pair")
    return None if value is None else list(value)


def _unpack_clock(value: Any) -> TimeSource | None:
    pair = _pair(value)
    return TimeSource(*pair) if pair else None


def pack_entry(sealed: SealedEntry) -> tuple[bytes, list[Any]]:
    """The fields and the row that follow a ticket's record (TKT-8)."""
    return sealed.salt + b"".join(sealed.path), [sealed.entry, sealed.number]


def unpack_entry(reader: Reader, row: Any, commitment: Commitment) -> SealedEntry:
    _require(isinstance(row, list) and len(row) == 2, "its last row is not an entry and a number")
    salt, path = reader.take(SALT_BYTES), []
    while not reader.at_end:
        path.append(reader.take(32))
    sealed = SealedEntry(row[0], row[1], salt, tuple(path))
    check(Ticket(commitment, sealed).to_dict(), "ticket")
    return sealed
