"""Giving the user a result, in each form that they asked for."""

from pathlib import Path

import click

from entropy_core.documents.commitment import Kind
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import require
from entropy_core.explain.sentences import DOUBTS
from entropy_core.verify import verify
from entropy_core.verify.assurance import doubts_of
from entropy_core.verify.expect import Expect
from entropy_core.verify.ticket import TicketVerification

from ..common.answer import Answer
from ..common.arguments import ResultForm
from ..common.caller import Limits
from ..common.pending import Pending
from ..lists.lists import EntryList
from ..lists.new_files import check_output, free_name
from ..lists.result_tables import table_of
from ..tools import results
from . import rescue, saving, show, terminal
from .common import json_option, options, toolbox
from .sharing import Sharing, check_qr, qr_option
from .terminal import say

result_options = options(
    qr_option,
    json_option,
    click.option("--brief", is_flag=True, help="Print JSON with a code in place of the records."),
)
outcome_options = options(
    click.option("-q", "--quiet", is_flag=True, help="Print only the result, one value a line."),
    click.option("--table", type=click.Path(path_type=Path), help="Save the rows and their results: .csv or .xlsx."),
    click.option(
        "--slips", type=click.Path(path_type=Path), help="match: save a file for each giver, and show no pair."
    ),
)


class Delivery:
    """Its options are taken out of a command's arguments, and checked before anything is drawn."""

    def __init__(self, arguments: Object) -> None:
        self.output: Path | None = arguments.pop("output", None)
        self.table: Path | None = arguments.pop("table", None)
        self.slips: Path | None = arguments.pop("slips", None)
        self.qr: str | None = arguments.pop("qr", None)
        self.form: ResultForm = "brief" if arguments.pop("brief", False) else "full"
        self.as_json: bool = arguments.pop("as_json") or self.form == "brief"
        self.quiet: bool = arguments.pop("quiet", False)
        self.listed: EntryList | None = None
        self.failed = False
        check_output(self.output)
        check_output(self.slips, "slips")
        saving.check_table(self.table, self.output)
        is_one_file = self.output and self.slips and self.output.absolute() == self.slips.absolute()
        require(not is_one_file, "output", "Two options name the same file.")
        check_qr(self.qr)
        problem = "--quiet prints only the result, so it takes no --json, --brief or --slips."
        require(not (self.quiet and (self.as_json or self.slips)), "quiet", problem)
        shows_pairs = self.table or self.as_json or self.qr
        require(
            not (self.slips and shows_pairs),
            "slips",
            "--slips hides the pairs, so it takes no --table, --json or --qr.",
        )

    def expect(self, operation: str, listed: EntryList | None = None) -> None:
        """Remember the list, and refuse an option that does not suit the operation."""
        require(not self.slips or operation in ("match", "exchange"), "slips", "--slips is for match.")
        self.listed = listed

    def files(self, spec: DrawSpec, outcome: Object) -> None:
        if self.table and not saving.save_table(self.table, table_of(spec, outcome, self.listed)):
            self.failed = True
        if self.slips and not saving.save_slips(self.slips, spec, outcome):
            self.failed = True

    def _print_json(self, answer: Answer[results.Made]) -> None:
        terminal.as_json(results.as_json(results.of_draw(answer, self.form, Limits(), toolbox())))

    def finished(self, answer: Answer[Receipt | Ticket], source: str | None = None) -> None:
        """`source` is how to name a commitment that is not in this log."""
        made = terminal.told(answer)
        receipt = results.receipt_in(made)
        self.files(receipt.commitment.spec, receipt.outcome)
        if self.slips and not self.output and self.slips.is_dir():
            self.output = free_name(f"{self.slips}-receipt-for-after-the-party")  # not among what is sent out
        if self.quiet and not self.output and not _is_in_history(receipt):
            self.output = free_name(f"receipt-{made.id[:8]}")
        sharing = Sharing(
            made,
            f"receipt-{made.id[:8]}",
            self.output,
            self.qr,
            quiet=self.as_json or self.quiet or bool(self.slips) or _is_in_series(receipt),
            private=bool(self.slips),
        )
        if self.as_json:
            self._print_json(answer)
        elif self.quiet:
            self._show_values(receipt)
        else:
            self._show(
                made, show.PREVIEW if (self.output and sharing.saved) or (self.table and not self.failed) else None
            )
        sharing.show("check it")
        if not self.as_json and sharing.saved:
            say(
                "",
                f"Receipt saved in {sharing.path}" + (". It shows every pair." if self.slips else ""),
                err=self.quiet,
            )
        elif not self.as_json and (sharing.failed or not (self.quiet or _is_in_series(receipt))):
            command = rescue.reveal_command(receipt.commitment.header(), receipt.reveal, source)
            say("", "To get the receipt:", command, err=self.quiet)
        self.failed = self.failed or sharing.failed

    def _show_values(self, receipt: Receipt) -> None:
        show.values(receipt.commitment.spec, receipt.outcome)
        if not _is_in_series(receipt):  # where the last turn of a round is always forced
            for doubt in doubts_of(receipt.commitment, receipt.reveal.get("challenge")):
                terminal.warn(DOUBTS[doubt])

    def _show(self, made: Receipt | Ticket, most: int | None) -> None:
        if isinstance(made, Receipt) and _is_in_series(made):
            show.deal(made, most)
            return
        verdict = results.own_verdict(made, toolbox())
        if isinstance(verdict, TicketVerification):
            if verdict.valid:
                show.ticket(verdict)
        elif not self.slips:
            show.outcome(made.commitment, results.receipt_in(made).outcome, most)
            say("")
        show.verdict(verdict)
        if "later_attempt" in verdict.warnings:
            say(f"To show every attempt together, as for a game: entropy history {made.commitment.topic_name}")

    def pending(self, answer: Answer[Pending]) -> None:
        pending = terminal.told(answer)
        commitment = pending.commitment
        sharing = Sharing(commitment, f"commitment-{pending.id[:8]}", self.output, self.qr, self.as_json)
        if self.as_json:
            self._print_json(answer)
        else:
            say(f"Commitment id: {pending.id}", "")
            chain = toolbox().settings.beacon_chain() if commitment.anchor else None
            terminal.paragraph(verify(commitment, Expect(beacon_chain=chain)).summary)
        sharing.show("share now")
        self.failed = sharing.failed
        if not self.as_json:
            _say_how_to_finish(pending, sharing)


