"""The vectors: loading them, and judging a reply against one."""

import base64
import json
from typing import Any

from entropy_core.encoding import Object, canonical, equal, normalise, sha256
from entropy_core.errors import EntropyError
from entropy_core.resources import DATA
from entropy_core.schemas import check, schema

_HAS_ENGLISH = ("verify", "inspect", "audit")
# The schema of a verdict, by a check that only it has.
_SCHEMAS = {"one_topic": "history-verdict", "path_holds": "ticket-verdict", "origin_matches": "proof-verdict"}


class HarnessError(Exception):
    """The run could not be made, so it says nothing about the implementation."""


def load() -> tuple[str, list[Object]]:
    """The manifest's hash, and every case with its `profile`."""
    manifest = (DATA / "vectors" / "manifest.json").read_bytes()
    cases = []
    for name, entry in json.loads(manifest)["files"].items():
        data = (DATA / "vectors" / name).read_bytes()
        if sha256(data).hex() != entry["sha256"]:
            raise HarnessError(f"vectors/{name} does not match its manifest. Check for line-end conversion.")
        file = json.loads(data)
        cases += [case | {"profile": file["profile"]} for case in file["cases"]]
    return sha256(manifest).hex(), cases


def input_bytes(case: Object) -> bytes:
    if "input" in case:
        return json.dumps(case["input"], ensure_ascii=False).encode()
    if "text" in case:
        return _repeated(case["text"])
    return base64.b64decode(case["base64"])


def expect_bytes(case: Object) -> bytes | None:
    if "expect_text" in case:
        return _repeated(case["expect_text"])
    return json.dumps(case["expect"]).encode() if "expect" in case else None


def _repeated(parts: list[Any]) -> bytes:
    return b"".join(text.encode() * times for text, times in parts)


def comparable(result: Object) -> Object:
    """A report without the one warning that each implementation judges for itself (VRD-2)."""
    if not isinstance(result.get("warnings"), list):
        return result
    return result | {"warnings": [code for code in result["warnings"] if code != "similar_entries"]}


def judge(case: Object, reply: Object) -> str | None:
    """The first difference between a reply and the case's answer."""
    code = reply["error"]["code"] if "error" in reply else None
    if code != case.get("error"):
        wanted, got = (f"the error {_show(name)}" if name else "a result" for name in (case.get("error"), code))
        return f"expected {wanted}, got {got}"
    if code:
        return None
    try:
        result = normalise(reply["result"])
    except EntropyError as error:
        return f"the result is not valid JSON: {error}"
    if "digest" in case:
        digest = sha256(canonical(result)).hex()
        return None if digest == case["digest"] else f"expected a result with digest {case['digest']}, got {digest}"
    if case["op"] in _HAS_ENGLISH:
        if problem := _misfit(case["op"], case["result"], result):
            return problem
        result = {name: value for name, value in comparable(result).items() if name in case["result"]}
    return _difference(normalise(case["result"]), result, "result")


def _misfit(op: str, wanted: Object, result: Any) -> str | None:
    """How a report breaks its schema. It may lack the lists that later profiles add, unless the case compares them."""
    if op == "audit" or "checks" not in wanted:
        return None
    own = (name for check_name, name in _SCHEMAS.items() if check_name in wanted["checks"])
    name = next(own, "verdict" if op == "verify" else "inspection")
    lists: Object = {
        member: [] for member in ("conditions", "warnings", "doubts") if member in schema(name)["required"]
    }
    try:
        check(lists | result, name, "result")
    except EntropyError as error:
        return f"it does not fit {name}.json: {error}"
    if "conditions" in result and len(result["rests_on"]) != len(result["conditions"]):
        return "result.rests_on: expected one sentence for each condition"
    return None


def _difference(wanted: Any, got: Any, path: str) -> str | None:
    if equal(wanted, got):
        return None
    if isinstance(wanted, list) and isinstance(got, list):
        wanted, got = dict(enumerate(wanted)), dict(enumerate(got))
    if not (isinstance(wanted, dict) and isinstance(got, dict)):
        return f"{path}: expected {_show(wanted)}, got {_show(got)}"
    for key in wanted | got:
        if key not in wanted or key not in got:
            return f"{path}.{key}: {'missing' if key in wanted else 'not expected'}"
        if found := _difference(wanted[key], got[key], f"{path}.{key}"):
            return found
    return None


def _show(value: Any) -> str:
    return json.dumps(value)[:200]
