"""A draw spec from words and options."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

import click

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity, without
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.schemas import check

from ..common.caller import Caller
from ..intent import refusals
from ..intent.reading import FOR_PART_OF_A_LIST, NextDeal, match_or_exchange, read_request, read_spec
from ..lists import questions
from ..lists.decoding import decode, read_bytes
from ..lists.lists import EntryList
from ..lists.records import find_record
from ..views.operations import GroupsView, view_of
from .batches import parts_of
from .common import as_typed, given, options, toolbox
from .entries import list_options, tell
from .terminal import say, warn
from .words import FORMS, Form

USAGE = "\b\n" + "\n".join(f"{f'{name} {form.usage}':<32} {name} {form.example}" for name, form in FORMS.items())

spec_options = options(
    click.argument("operation", required=False),
    click.argument("words", nargs=-1),
    click.option("--spec", metavar="FILE", help="A draw spec as JSON, in place of OPERATION and its options."),
    click.option("--from", "source", metavar="FILE", help="Read the items from a file or a spreadsheet; - is stdin."),
    list_options,
    click.option("--weights", metavar="COLUMN|W,...", help="A column of --from, or a weight for each item."),
    click.option("-k", "-n", "--count", type=int, help="How many picks, rolls, values or records."),
    click.option("--alternates", type=int, help="choose, lottery: further picks after the winners."),
    click.option("--replacement", is_flag=True, help="choose: an item can be picked more than once."),
    click.option("--min", metavar="N", help="int, lottery: the least value."),
    click.option("--max", metavar="N", help="int, lottery: the greatest value. deal: deal the numbers 1 to N."),
    click.option("--encoding", metavar="hex|base64", help="bytes: how to write them."),
    click.option("--groups", metavar="N|NAME=RATIO,...", help="split: how many groups, or their names."),
    click.option("--size", type=int, help="split: the fewest groups of at most this many."),
    click.option("--strata", metavar="COLUMN", multiple=True, help="split: balance within each value of this column."),
    click.option("--block-sizes", metavar="N,...", help="split: fill in list order, by permuted blocks."),
    click.option("--mode", help="match: gifts (the default), cycle or pairs. deal: deck (the default), rota or trial."),
    click.option("--copies", type=int, help="deal: how many sets of the items. 3 suits most trials."),
    click.option("--state", metavar="JSON|FILE", help="deal: what is out, where there is no --topic to remember it."),
    click.option("--apart", metavar="COLUMN|A,B,...", multiple=True, help="split, match: keep these apart."),
    click.option("--forbid", metavar="COLUMN|FROM,TO", multiple=True, help="match: FROM does not give to TO."),
    click.option("--fields", metavar="FILE", help="records: the fields, as JSON."),
    click.option("--repeat", type=int, help="Make the draw this many times, as one batch."),
    click.option("--per", metavar="COLUMN", help="choose: pick within each value of this column."),
    click.option("--take-all", is_flag=True, help="With --per: take all of a value that has too few entries."),
    click.option("--tiers", metavar="COLUMN", help="shuffle: order by this column, and by chance within each tier."),
    click.option(
        "--tier-order",
        metavar="A,B,...",
        multiple=True,
        help="The tiers, first to last. Default: numbers, least first.",
    ),
)
_OPTIONS = {"count", "repeat", *(name for form in FORMS.values() for name in (*form.same, *form.others))}


class Asked(NamedTuple):
    """Only a deal under a topic has no whole spec."""

    wanted: DrawSpec | NextDeal
    listed: EntryList | None

    @property
    def spec(self) -> DrawSpec:
        assert isinstance(self.wanted, DrawSpec)
        return self.wanted


def take_spec(arguments: Object) -> Asked:
    """Build and accept the spec, and remove its words and options from a command's arguments."""
    operation, words, whole = arguments.pop("operation"), arguments.pop("words"), arguments.pop("spec")
    chosen = given({name: arguments.pop(name) for name in sorted(_OPTIONS)})
    if whole:
        require(not (operation or chosen), "spec", "--spec is the whole draw. Give no operation or its options.")
        text = whole if whole.lstrip().startswith("{") else decode(read_bytes(whole))
        wanted = read_request(find_record(text), arguments.get("topic"))
        if wanted.name in ("records", "batch"):
            with suppress(ValueError):  # the spec may stand inside other text
                _settle(refusals.as_written(json.loads(text)), arguments)
        return Asked(wanted, None)
    require(operation, "operation", "Name an operation, such as `shuffle alice bob`, or give --spec. See --help.")
    check({"operation": operation}, "random.arguments")
    newer = {"assign": "split", "quota": "records"}.get(operation)
    require(not newer, "operation", f"Use {newer}. To repeat an earlier {operation}, give it as JSON with --spec.")
    require(operation in FORMS, "operation", "For a batch, use --repeat, --per, --tiers or NAME=NOTATION, or --spec.")
    form = FORMS[operation]
    for name in chosen:
        if name != "repeat" and not form.takes(name):
            takers = ", ".join(each for each in FORMS if FORMS[each].takes(name))
            wants_part = (operation, name) in (("shuffle", "count"), ("sample", "source"), ("sample", "column"))
            advice = FOR_PART_OF_A_LIST if wants_part else f"That option is for {takers}."
            raise invalid(name, f"{operation} takes no {as_typed(name)}. {advice}")

    params, listed, asked = form.read(list(words), chosen)
    _settle([*asked, *(questions.about(listed, operation, chosen) if listed else [])], arguments)
    if form.counts and "count" in chosen:
        require(form.counts not in params, "words", "The count is given both ways. Keep one.")
        params[form.counts] = chosen["count"]
    params |= {name: chosen[name] for name in form.same if name in chosen}
    parts = parts_of(operation, params, list(words), listed, chosen)
    if listed:
        tell(listed)
    try:
        if operation == "deal" and not parts:
            return Asked(read_request({"operation": operation, "params": params}, arguments.get("topic")), listed)
        if "repeat" in chosen and operation != "dice":
            parts[0]["draw_spec"] = _accept(operation, params).to_dict()
        spec = _accept("batch", {"parts": parts}) if parts else _accept(operation, params)
    except EntropyError as error:
        raise EntropyError(error.code, _in_typed_words(error.message, form, chosen), error.parameter) from None
    if isinstance(view := view_of(spec), GroupsView) and (sizes := view.strata()):
        say(sizes, err=True)
    return Asked(spec, listed)


