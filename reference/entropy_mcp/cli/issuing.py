"""The commands about the log: list, history, issuer, export and audit."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from entropy_core.documents.checkpoints import NoteKey
from entropy_core.encoding import Object
from entropy_core.english import plural
from entropy_core.errors import require

from .. import api
from ..common.arguments import read_arguments
from ..common.caller import Caller
from ..lists.decoding import decode, read_bytes, unfenced
from ..lists.new_files import check_output
from ..lists.records import tidy_id
from ..tools import call, results
from ..views.histories import history_table
from . import show, terminal
from .common import command, given, hex_option, json_option, output_option, person, toolbox
from .saving import check_table, save, save_table
from .sharing import Sharing, check_qr, qr_option

_FAULTS = {
    "form": "it is not a commitment or a reveal note",
    "intact": "a commitment was altered",
    "issuer": "a commitment is signed by another key",
    "sequence": "a commitment is missing, repeated or out of order",
    "attempt": "the attempt number is wrong",
    "note": "it notes the reveal of a commitment that does not come before it",
    "last_id": "the last id that was expected is not in it",
    "key": "the log's key is missing or damaged",
}
_LISTS = {"unrevealed": "Never revealed", "rechallenged": "Revealed with more than one challenge"}


@command("list")
@click.option("--limit", type=int, help="How many rows. Default: 20.")
@click.option("--since", metavar="TIME", help="A date (UTC), or a time with its offset.")
@click.option("--topic", help="Only this topic.")
@click.option("--topic-prefix", metavar="TEXT", help="Only topics that start with this.")
@click.option("--before", type=int, metavar="N", help="Only commitments numbered below this, for the next page.")
@json_option
def list_(as_json: bool, **arguments: Any) -> None:
    """Show this machine's commitments, newest first."""
    result = call(toolbox(), "commitment", {"operation": "list", **given(arguments)}, Caller()).value.json
    if as_json:
        return terminal.as_json(result)
    terminal.say(f"Issuer: {result['issuer']}" if result["issuer"] else "Nothing has been drawn on this machine.")
    for row in result["commitments"]:
        topic = row["topic"] and f"{row['topic']['name']}, attempt {row['topic']['attempt']}"
        details = [
            row["committed_at"],
            row["operation"],
            row["kind"],
            "revealed" if row["revealed"] else "not revealed",
        ]
        terminal.say(f"{row['sequence']}. {row['commitment_id']}")
        terminal.say("   " + " | ".join(filter(None, [*details, topic, row["description"]])))
    if "next" in result:
        terminal.say(f"For older ones, add --before {result['next']}")
    return None


@command("history")
@click.argument("topic")
@output_option("the history")
@click.option("--table", type=click.Path(path_type=Path), help="Save a row for each result: .csv or .xlsx.")
@qr_option
@json_option
@click.option("--brief", is_flag=True, help="Print JSON with a code in place of the records.")
def history(topic: str, output: Path | None, table: Path | None, qr: str | None, as_json: bool, brief: bool) -> None:
    """Show every attempt under TOPIC, with each result that can be recovered. `verify` checks a history."""
    check_output(output)
    check_table(table, output)
    check_qr(qr)
    tools = toolbox()
    with terminal.progress() as progress:
        answer = tools.backend.history(read_arguments("history", {"topic": topic})["topic"], person(progress))
    found = terminal.told(answer)
    sharing = Sharing(found, f"history-{topic.replace('/', '-')}", output, qr, quiet=as_json or brief)
    if brief:
        terminal.as_json(results.as_json(results.in_brief(answer, tools.settings)))
    elif as_json:
        terminal.as_json(results.with_notices(found.to_dict(), answer.all_notices()))
    else:
        verdict = found.verify(**tools.with_configured_chain({}))
        if verdict.valid:
            show.history(verdict)
        show.verdict(verdict)
    sharing.show("check it")
    if sharing.saved:
        terminal.say(f"History saved in {sharing.path}", err=as_json or brief)
    has_table = table is None or save_table(table, history_table(found.attempts))
    sys.exit(0 if has_table and not sharing.failed else 2)


