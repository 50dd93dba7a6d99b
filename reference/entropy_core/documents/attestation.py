"""Attestations, which tie a hash to a time in Stamp's format (REC-4)."""

from typing import NamedTuple

from ..encoding import Object, canonical, sha256, without
from ..times import read_time


class TimeSource(NamedTuple):
    """The NTP server that corrected a record's time, and by how much."""

    server: str
    offset_ms: float


def attest(payload: str, time: str, uuid: str, source: TimeSource | None) -> Object:
    attestation: Object = {"id": uuid, "attested_at": time, "time_source": "ntp" if source else "local"}
    if source:
        attestation |= {"time_server": source.server, "clock_offset_ms": source.offset_ms}
    attestation["payload"] = payload
    return attestation | {"sha256": sha256(canonical(attestation)).hex()}


def attests(attestation: Object, payload: str, time: str) -> bool:
    """Whether an attestation is whole, and is of this hash at this time."""
    own_hash = sha256(canonical(without(attestation, "sha256"))).hex()
    return (attestation["payload"], attestation["attested_at"], attestation["sha256"]) == (payload, time, own_hash)


def check_times(record: Object, name: str) -> None:
    """Refuse a record whose time, or whose attestation's, is a date that does not exist (ENC-8)."""
    read_time(record[name], name)
    read_time(record["attestation"]["attested_at"], "attested_at")
