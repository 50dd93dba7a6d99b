"""The commands that draw: draw, commit, reveal, random and spec."""

import json
import re
import sys
from pathlib import Path
from typing import Any, Literal

import click

from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, compact, normalise
from entropy_core.english import as_text
from entropy_core.errors import invalid, require
from entropy_core.schemas import check

from ..common.answer import Answer
from ..intent import notices, refusals
from ..intent.addresses import publishes_address
from ..lists.lists import EntryList
from ..lists.parts import find_parts
from ..lists.records import read_argument, tidy_hex
from ..tools import random as random_tool
from ..tools import results
from . import entries, rescue, show, terminal
from .common import command, given, hex_option, json_option, options, output_option, person, toolbox
from .delivery import Delivery, outcome_options, result_options
from .specs import USAGE, spec_options, take_spec
from .terminal import say

_commit_options = options(
    click.option("-d", "--description", help="What the draw is for. The receipt publishes it."),
    click.option("--seed", help="A seed of your own, which proves less than a fresh one."),
    click.option("--topic", help="A name agreed beforehand. The issuer numbers each attempt under it."),
    click.option("--request-id", help="Repeating the command with this gives the same result, and spends no attempt."),
    click.option("--anchor-beacon", is_flag=True, help="Mix in a drand round a few seconds ahead."),
    click.option("--reveal-at", metavar="TIME", help="Use the first round from then: +2m, or 2027-01-31T18:00+01:00."),
    click.option("--public", is_flag=True, help="A beacon draw with no secret, which anyone can finish."),
    click.option("--publish-addresses", is_flag=True, help="Let the receipt publish email addresses."),
)


def _with_forms(function: Any) -> Any:
    function.__doc__ += f"\n\n{USAGE}"
    return function


def _commit_or_draw(operation: Literal["commit", "draw"], arguments: Object) -> None:
    from ..issuer.orders import Order

    delivery, backend = Delivery(arguments), toolbox().backend
    asked = take_spec(arguments)
    delivery.expect(asked.wanted.name, asked.listed)
    require(not (delivery.slips and arguments["public"]), "slips", "Anyone can see the pairs of a --public draw.")
    order = Order.read(operation, asked.wanted, given(arguments), delivery.form)
    with terminal.progress() as progress, rescue.guarded(person(progress)) as caller:
        if operation == "draw":
            delivery.finished(backend.draw(order, caller))
        else:
            delivery.pending(backend.commit(order, caller))
    sys.exit(2 if delivery.failed else 0)


@command("draw")
@options(spec_options, _commit_options)
@click.option("--change-list", is_flag=True, help="deal: the list is meant to differ from that of the last deal.")
@options(output_option("the receipt"), outcome_options, result_options)
@_with_forms
def draw(**arguments: Any) -> None:
    """Make a draw with a receipt: commit and reveal in one step."""
    _commit_or_draw("draw", arguments)


@command("commit")
@options(spec_options, _commit_options)
@click.option("--await-challenge", is_flag=True, help="Mix in a phrase that the other party picks after seeing the id.")
@click.option(
    "--witnessed", is_flag=True, help="Have ENTROPY_WITNESSES cosign it, so that `prove` can show it was first."
)
@options(output_option("the commitment, without its seed,"), result_options)
@_with_forms
def commit(**arguments: Any) -> None:
    """Lock in a draw now, to reveal later."""
    _commit_or_draw("commit", arguments)


def _phrase(challenge: str | None, in_hex: str | None) -> str | None:
    if in_hex is None:
        return challenge
    require(challenge is None, "challenge", "Give --challenge or --challenge-hex, not both.")
    try:
        return bytes.fromhex(in_hex).decode()
    except ValueError:
        raise invalid("challenge", "--challenge-hex must be the UTF-8 of the phrase, in hex.") from None


