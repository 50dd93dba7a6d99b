"""Ed25519 signatures, under one exact rule (REC-6)."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

_FIELD = (1 << 255) - 19
_ORDER_8_Y = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
_SMALL_ORDER_Y = {0, 1, _FIELD - 1, _ORDER_8_Y, _FIELD - _ORDER_8_Y}


def signature_holds(key: bytes, message: bytes, signature: bytes) -> bool:
    """OpenSSL checks S and the cofactorless equation, but takes small-order and non-canonical points."""
    if len(signature) != 64 or not (_is_sound_point(key) and _is_sound_point(signature[:32])):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def _is_sound_point(point: bytes) -> bool:
    y = int.from_bytes(point, "little") % (1 << 255)
    return y < _FIELD and y not in _SMALL_ORDER_Y
