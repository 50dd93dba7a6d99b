"""The giveaway commands: open, close and check."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from entropy_core.documents.prizes import prizes_in, prizes_line
from entropy_core.encoding import Object
from entropy_core.english import as_text, plural, quote
from entropy_core.errors import require
from entropy_core.likeness import repeats
from entropy_core.verify.assurance import MARGIN
from entropy_core.verify.expect import Expect

from ..common.caller import Limits
from ..giveaway import folder as names
from ..giveaway.folder import Folder
from ..giveaway.plan import Plan
from ..giveaway.posts import require_room
from ..giveaway.prizes import read_prize, require_one_reading
from ..giveaway.steps import Opened, check_giveaway, close_giveaway, is_committed, open_giveaway
from ..intent import refusals
from ..intent.addresses import has_address
from ..lists import questions
from ..lists.lists import EntryList
from ..lists.records import tidy_id
from ..tools.results import with_notices
from . import entries, terminal
from .common import command, given, hex_option, json_option, options, person, toolbox
from .terminal import say

_MAX_ENTRY_CHARS = 1000  # in a ticket
_SHORT_NOTICE_SECONDS = 600
_folder = click.Path(path_type=Path)


@click.group("giveaway")
def giveaway() -> None:
    """A public draw of prizes, in two commands."""


def _plan(listed: EntryList, chosen: Object) -> Plan:
    prizes = list(map(read_prize, chosen.get("prize", ())))
    k = sum(prize.times for prize in prizes) or chosen.get("count", 1)
    lines = [chosen.get("description"), prizes_line(prizes) if prizes else None]
    plan = Plan(
        entries=list(map(as_text, listed.items)),
        weights=listed.weights,
        k=k,
        alternates=chosen.get("alternates", 0),
        description="\n".join(filter(None, lines)),
        reveal_at=chosen["reveal_at"],
        sealed="sealed" in chosen,
        topic=chosen.get("topic"),
        witnessed="witnessed" in chosen,
    )
    return plan if "alternates" in chosen else plan.with_usual_alternates()


def _review(plan: Plan, listed: EntryList, chosen: Object) -> None:
    """Refuse a new giveaway that may not be what its organiser meant."""
    refusals.settle(questions.about(listed, "choose", chosen), is_replay=False)
    for typed in chosen.get("prize", ()):
        require_one_reading(typed)
    require(
        chosen.get("count", plan.k) == plan.k, "count", f"The prizes make {plural(plan.k, 'winner')}, so leave out -k."
    )
    require_room(plan, toolbox().settings.verify_url())
    if plan.sealed:
        longest = max(plan.entries, key=len)
        problem = f"A ticket takes an entry of 1 to {_MAX_ENTRY_CHARS:,} characters. The longest is {quote(longest)}."
        require(all(plan.entries) and len(longest) <= _MAX_ENTRY_CHARS, "file", problem)
    elif "publish_addresses" not in chosen:
        problem = "The list has email addresses, and would be public for ever."
        advice = "Add --sealed to keep it private, or --publish-addresses if everyone on it has agreed."
        require(not has_address("\n".join(plan.entries)), "sealed", f"{problem} {advice}")
    problem = "The name or a prize has an email address, which would be public for ever. If that is meant, add"
    require(
        "publish_addresses" in chosen or not has_address(plan.description),
        "description",
        f"{problem} --publish-addresses.",
    )


@command("open")
@click.argument("file")
@options(
    entries.list_options,
    click.option("--weights", metavar="COLUMN", help="The column that says how many chances each entry has."),
    click.option("--prize", metavar="NAME", multiple=True, help="A prize, best first. 'Silver x2' is two of them."),
    click.option("-k", "-n", "--count", type=int, help="How many winners, if the prizes have no names. Default: 1."),
    click.option("--alternates", type=int, help="How many more to draw, to replace winners. Default: 3 or more."),
    click.option("--reveal-at", metavar="TIME", required=True, help="When: 2027-03-01T18:00+01:00, or +2d."),
    click.option("--sealed", is_flag=True, help="Keep the list private, and make a ticket for each entrant."),
    click.option("--publish-addresses", is_flag=True, help="Publish a list although it has email addresses."),
    click.option("-d", "--description", help="The giveaway's name. It is published."),
    click.option("--topic", help="A name agreed beforehand. The issuer numbers each attempt under it."),
    click.option("--witnessed", is_flag=True, help="Have ENTROPY_WITNESSES cosign it. It needs --topic."),
    click.option("-o", "--output", type=_folder, required=True, help="A new folder for the giveaway's files."),
    json_option,
)
def open_(file: str, output: Path, as_json: bool, **arguments: Any) -> None:
    """Lock in the list in FILE, the prizes and the time. If it is stopped, run it again to finish the same giveaway."""
    chosen, folder, tools = given(arguments), Folder(output), toolbox()
    listed = entries.from_file(file, chosen)
    plan = _plan(listed, chosen)
    with folder.using():
        earlier = folder.earlier_plan()
        if earlier is None or not is_committed(folder, earlier, tools):
            _review(plan, listed, chosen)
        elif "alternates" not in chosen:
            plan = replace(plan, alternates=earlier.alternates)
        with folder.locked(), terminal.progress() as progress:
            caller = replace(person(progress), limits=Limits(advice_values=0))
            answer = open_giveaway(folder, plan, listed, "publish_addresses" in chosen, tools, caller)
    opened = terminal.told(answer)
    if as_json:
        details = {"entries": len(plan.entries), "winners": plan.k, "alternates": plan.alternates}
        notices = [*answer.notices, *filter(None, [_too_late(opened, folder)])]
        terminal.as_json(
            with_notices({"commitment_id": opened.commitment.id, **details, "files": folder.files()}, notices)
        )
        return
    say(
        f"The giveaway has {plural(len(plan.entries), 'entry', 'entries')}, {plural(plan.k, 'winner')} "
        f"and {plural(plan.alternates, 'alternate')}.",
        *([f"Name: {chosen['description']}"] if chosen.get("description") else []),
        *(f"Prize: {prize.name} ({plural(prize.times, 'winner')})" for prize in prizes_in(plan.description, plan.k)),
        f"Commitment id: {opened.commitment.id}",
        "",
    )
    if too_late := _too_late(opened, folder):
        say(too_late)
    else:
        _say_what_to_send(opened, plan, folder)


def _too_late(opened: Opened, folder: Folder) -> str | None:
    """Why the announcement should not be posted now, if it should not."""
    if folder.has(names.RESULT):
        return f"This giveaway is already closed. Its result is in {folder.path / names.RESULT}."
    if opened.seconds_left < MARGIN / 1000:
        return (
            "The draw is past, or under a minute away, so an announcement that is posted now can never show it to be "
            "fair. If you announced it in time, finish it with: "
            f"entropy giveaway close {terminal.quoted(str(folder.path))}"
        )
    return None


def _say_what_to_send(opened: Opened, plan: Plan, folder: Folder) -> None:
    output = folder.path
    if opened.page is None:
        terminal.warn("ENTROPY_VERIFY_URL is not set, so entrants get codes to paste into a verify page, and no links.")
    if opened.seconds_left < _SHORT_NOTICE_SECONDS:
        terminal.warn("The draw is very soon. It is fair only for those who see the announcement a minute before it.")
    attach = "" if opened.post_has_link else f" The list is too long for a link, so attach {output / names.COMMITMENT}."
    say(f"- Post {output / names.ANNOUNCEMENT} now, where every entrant sees it and it cannot be edited.{attach}")
    if folder.has(names.SHORT_ANNOUNCEMENT):
        say(f"- On X, post {output / names.SHORT_ANNOUNCEMENT}, which is the same draw in 280 characters.")
    say(
        f"- Its QR code is {output / names.QR_CODE}."
        if folder.has(names.QR_CODE)
        else "- It is too long for a QR code."
    )
    if plan.sealed:
        say(f"- Send each entrant their own link from {output / names.TICKETS}. Do not post that file.")
        if folder.has(names.TICKET_LINK):
            say(f"- {output / names.TICKET_LINK} has the words for that mail, and what to do if long links are cut.")
        say(f"- Keep {output / names.PLAN} private and safe. Without it, nobody can tell who has which number.")
    say(f"- After the draw, run: entropy giveaway close {terminal.quoted(str(output))}")


@command("close")
@click.argument("folder", type=_folder)
@hex_option("--beacon-signature", help="The round's signature, if no relay can be reached.")
@json_option
def close(folder: Path, beacon_signature: str | None, as_json: bool) -> None:
    """Finish the draw, and say who won. It gives the same winners every time."""
    files = Folder(folder)
    with files.using(), terminal.progress() as progress:
        answer = close_giveaway(files, toolbox(), person(progress), beacon_signature)
    receipt, placings = terminal.told(answer)
    if as_json:
        drawn = [{"result": each.label, "entry": each.entry, "number": each.number} for each in placings]
        terminal.as_json(with_notices({"commitment_id": receipt.id, "drawn": drawn}, answer.notices))
        return
    for each in placings:
        say(f"{each.label}: {each.entry}" + ("" if each.number is None else f" (ticket {each.number})"))
    say("", f"Post {folder / names.RESULT}. The list above is in {folder / names.WINNERS}, for your own use.")
    if names.RECEIPT.encode() in (folder / names.RESULT).read_bytes():
        say(f"The post has no room for a link, so attach {folder / names.RECEIPT}.")
    if files.has(names.FULL_RESULT):
        say(f"One post cannot hold everyone, so attach {folder / names.FULL_RESULT}.")
    if files.has(names.PROOF):
        say(f"Publish {folder / names.PROOF} with it.")


@command("check")
@click.argument("folder", type=_folder)
@click.option(
    "--commitment-id", "--id", type=tidy_id, metavar="ID", help="The id, code or link in the public announcement."
)
@json_option
def check(folder: Path, as_json: bool, **arguments: Any) -> None:
    """Confirm that the private list gives the public root, count and weights. Exits 1 if it does not."""
    files, expect = Folder(folder), Expect.from_user(toolbox().with_configured_chain(given(arguments)))
    with files.using(), terminal.progress() as progress:
        plan, commitment, problems = check_giveaway(files, expect, person(progress))
    weights = plan.chances()
    root = commitment.spec.params.get("root") if not problems else None
    details = {
        "entries": len(plan.entries),
        "chances": sum(weights),
        "duplicates": sum(repeats([plan.entries])),
        "root": root,
    }
    if as_json:
        terminal.as_json({"valid": not problems, "problems": problems, "commitment_id": commitment.id, **details})
    elif problems:
        say("Not confirmed.", *problems, colour="red")
    else:
        say(f"Confirmed: the list in {folder / names.PLAN} is the one that was committed to.", colour="green")
        say(
            f"Commitment id: {commitment.id}",
            *(f"{name.capitalize()}: {value}" for name, value in details.items() if value is not None),
        )
        say(f"Weights: from {min(weights)} to {max(weights)}")
        if expect.commitment_id is None:
            say("This folder could be of another draw. Give --id with the link from the public announcement.")
        say("This does not show that the entries are real people: read the list.")
    sys.exit(1 if problems else 0)


for each_command in open_, close, check:
    giveaway.add_command(each_command)

COMMANDS = [giveaway]
