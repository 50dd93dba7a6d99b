"""Audit: whether an issuer's exported commitments form one whole chain."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..documents.log import Note, read_entry
from ..documents.versions import refuse_later
from ..encoding import Object, parse, read_value
from ..errors import EntropyError, reported_as
from ..schemas import check
from .chain import Head, chain_fault
from .expect import LEAD


class AuditReport(dict[str, Any]):
    """See `schemas/audit.json`. Unlike other dicts, it is false unless the chain is whole."""

    def __bool__(self) -> bool:
        return bool(self["whole"])


class _Chain:
    """The entries so far."""

    def __init__(self, issuer: str | None, is_log: bool) -> None:
        self.issuer = issuer
        self.is_log = is_log
        self.head: Head | None = None
        self.attempts: Counter[str | None] = Counter()
        self.challenges: dict[str, set[str | None]] = {}  # for each id, one from each of its notes

    def add(self, line: bytes) -> str | None:
        """Take one more entry, or name its fault."""
        try:
            value = parse(line)
            refuse_later(value)
            entry = read_entry(value)
        except EntropyError as error:
            if error.code == "unsupported":
                raise
            if self.head is None and not self.is_log:
                raise EntropyError("unreadable", f"This is not an exported log: {error}", error.parameter) from None
            return "form"
        if isinstance(entry, Note):
            if entry.commitment_id not in self.challenges:
                return "note"
            self.challenges[entry.commitment_id].add(entry.challenge)
            return None
        if fault := chain_fault(entry, self.head, self.attempts[entry.topic_name], self.issuer):
            return fault
        self.head = Head.of(entry)
        self.attempts[entry.topic_name] += 1
        self.challenges[entry.id] = set()
        return None


def read_expect(given: Any) -> Object:
    with reported_as("invalid_argument", LEAD):
        expect: Object = read_value(given)
        check(expect, "audit/expect")
    return expect


def audit(lines: Iterable[bytes], expectations: Any, is_log: bool = False) -> AuditReport:
    """The report on an export, which is read up to its first fault (LOG-6 to LOG-8).

    An issuer's own log is known to be one, so with `is_log` a bad first line is a fault like any other.
    """
    expect = read_expect(expectations)
    chain = _Chain(expect.get("issuer"), is_log)
    fault: Object | None = None
    for number, line in enumerate(lines, 1):
        if line.strip(b" \t\r\n") and (failed := chain.add(line)):
            fault = {"line": number, "check": failed}
            break
    if not fault and "last_id" in expect and expect["last_id"] not in chain.challenges:
        fault = {"line": None, "check": "last_id"}
    return AuditReport(
        {
            "whole": fault is None,
            "fault": fault,
            "issuer": chain.head.issuer if chain.head else None,
            "last_id": chain.head.id if chain.head else None,
            "commitments": len(chain.challenges),
            "unrevealed": [name for name, noted in chain.challenges.items() if not noted],
            "repeated_topics": {topic: count for topic, count in chain.attempts.items() if topic and count > 1},
            "rechallenged": [name for name, noted in chain.challenges.items() if len(noted - {None}) > 1],
        }
    )