@command("issuer")
@click.option("--new", is_flag=True, help="Set the log and its key aside, and start afresh under a new key.")
@click.option(
    "--resume",
    metavar="ID",
    type=tidy_id,
    help="After a restore, a failover or an upgrade: sign again, if the log has this id.",
)
@json_option
def issuer(new: bool, resume: str | None, as_json: bool) -> None:
    """Print the issuer's public key. The key, and a database's tables, are made if there are none."""
    own = toolbox().backend
    require(not (new and resume), "resume", "Give --new or --resume, not both.")
    if resume is not None:
        own.administration().resume(resume)
        terminal.say("The log has that commitment, and takes new ones again.", err=True)
    if new:
        terminal.say(
            f"The old log and key are in {own.administration().retire()}. Tell those who trust the old key.", err=True
        )
    if toolbox().settings.database_url() and not toolbox().settings.issuer_url:
        own.administration().check()
    for_witnesses = NoteKey.of_issuer(own.key)
    if as_json:
        terminal.as_json({"issuer": own.key, "origin": for_witnesses.name, "verifier_key": str(for_witnesses)})
    else:
        terminal.say(f"The public key of {own.place}:", err=True)
        terminal.say(own.key)
        terminal.say(f"For a witness, its origin is {for_witnesses.name}", err=True)
        terminal.say(f"and its verifier key is {for_witnesses}", err=True)


@command("export")
@output_option("it")
def export(output: Path | None) -> None:
    """Write the signed chain of commitments as JSON Lines, without draw specs."""
    check_output(output)
    chain = b"".join(terminal.told(toolbox().backend.administration().export()))
    if not output:
        click.echo(chain, nl=False)
    elif not save(output, chain):
        sys.exit(2)


@command("audit")
@click.argument("file", required=False)
@hex_option("--issuer", help="The key that must have signed it.")
@click.option("--last-id", type=tidy_id, help="The latest id that you know of. It must be in the chain.")
@click.option("--strict", is_flag=True, help="Also exit 1 if a topic was tried again, or a draw had a second phrase.")
@json_option
def audit(file: str | None, strict: bool, as_json: bool, **arguments: Any) -> None:
    """Check an exported log, or this machine's. Exits 0 if the chain is whole, and 1 if not."""
    lines = io.BytesIO(unfenced(decode(read_bytes(file))).encode()) if file else None
    report = api.audit(lines, given(arguments))
    if as_json:
        terminal.as_json(report)
    else:
        _show_audit(report, any_issuer=bool(file) and not arguments["issuer"])
    retried = strict and bool(report["repeated_topics"] or report["rechallenged"])
    if retried:
        terminal.say("It fails --strict: a topic was tried again, or a draw had a second phrase.", err=True)
    sys.exit(0 if report["whole"] and not retried else 1)


def _show_audit(report: Object, any_issuer: bool) -> None:
    count = plural(report["commitments"], "commitment")
    if fault := report["fault"]:
        place = f"at line {fault['line']} of the export, " if fault["line"] else ""
        terminal.say(f"Not whole: {place}{_FAULTS[fault['check']]}. It holds for the first {count}.", colour="red")
    else:
        terminal.say(f"The chain is whole: {count}.")
    if report["commitments"]:
        terminal.say(f"Issuer: {report['issuer']}", f"Last id: {report['last_id']}")
    for name, heading in _LISTS.items():
        if report[name]:
            terminal.say(f"{heading}, by the log's unsigned notes:", *(f"  {entry}" for entry in report[name]))
    for topic, attempts in report["repeated_topics"].items():
        terminal.say(f"Topic tried {attempts} times: {topic}")
    if any_issuer:
        terminal.say("With no --issuer, anyone could have made this chain.")
    terminal.say("Commitments after the last id may have been cut off. An audit cannot see that.")


COMMANDS = [list_, history, issuer, export, audit]
