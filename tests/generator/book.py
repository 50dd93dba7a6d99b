"""Collecting cases. The author states what each must give, and the reference has to agree before it is written."""

import base64
import re

from entropy_core.adapter import answer
from entropy_core.encoding import canonical, normalise, sha256
from entropy_mcp.conformance.cases import comparable, expect_bytes, input_bytes

COMPARED = {
    "verify": ["valid", "assurance", "route", "kind", "draw_seed", "beacon", "checks"],
    "inspect": ["valid", "kind", "beacon", "commitment_id", "checks"],
}
# What the profiles that came with verdict codes compare, as far as a result has it.
WITH_CODES = [
    "conditions",
    "warnings",
    "attempts",
    "draw_spec",
    "outcome",
    "ticket",
    "commitment_id",
    "assurance",
    "leaves",
    "similar_topics",
]
FIRST_PROFILES = "draws", "receipts", "beacon"
CHECKS = {
    "params": "params_hash_matches",
    "stamp": "commitment_attestation_valid",
    "signature": "signature_valid",
    "linked": "records_linked",
    "seed": "seed_produces_commitment_hash",
    "restamp": "reveal_attestation_valid",
    "order": "commitment_precedes_reveal",
    "beacon": "beacon_anchor_valid",
    "outcome": "outcome_reproducible",
    "expected": "expectations_met",
}
NULL = object()  # an `expect` that is present, and null


class Text(list):
    """Input as [string, times] pairs."""


def raw(*parts):
    return Text([part, 1] if isinstance(part, str) else list(part) for part in parts)


class Book:
    def __init__(self, name, profile, source=None):
        self.name, self.cases = name, []
        self.file = {"profile": profile, **({"source": source} if source else {}), "cases": self.cases}

    def add(self, name, rules, op, given, error=None, expect=None):
        case = {"id": f"{self.name}/{re.sub('[^a-z0-9.]+', '-', name.lower()).strip('-')}", "rules": rules.split()}
        case["op"] = op
        if isinstance(given, bytes):
            case["base64"] = base64.b64encode(given).decode()
        else:
            case["text" if isinstance(given, Text) else "input"] = given
        if isinstance(expect, Text):
            case["expect_text"] = expect
        elif expect is not None:
            case["expect"] = None if expect is NULL else expect
        reply = answer(op, input_bytes(case), expect_bytes(case))
        assert reply.get("error", {}).get("code") == error, (name, reply)
        result = normalise(reply.get("result", {}))
        if error:
            case["error"] = error
        elif op in COMPARED:
            members = COMPARED[op] if self.file["profile"] in FIRST_PROFILES else COMPARED[op] + WITH_CODES
            if self.file["profile"] in ("doubts", "plans", "series"):
                members = [*members, "doubts", "series"]
            result = comparable(result)
            case["result"] = {member: result[member] for member in members if member in result}
        elif len(text := canonical(result)) > 6000:
            case["digest"] = sha256(text).hex()
        else:
            case["result"] = result
        self.cases.append(case)
        return result

    def draw(self, name, rules, operation, error=None, seed=None, **params):
        request = {"operation": operation, "params": params, "seed": name if seed is None else seed}
        return self.add(name, rules, "random", request, error)

    def good(self, name, rules, receipt, expect=None, level="consistent", route=None):
        verdict = self.add(name, rules, "verify", receipt, expect=expect)
        assert (verdict["assurance"], verdict["route"]) == (level, route), (name, verdict)
        return verdict

    def bad(self, name, rules, failing, record, expect=None, op="verify"):
        checks = self.add(name, rules, op, record, expect=expect)["checks"]
        assert {check for check in checks if checks[check] is False} == {CHECKS[c] for c in failing.split()}, name


def filled(*books):
    """From each book's name, its profile, and the function that adds its cases."""
    for name, profile, fill in books:
        fill(book := Book(name, profile))
        yield book
