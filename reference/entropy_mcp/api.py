"""Functions that take and give plain JSON values, on the issuer that the environment names."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from entropy_core.encoding import Object
from entropy_core.verify.audit import AuditReport
from entropy_core.verify.audit import audit as audit_export

from . import tools
from .common.arguments import read_arguments, read_audit_expectations
from .common.caller import Caller
from .common.errors import keeping_seed
from .common.settings import Settings
from .tools import Toolbox
from .tools.checking import verify_receipt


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
    change_list: bool
    quiet: bool
    brief: bool


class RevealOptions(TypedDict, total=False):
    seed: str | int
    challenge: str
    beacon_signature: str
    brief: bool
    quiet: bool


_toolbox_for = lru_cache(maxsize=4)(Toolbox)


def _toolbox() -> Toolbox:
    """The environment is read at each call, and an issuer is kept for as long as it stays the same."""
    return _toolbox_for(Settings.from_env())


def call(tool: str, arguments: Any, caller: Caller | None = None) -> Object:
    """Run a tool on arguments that fit `schemas/<tool>.arguments.json`. A refusal raises EntropyError."""
    with keeping_seed(caller or Caller()) as asking:
        result = tools.as_json(tools.call(_toolbox(), tool, arguments, asking))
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
    return call("commitment", {"operation": "reveal", "commitment_record": commitment, **options})


def verify_chain(record: Object | bytes | str, reveal: Object | None = None, expect: Object | None = None) -> Verdict:
    """Check a receipt (parsed, as JSON, or as a code), or a commitment and its reveal. It reads no setting or file."""
    given = {"receipt": record} if reveal is None else {"commitment_record": record, "reveal_record": reveal}
    request = read_arguments("verify", {**given, "expect": expect})
    return Verdict(tools.as_json(verify_receipt(request, Caller())))


def inspect(commitment: Object | bytes | str, expect: Object | None = None) -> Verdict:
    """Check a commitment before its reveal."""
    return Verdict(call("commitment", {"operation": "inspect", "commitment_record": commitment, "expect": expect}))


def issuer_key() -> str:
    """The public key of this machine's log, made on first use."""
    return _toolbox().issuer.key


def new_issuer() -> tuple[str, str]:
    """Set the log and its key aside and start afresh. Gives the new public key, and the folder with the old files."""
    issuer = _toolbox().issuer
    folder = issuer.backend.administration().retire()
    return issuer.key, str(folder)


def export_log() -> list[bytes]:
    """This machine's log as JSON lines, without draw specs."""
    return _toolbox().issuer.export()


def audit(lines: Iterable[bytes] | None = None, expect: Object | None = None) -> AuditReport:
    """Check an exported log, or else this machine's against its own key. `expect` may have `issuer` and `last_id`."""
    return _toolbox().issuer.audit(expect) if lines is None else audit_export(lines, read_audit_expectations(expect))