@command("reveal")
@click.argument("commitment")
@click.option("--seed", help="The seed that commit gave. A public draw, or a `draw` under a topic, needs none.")
@click.option("--challenge", help="The other party's phrase, exactly as given.")
@hex_option("--challenge-hex", help="The phrase as UTF-8 in hex, where a terminal might change it.")
@hex_option("--beacon-signature", help="The round's signature, if no relay can be reached.")
@options(output_option("the receipt"), outcome_options, result_options)
@click.option("--from", "source", metavar="FILE", help="For --table: the file of the list, whose columns it keeps.")
@entries.list_options
def reveal(commitment: str, seed: str | None, beacon_signature: str | None, **arguments: Any) -> None:
    """Finish a draw. COMMITMENT is an id in this machine's log, or any code, link, ticket or file."""
    delivery = Delivery(arguments)
    phrase = _phrase(arguments["challenge"], arguments["challenge_hex"])
    backend = toolbox().backend
    is_id = re.fullmatch("[0-9a-f]{64}", tidy_hex(commitment))
    named = tidy_hex(commitment) if is_id else read_argument(commitment)
    if seed is None and isinstance(named, dict):
        seed = named.get("seed")  # a saved `commit` result
    secrets = {"seed": seed, "challenge": phrase, "beacon_signature": beacon_signature}
    with terminal.progress() as progress:
        held = backend.held(named, person(progress))
        if delivery.slips or arguments["source"]:
            delivery.expect(held.commitment.operation_name, _own_rows(held.commitment.spec, given(arguments), delivery))
        revealed = backend.reveal(held.commitment, secrets, person(progress))
    made = held.finished(revealed.value) if isinstance(held, Ticket) else revealed.value
    delivery.finished(
        Answer(made, revealed.notices, first_challenge=revealed.first_challenge),
        None if is_id else _source(commitment, made),
    )
    sys.exit(2 if delivery.failed else 0)


def _own_rows(spec: DrawSpec, chosen: Object, delivery: Delivery) -> EntryList | None:
    if "source" not in chosen:
        return None
    require(delivery.table, "source", "--from is for --table.")
    listed = entries.from_file(chosen["source"], chosen)
    problem = "That is not the list that was committed to. Give the same file, --column and exclusions."
    is_same = find_parts(listed, spec) if spec.name == "batch" else listed.items == spec.params.get("items")
    require(is_same, "source", problem)
    return listed


def _source(argument: str, made: Receipt | Ticket) -> str:
    """A word that names the same commitment or ticket again. Standard input, say, cannot be read twice."""
    names_a_file = rescue.is_plain(Path(argument).as_posix()) and not argument.startswith("-") and len(argument) < 200
    if (names_a_file and Path(argument).is_file()) or len(made.commitment.spec.canonical) > 1 << 20:
        return argument
    return made.code if isinstance(made, Ticket) else made.commitment.code


@command("random")
@options(spec_options, click.option("--seed", help="Any text. The same seed gives the same result."))
@options(outcome_options, json_option)
@_with_forms
def random(**arguments: Any) -> None:
    """Draw with no receipt and no log."""
    delivery = Delivery(arguments)
    asked = take_spec(arguments)
    spec = asked.spec
    delivery.expect(spec.name, asked.listed)
    request = normalise(given(arguments))
    check({"operation": spec.name, **request}, "random.arguments")
    with terminal.progress() as progress:
        answer = random_tool.draw(spec, request, person(progress))
    result = terminal.told(answer).json
    delivery.files(spec, result)
    if delivery.as_json:
        terminal.as_json(results.as_json(answer))
    else:
        _show_random(spec, result, delivery)
    sys.exit(2 if delivery.failed else 0)


def _show_random(spec: DrawSpec, result: Object, delivery: Delivery) -> None:
    if delivery.quiet:
        show.values(spec, result)
    elif not delivery.slips:
        show.outcome(spec, result, show.PREVIEW if delivery.table and not delivery.failed else None)
    for name, block in result.get("conformance", {}).items():
        fit = "too few records to judge the fit" if "note" in block else f"chi-squared p = {block['p_value']:.3g}"
        say(f"{name}: {as_text(block['counts'])}; {fit}", err=True)
    if "state" in result:
        say(f"For the next deal: {terminal.quoted('--state', compact(result['state']))}", err=True)
    if result["seed"] and not result["seeded"]:
        say(f"Repeat it with --seed {result['seed']}", err=True)


@command("spec")
@spec_options
@_with_forms
def spec(**arguments: Any) -> None:
    """Print a draw spec without drawing, to agree on it and pass it to `verify --draw-spec` or `--series`."""
    accepted = take_spec(arguments).spec
    # It may be wanted to verify an earlier draw, so nothing that the specification accepts is refused.
    refused = refusals.review(accepted, is_replay=True) if accepted.name != "deal" else []  # for --series
    for notice in *refused, *notices.on_spec(accepted):
        terminal.warn(notice)
    if publishes_address(accepted):
        terminal.warn("This has email addresses, so a draw with a receipt will need --publish-addresses.")
    click.echo(json.dumps(accepted.to_dict()))


COMMANDS = [draw, commit, reveal, random, spec]
