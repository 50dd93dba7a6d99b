"""The deterministic source of `vectors/`."""

import json

from support.forge import sha

from . import (
    audits,
    beacon,
    bounds,
    codes,
    doubts,
    draws,
    edges,
    encoding,
    everyday,
    histories,
    literals,
    near_misses,
    numerics,
    plans,
    receipts,
    recovery,
    series,
    signatures,
    split,
    tickets,
    verdicts,
    witness,
    words,
)

MODULES = [
    encoding,
    numerics,
    draws,
    receipts,
    signatures,
    audits,
    beacon,
    literals,
    verdicts,
    histories,
    codes,
    recovery,
    everyday,
    tickets,
    witness,
    edges,
    doubts,
    split,
    plans,
    series,
    words,
    bounds,
    near_misses,
]


def build():
    """Each file's name and bytes. A case takes one line, so that a diff shows which ones changed."""
    files, listed = {}, {}
    for module in MODULES:
        for book in module.books():
            cases = ",\n".join(json.dumps(case) for case in book.cases)
            head = json.dumps(book.file | {"cases": []})[:-2]
            files[f"{book.name}.json"] = data = f"{head}\n{cases}\n]}}\n".encode()
            listed[f"{book.name}.json"] = {"sha256": sha(data), "cases": len(book.cases)}
    return files | {"manifest.json": json.dumps({"spec": 1, "files": listed}, indent=2).encode() + b"\n"}
