"""Beacon: drand chains, and the signatures of their rounds."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..encoding import Object, sha256
from ..errors import require
from ..schemas import check
from ..times import write_time
from .commitment import Anchor

DST = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


@dataclass(frozen=True)
class Chain:
    """A drand chain whose info has the hash that it states."""

    json: Object

    @classmethod
    def read(cls, info: Any, where: str) -> Self:
        """From a relay's info, normalised (BCN-1)."""
        check(info, "chain", where)
        name = info["metadata"]["beaconID"]
        data = info["period"].to_bytes(4) + info["genesis_time"].to_bytes(8)
        data += bytes.fromhex(info["public_key"] + info["groupHash"])
        if name != "default":
            data += name.encode()
        message = f"{where}.hash is not the hash of that chain's info."
        require(sha256(data).hex() == info["hash"], f"{where}.hash", message)
        return cls(info)

    @property
    def hash(self) -> str:
        return str(self.json["hash"])

    @property
    def period(self) -> int:
        """The milliseconds between rounds."""
        return int(self.json["period"]) * 1000

    def round_time(self, number: int) -> int:
        """When a round is published, in milliseconds (BCN-3)."""
        return int(self.json["genesis_time"]) * 1000 + (number - 1) * self.period

    def first_round_from(self, time: int) -> int:
        """The first round that is published at a time, or after it."""
        periods, rest = divmod(time - self.round_time(1), self.period)
        return periods + 2 if rest else periods + 1

    def round_holds(self, number: int, signature_hex: str) -> bool:
        """Whether this is the one signature of a round (BCN-4, BCN-5)."""
        from py_arkworks_bls12381 import GT, G1Point, G2Point

        key_hex = self.json["public_key"]
        try:
            signature = G1Point.from_compressed_bytes(bytes.fromhex(signature_hex))
            key = G2Point.from_compressed_bytes(bytes.fromhex(key_hex))
        except ValueError:
            return False
        if not (_is_sound_point(signature, signature_hex) and _is_sound_point(key, key_hex)):
            return False
        message = G1Point.hash_to_curve(sha256(number.to_bytes(8)), DST)
        return GT.pairing_check([signature, -message], [G2Point(), key])


def _is_sound_point(point: Any, text: str) -> bool:
    """The library checks the subgroup, but takes the identity and some second encodings."""
    return bool(point != point.identity() and point.to_compressed_bytes().hex() == text)


QUICKNET = Chain(
    {
        "public_key": "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
        "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
        "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
        "period": 3,
        "genesis_time": 1692803367,
        "hash": "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
        "groupHash": "f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e",
        "schemeID": "bls-unchained-g1-rfc9380",
        "metadata": {"beaconID": "quicknet"},
    }
)


class Round(NamedTuple):
    """A round of a chain that the verifier knows."""

    chain: Chain
    number: int

    @property
    def time(self) -> int:
        return self.chain.round_time(self.number)

    def holds(self, signature_hex: str) -> bool:
        return self.chain.round_holds(self.number, signature_hex)

    def to_dict(self) -> Object:
        return {"chain_hash": self.chain.hash, "round": self.number, "round_time": write_time(self.time)}


def known_round(anchor: Anchor | None, trusted: Chain | None) -> Round | None:
    """An anchor's round, if its chain is quicknet or the one that the verifier trusts (BCN-2)."""
    for chain in QUICKNET, trusted:
        if anchor and chain and chain.hash == anchor.chain_hash:
            return Round(chain, anchor.round)
    return None
