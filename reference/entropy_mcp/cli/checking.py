"""The commands that check records: verify and inspect. They write nothing and use no network."""

import sys
from typing import Any, cast

import click

from entropy_core.documents import reading
from entropy_core.documents.commitment import Kind
from entropy_core.documents.document import Document
from entropy_core.encoding import Object
from entropy_core.verify import verify
from entropy_core.verify.assurance import DOUBTS
from entropy_core.verify.expect import Expect
from entropy_core.verify.history import HistoryVerification
from entropy_core.verify.proof import ProofVerification
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Judgement, Report, Verification

from ..common.settings import as_v1_chain
from ..lists.records import read_argument, tidy_id
from . import show, terminal
from .common import command, given, hex_option, json_option, options, person, toolbox
from .terminal import say

_LEVELS = ["consistent", "unpredictable", "fair"]

_expect_options = options(
    click.option(
        "--commitment-id",
        "--id",
        type=tidy_id,
        metavar="ID",
        help="The one id, code or link that you got before the reveal.",
    ),
    click.option("--challenge", help="Your own copy of the phrase that you chose after getting the id."),
    click.option("--held-since", metavar="TIME", help="When you got the id, such as 2027-01-31T17:50+01:00."),
    click.option("--ticket-held-since", metavar="TIME", help="For a ticket: when you got it."),
    click.option(
        "--witness",
        metavar="VKEY",
        multiple=True,
        help="For a proof. Repeat it for every witness that was agreed: with one left out, a proof shows nothing.",
    ),
    hex_option("--issuer", help="The public key of an issuer that you already trusted."),
    click.option("--topic", help="The one topic agreed before the draw."),
    click.option("--draw-spec", metavar="FILE", help="The agreed draw, as `entropy spec` prints it."),
    click.option("--series", metavar="FILE", help="For a history: its agreed first deal, as `entropy spec` prints it."),
    click.option("--beacon-chain", metavar="FILE", help="Info of a drand chain, other than quicknet, that you trust."),
)


def _expect(arguments: Object) -> Expect:
    expect = given(arguments)
    if "witness" in expect:
        expect["witnesses"] = [key.strip() for key in expect.pop("witness")]
    files = {name: read_argument(expect[name]) for name in ("draw_spec", "series", "beacon_chain") if name in expect}
    if "beacon_chain" in files:
        files["beacon_chain"] = as_v1_chain(files["beacon_chain"])
    return Expect.from_user(toolbox().with_configured_chain(expect | files))


@command("verify")
@click.argument("file")
@_expect_options
@click.option("--require", "level", type=click.Choice(_LEVELS), default="consistent", help="Exit 1 below this level.")
@click.option(
    "--allow-doubt",
    type=click.Choice(list(DOUBTS)),
    multiple=True,
    help="A doubt that you accept. Any other fails a --require above consistent.",
)
@json_option
def verify_(file: str, level: str, allow_doubt: tuple[str, ...], as_json: bool, **arguments: Any) -> None:
    """Check a receipt, a history, a ticket or a proof. FILE may also be a code or a link.

    Exits 0 if valid, 1 if invalid or below --require, and 2 if unreadable.

    The options say what you knew beforehand. Take them from your own records: copied from the receipt, they make a
    forgery read as fair.
    """
    with terminal.progress() as progress:
        document: Document[Any] = reading.read_for_verify(read_argument(file), person(progress))
        verdict: Judgement[Any] = verify(document, _expect(arguments), person(progress))
    if as_json:
        terminal.as_json(verdict.to_dict())
    else:
        if verdict.valid:
            _show_contents(verdict)
        show.verdict(verdict)
        if isinstance(verdict, TicketVerification) and verdict.valid and verdict.outcome is None:
            say("After the draw, `entropy reveal` on this ticket says whether it won.")
        if verdict.reaches(level, verdict.doubts) and not verdict.reaches(level, allow_doubt):
            flags = " ".join(f"--allow-doubt {code}" for code in verdict.doubts)
            say(f"A verdict in doubt does not count as {level}. If you accept that doubt, add {flags}.", colour="red")
        elif verdict.valid and not verdict.reaches(level, allow_doubt):
            say(f"This is below the level that you required, {level}.", colour="red")
            _say_what_is_missing(verdict, arguments)
    sys.exit(0 if verdict.reaches(level, allow_doubt) else 1)


def _show_contents(verdict: Judgement[Any]) -> None:
    document = verdict.document
    if isinstance(verdict, TicketVerification):
        show.ticket(verdict)
    elif isinstance(verdict, HistoryVerification):
        show.history(verdict)
    else:
        show.outcome(document.commitment, document.outcome, None if document.from_code else show.PREVIEW)
        say("")
        show.entries(document.commitment)
    if isinstance(verdict, ProofVerification) and verdict.similar_topics:
        say(f"Topics that are nearly the same: {', '.join(verdict.similar_topics)}")


def _say_what_is_missing(verdict: Judgement[Any], arguments: Object) -> None:
    kind = verdict.document.commitment.kind if isinstance(verdict, Verification) else None
    needed: tuple[str, ...] = ()
    if isinstance(verdict, TicketVerification):
        needed = "commitment_id", "held_since", "ticket_held_since"
    elif isinstance(verdict, ProofVerification):
        needed = "issuer", "topic", "witness"
    elif kind is Kind.CHALLENGE:
        needed = "commitment_id", "challenge"
    elif kind is None or arguments["issuer"] or arguments["topic"]:
        needed = "issuer", "topic"
    elif kind is Kind.BEACON:
        needed = "commitment_id", "held_since"
    if missing := [f"--{name.replace('_', '-')}" for name in needed if not arguments[name]]:
        say(f"You gave no {' or '.join(missing)}. Use only what your own records show.")


@command("inspect")
@click.argument("file")
@options(_expect_options, json_option)
def inspect(file: str, as_json: bool, **arguments: Any) -> None:
    """Check a commitment or a ticket before its reveal, and show what it will draw and when. Exits as verify does."""
    with terminal.progress() as progress:
        document = reading.read(read_argument(file), person(progress))
    held = reading.before_reveal(document)
    report: Report[Any] = verify(cast(Document[Any], held), _expect(arguments))
    if held != document:
        terminal.warn("this also has a reveal, which inspect does not check. Use verify.")
    if as_json:
        terminal.as_json(report.to_dict())
    else:
        if isinstance(report, TicketVerification) and report.valid:
            show.ticket(report)
        elif report.valid:
            show.entries(held.commitment)
            say(f"Commitment id: {held.id}")
        show.verdict(report)
    sys.exit(0 if report.valid else 1)


COMMANDS = [verify_, inspect]
