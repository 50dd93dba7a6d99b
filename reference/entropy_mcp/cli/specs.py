"""A draw spec from words and options."""

import re
from typing import NamedTuple

import click

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity, without
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.schemas import check

from ..intent.reading import match_or_exchange, read_spec
from ..lists.lists import EntryList
from ..lists.records import read_argument
from ..views.operations import GroupsView, view_of
from .batches import parts_of
from .common import as_typed, given, options
from .entries import list_options
from .terminal import say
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
    click.option("--max", metavar="N", help="int, lottery: the greatest value."),
    click.option("--encoding", metavar="hex|base64", help="bytes: how to write them."),
    click.option("--groups", metavar="N|NAME=RATIO,...", help="split: how many groups, or their names."),
    click.option("--size", type=int, help="split: the fewest groups of at most this many."),
    click.option("--strata", metavar="COLUMN", multiple=True, help="split: balance within each value of this column."),
    click.option("--block-sizes", metavar="N,...", help="split: fill in list order, by permuted blocks."),
    click.option("--mode", metavar="gifts|cycle|pairs", help="match: what kind of arrangement. Default: gifts."),
    click.option("--apart", metavar="COLUMN|A,B,...", multiple=True, help="split, match: keep these apart."),
    click.option("--forbid", metavar="COLUMN|FROM,TO", multiple=True, help="match: FROM does not give to TO."),
    click.option("--fields", metavar="FILE", help="records: the fields, as JSON."),
    click.option("--repeat", type=int, help="Make the draw this many times, as one batch."),
    click.option("--per", metavar="COLUMN", help="choose: pick within each value of this column."),
    click.option("--tiers", metavar="COLUMN", help="shuffle: order by this column, and by chance within each tier."),
    click.option("--tier-order", metavar="A,B,...", help="The tiers, first to last. Default: numbers, least first."),
)
_OPTIONS = {"count", "repeat", *(name for form in FORMS.values() for name in (*form.same, *form.others))}


class Asked(NamedTuple):
    spec: DrawSpec
    listed: EntryList | None


def take_spec(arguments: Object) -> Asked:
    """Build and accept the spec, and remove its words and options from a command's arguments."""
    operation, words, whole = arguments.pop("operation"), arguments.pop("words"), arguments.pop("spec")
    chosen = given({name: arguments.pop(name) for name in sorted(_OPTIONS)})
    if whole:
        require(not (operation or chosen), "spec", "--spec is the whole draw. Give no operation or its options.")
        return Asked(read_spec(read_argument(whole)), None)
    require(operation, "operation", "Name an operation, such as `shuffle alice bob`, or give --spec. See --help.")
    check({"operation": operation}, "random.arguments")
    newer = {"assign": "split", "quota": "records"}.get(operation)
    require(not newer, "operation", f"Use {newer}. To repeat an earlier {operation}, give it as JSON with --spec.")
    require(operation in FORMS, "operation", "For a batch, use --repeat, --per, --tiers or NAME=NOTATION, or --spec.")
    form = FORMS[operation]
    for name in chosen:
        if name != "repeat" and not form.takes(name):
            takers = ", ".join(each for each in FORMS if FORMS[each].takes(name))
            raise invalid(name, f"{operation} takes no {as_typed(name)}. That option is for {takers}.")

    params, listed = form.read(list(words), chosen)
    if form.counts and "count" in chosen:
        require(form.counts not in params, "words", "The count is given both ways. Keep one.")
        params[form.counts] = chosen["count"]
    params |= {name: chosen[name] for name in form.same if name in chosen}
    parts = parts_of(operation, params, list(words), listed, chosen)
    try:
        if "repeat" in chosen and operation != "dice":
            parts[0]["draw_spec"] = _accept(operation, params).to_dict()
        spec = _accept("batch", {"parts": parts}) if parts else _accept(operation, params)
    except EntropyError as error:
        raise EntropyError(error.code, _in_typed_words(error.message, form, chosen), error.parameter) from None
    if isinstance(view := view_of(spec), GroupsView) and (sizes := view.strata()):
        say(sizes, err=True)
    return Asked(spec, listed)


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
    say("Each list that is kept apart became a stratum, which keeps it apart too.", err=True)
    strata = [labels.get(identity(item), "others") for item in params["items"]]
    return read_spec({"operation": operation, "params": without(params, "apart") | {"strata": strata}})


def _in_typed_words(message: str, form: Form, chosen: Object) -> str:
    """A message names a parameter as the user did: `-n`, and not `params.count`."""

    def typed(found: re.Match[str]) -> str:
        name = "count" if found[1] == form.counts else found[1]
        return as_typed(name) if name in chosen else found[1]

    message = re.sub(r"^params(?:\.params)?\.(\w+)", typed, message).replace(" in params.params", "")
    return re.sub(r"^(k)(?= plus alternates)", typed, message)
