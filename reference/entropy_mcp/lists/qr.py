"""QR codes."""

import io

MAX_BYTES = 2_953


def image(text: str, kind: str) -> bytes:
    """As `png` or `svg`."""
    import segno

    data = io.BytesIO()
    segno.make_qr(text, error="l").save(data, kind=kind, scale=6, light="white")
    return data.getvalue()


def blocks(text: str) -> list[str]:
    """As lines of block characters, which stand for the light modules."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(text, error="l").terminal(drawing, compact=True)
    return drawing.getvalue().splitlines()
