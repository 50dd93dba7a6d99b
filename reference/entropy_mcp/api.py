"""Functions that take and give plain JSON values, on the issuer that the environment names."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from .caller import Caller
from .core import audit as audit_rules
from .core.audit import AuditReport
from .core.encoding import Object
from .documents import id_in
from .settings import Settings
from .tools import Toolbox, checking
from .tools.commitment import as_receipt


class Verdict(dict[str, Any]):
    """A verdict as plain JSON: see `schemas/verdict.json`. Unlike other dicts, it is false when it is invalid."""

    def __bool__(self) -> bool:
        return bool(self["valid"])


class DrawOptions(TypedDict, total=False):
    description: str
    seed: str | int
    topic: str
    request_id: str
    anchor_beacon: bool
    reveal_at: str
    public: bool
    witnessed: bool
    publish_addresses: bool
    brief: bool


class RevealOptions(TypedDict, total=False):
    seed: str | int
    challenge: str
    beacon_signature: str
    brief: bool


_toolbox_for = lru_cache(maxsize=4)(Toolbox)


def _tools() -> Toolbox:
    """The environment is read at each call, and an issuer is kept for as long as it stays the same."""
    return _toolbox_for(Settings.from_env())


def call(tool: str, arguments: Any, caller: Caller | None = None) -> Object:
    """Run a tool on arguments that fit `schemas/<tool>.arguments.json`. A refusal raises EntropyError."""
    result = _tools().call(tool, arguments, caller)
    if "verification" in result:
        result["verification"] = Verdict(result["verification"])
    return Verdict(result) if "valid" in result else result


def draw(draw_spec: Object, **options: Unpack[DrawOptions]) -> Object:
    """Commit and reveal. The result has `outcome`, `commitment`, `reveal` and `verification`, and is a receipt."""
    return call("commitment", {"operation": "draw", "draw_spec": draw_spec, **options})


def commit(draw_spec: Object, *, await_challenge: bool = False, **options: Unpack[DrawOptions]) -> Object:
    """Log and sign a commitment. The result has `commitment` and `seed`. The log keeps no copy of the seed."""
    request = {"operation": "commit", "draw_spec": draw_spec, "await_challenge": await_challenge}
    return call("commitment", {**request, **options})


def reveal(commitment: Object | str, **options: Unpack[RevealOptions]) -> Object:
    """Finish a commitment: its record or code, or an id in this machine's log. The result is that of `draw`."""
    name = "commitment_id" if isinstance(commitment, str) else "commitment_record"
    return call("commitment", {"operation": "reveal", name: commitment, **options})


def verify_chain(record: Object | bytes | str, reveal: Object | None = None, expect: Object | None = None) -> Verdict:
    """Check a receipt (parsed, as JSON, or as a code), or a commitment and its reveal. It reads no setting or file."""
    receipt = record if reveal is None else as_receipt(record, reveal)
    return Verdict(checking.verify_input(receipt, _given(expect)).to_dict())


def inspect(commitment: Object | bytes | str, expect: Object | None = None) -> Verdict:
    """Check a commitment before its reveal."""
    return Verdict(checking.inspect_input(commitment, _given(expect)).to_dict())


def issuer_key() -> str:
    """The public key of this machine's log, made on first use."""
    return _tools().issuer.key


def new_issuer() -> tuple[str, str]:
    """Set the log and its key aside and start afresh. Gives the new public key, and the folder with the old files."""
    issuer = _tools().issuer
    folder = issuer.retire()
    return issuer.key, str(folder)


def export_log() -> list[bytes]:
    """This machine's log as JSON lines, without draw specs."""
    return _tools().issuer.export()


def audit(lines: Iterable[bytes] | None = None, expect: Object | None = None) -> AuditReport:
    """Check an exported log, or else this machine's against its own key. `expect` may have `issuer` and `last_id`."""
    if isinstance(expect, dict) and isinstance(expect.get("last_id"), str):
        expect = expect | {"last_id": id_in(expect["last_id"])}
    if lines is None:
        return _tools().issuer.audit(expect)
    return audit_rules.audit(lines, _given(expect))


def _given(expect: Object | None) -> Any:
    return {} if expect is None else expect