def _settle(asked: list[EntropyError], arguments: Object) -> None:
    """A replay, a repeated request and a spec that is only printed get warnings in place of questions."""
    if not asked:
        return
    request_id = arguments.get("request_id")
    is_replay = "seed" not in arguments or arguments["seed"] is not None  # `spec` has no such option
    for notice in refusals.settle(
        asked, is_replay or bool(request_id and toolbox().backend.has_request(request_id, Caller()))
    ):
        warn(notice)


def _accept(operation: str, params: Object) -> DrawSpec:
    """Where trying would take too long to keep some lists apart, strata do it exactly, if nobody is in two lists."""
    if operation == "match":
        return match_or_exchange(params)
    try:
        return read_spec({"operation": operation, "params": params})
    except EntropyError as error:
        is_too_tight = (operation, error.code, error.parameter) == ("split", "limit_exceeded", "params.apart")
        lists = params.get("apart", []) if is_too_tight and "strata" not in params else []
        labels = {identity(item): f"apart {number}" for number, listed in enumerate(lists, 1) for item in listed}
        if not labels or len(labels) < sum(map(len, lists)):
            raise
    say(
        "Each list that is kept apart became a stratum. That keeps it apart too, but the chances differ: two such "
        "lists fall into the same groups more often than under --apart.",
        err=True,
    )
    strata = [labels.get(identity(item), "others") for item in params["items"]]
    return read_spec({"operation": operation, "params": without(params, "apart") | {"strata": strata}})


def _in_typed_words(message: str, form: Form, chosen: Object) -> str:
    """A message names a parameter as the user did: `-n`, and not `params.count`."""

    def typed(found: re.Match[str]) -> str:
        name = "count" if found[1] == form.counts else found[1]
        return as_typed(name) if name in chosen else found[1]

    message = re.sub(r"^params(?:\.params)?\.(\w+)", typed, message).replace(" in params.params", "")
    return re.sub(r"^(k)(?= plus alternates)", typed, message)
