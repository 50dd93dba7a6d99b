"""The ids of attestations. An issuer's own mark which commitments came from a request id, or are witnessed."""

_FROM_REQUEST = "8"
_WITNESSED_FROM_REQUEST = "9"
_WITNESSED = "a"


def write_uuid(digits: str) -> str:
    """32 hex digits in their five groups."""
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:32]}"


def _of_version_8(digits: str, mark: str) -> str:
    return write_uuid(f"{digits[:12]}8{digits[13:16]}{mark}{digits[17:32]}")


def from_request(digits: str) -> str:
    """The id by which a repeated call finds its commitment (RCV-3)."""
    return _of_version_8(digits, _FROM_REQUEST)


def as_witnessed(uuid: str) -> str:
    """The id of the same commitment, if it is witnessed (WIT-11)."""
    return _of_version_8(uuid.replace("-", ""), _WITNESSED_FROM_REQUEST if request_key(uuid) else _WITNESSED)


def _mark(uuid: str) -> str | None:
    return uuid[19] if uuid[14] == "8" else None


def request_key(uuid: str) -> str | None:
    """What a store finds a request's commitment by, witnessed or not. None if it came from no request id."""
    return from_request(uuid.replace("-", "")) if _mark(uuid) in (_FROM_REQUEST, _WITNESSED_FROM_REQUEST) else None


def is_witnessed(uuid: str) -> bool:
    return _mark(uuid) in (_WITNESSED, _WITNESSED_FROM_REQUEST)
