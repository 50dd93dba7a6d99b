"""Faults in bytes and text, for the fuzz tests."""

PIECES = [
    *(piece.encode() for piece in '\0\t\n\r "+,-./019:=AZ[\\]az{}\x7f\x85\u00a0\u0663\u2014\u2028\U0001f600'),
    *(b"\n\n", b"\xff", b"\xed\xa0\x80", b"\\ud800", b"1e999", b"null", b"9" * 20, b"9" * 5000, b"[" * 2000),
]


def spliced(data, source, pieces=PIECES):
    """Bytes or text with a part cut, repeated, replaced or added."""
    start = source.randint(0, len(data))
    end = start + source.choice([0, 0, 1, 1, 1, 2, 16, 32, len(data)])
    elsewhere = source.randint(0, len(data))
    new = [data[:0], data[start:end] * 2, data[elsewhere : elsewhere + end - start], *source.sample(pieces, 3)]
    return data[:start] + source.choice(new) + data[end:]


def mangled(data, source):
    """Bytes with a splice, or with a bit flipped, which keeps their length."""
    if source.random() < 0.5:
        return spliced(data, source)
    place = source.randrange(len(data))
    return data[:place] + bytes([data[place] ^ 1 << source.randrange(8)]) + data[place + 1 :]