def _is_in_series(receipt: Receipt) -> bool:
    return receipt.commitment.operation_name == "deal" and _is_in_history(receipt)


def _is_in_history(receipt: Receipt) -> bool:
    """Whether its topic's history will give this receipt again. That of a `commit` with a secret seed does not."""
    commitment = receipt.commitment
    is_draw = click.get_current_context().info_name == "draw"
    return is_draw and commitment.topic is not None and commitment.seed_source != "caller"


def _say_how_to_finish(pending: Pending, sharing: Sharing) -> None:
    commitment = pending.commitment
    if sharing.saved:
        say("", f"Commitment saved in {sharing.path}. It holds no secret.")
    if commitment.witnessed:
        say("", f"Every witness has cosigned it. After the round, run: entropy prove {commitment.topic_name}")
    private = "Keep this line private until the reveal. It has the seed, which the log does not:"
    spec = commitment.spec
    hides_gifts = spec.name in ("match", "exchange") and spec.params.get("mode") != "pairs" and not commitment.public
    say(
        "",
        "To finish:" if commitment.public else private,
        rescue.reveal_command(commitment.header(), {"seed": pending.seed}, slips=hides_gifts),
    )
    if hides_gifts:
        say("With --slips, no pair is shown. Leave it out to see them all.")
    if commitment.kind is Kind.CHALLENGE:
        say("Share the commitment, wait for their phrase, and add it in quotes at the end of that line.")
