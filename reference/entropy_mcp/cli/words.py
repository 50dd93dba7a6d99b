"""How each operation is written on the command line."""

import json
import os
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from entropy_core.encoding import MAX_SAFE, Object
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, require

from ..intent import refusals
from ..lists.decoding import decode, read_bytes, read_json, unfenced
from ..lists.lists import EntryList
from ..lists.numbers import number
from ..lists.options import edited, strata_of, with_rules
from . import entries

_LIST_OPTIONS = ("source", *entries.FILE_OPTIONS, *entries.EDIT_OPTIONS)
_MAX_NUMBERED_GROUPS = 100_000


class Typed(NamedTuple):
    """A draw's parameters, and the list that they came from."""

    params: Object
    listed: EntryList | None = None
    questions: Sequence[EntropyError] = ()


class Form(NamedTuple):
    """`same` is the options that become parameters as they are. `others` are for `read` to make sense of."""

    usage: str
    example: str
    read: Callable[[list[str], Object], Typed]
    counts: str | None = None  # what -k, -n and --count set
    same: Sequence[str] = ()
    others: Sequence[str] = ()

    def takes(self, option: str) -> bool:
        return option in (*self.same, *self.others) or (option == "count" and self.counts is not None)


def pairs(words: Sequence[str], separator: str = "=") -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words:
        name, between, value = word.partition(separator)
        require(between and name not in found, "words", f"{quote(word)} must be NAME{separator}VALUE, with a new name.")
        found[name] = value
    return found


def numbers_by_name(words: Sequence[str], separator: str = "=") -> Object:
    return {name: number(value, name) for name, value in pairs(words, separator).items()}


def weights_by_value(words: Sequence[str], separator: str = ":") -> Object:
    """VALUE:WEIGHT, or VALUE alone for a weight of 1."""
    stripped = map(str.strip, words)
    return numbers_by_name([word if separator in word else f"{word}{separator}1" for word in stripped], separator)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def _bytes(words: list[str], given: Object) -> Typed:
    require(len(words) <= 1, "words", "The form is `bytes COUNT`.")
    return Typed({"count": number(words[0], "COUNT")} if words else {})


def _range(words: list[str], given: Object) -> Typed:
    bounds: Object = {name: given[name] for name in ("min", "max") if name in given}
    if words:
        require(len(words) == 2, "words", "The forms are `int MIN MAX` and `lottery MIN MAX`.")
        require(not bounds, "words", "The range is given both ways. Keep one.")
        bounds = {"min": words[0], "max": words[1]}
    for name, text in bounds.items():
        require(re.fullmatch("-?[0-9]+", text), name, f"{name} must be a whole number in digits, not {quote(text)}.")
        if len(text) < 18 and abs(int(text)) <= MAX_SAFE:
            bounds[name] = int(text)
    return Typed(bounds)


def _lottery(words: list[str], given: Object) -> Typed:
    params = _range(words, given).params
    if "weights" in given:
        runs = [run.partition(":") for run in _split(given["weights"])]
        require(all(mark for _, mark, _ in runs), "weights", "For a lottery, --weights is runs, such as 600:1,100:3.")
        params["weights"] = [[number(length, "--weights"), number(weight, "--weights")] for length, _, weight in runs]
    return Typed(params)


def _sample(words: list[str], given: Object) -> Typed:
    require(words, "words", "Name a distribution, such as `sample normal mean=170 sd=8`.")
    params: Object = {"distribution": words[0]}
    if words[1:]:
        params["params"] = numbers_by_name(words[1:])
    return Typed(params)


def _attributes(words: list[str], given: Object) -> Typed:
    require(words, "words", "Give attributes, such as plan=free:3,pro:1 os=mac,windows.")
    return Typed({"attributes": {name: weights_by_value(text.split(",")) for name, text in pairs(words).items()}})


def _json_text(text: str) -> str:
    """JSON, or the name of a file that holds it."""
    return text if text.lstrip().startswith(("[", "{")) else decode(read_bytes(text))


def _records(words: list[str], given: Object) -> Typed:
    """The file holds a list of fields, the parameters, or an object that has each field's kind under its name."""
    example = '[{"name": "age", "min": 18, "max": 90}]'
    require("fields" in given and not words, "fields", f"Give --fields FILE, with JSON such as {example}.")
    text = _json_text(given["fields"])
    params = _as_params(read_json(text))
    as_written = {"operation": "records", "params": _as_params(json.loads(unfenced(text)))}
    return Typed(params, None, refusals.as_written(as_written))


def _as_params(fields: Any) -> Object:
    if isinstance(fields, dict) and isinstance(fields.get("fields"), list):
        return fields
    if isinstance(fields, dict) and all(isinstance(kind, dict) for kind in fields.values()):
        fields = [{"name": name, **kind} for name, kind in fields.items()]
    return {"fields": fields}


def _dice(words: list[str], given: Object) -> Typed:
    require(words, "words", "Give a notation, such as `dice 4d6kh3`. Put it in quotes if it has <, > or !.")
    return Typed({"notation": " ".join(words)})


def _entries(words: list[str], given: Object) -> EntryList:
    require(bool(words) != ("source" in given), "source", "Give the entries either as words or with --from FILE.")
    if not words:
        return entries.from_file(given["source"], given)
    require(not given.keys() & {"per", "tiers"}, "source", "--per and --tiers name a column of the file in --from.")
    require(not given.keys() & set(entries.FILE_OPTIONS), "source", "That option is for a list from --from FILE.")
    slip = len(words) == 1 and ("," in words[0] or os.path.isfile(words[0]))
    require(not slip, "words", "That is a single entry. Separate entries with spaces, or read a file with --from FILE.")
    weights = [number(word, "--weights") for word in _split(given["weights"])] if "weights" in given else None
    if weights:
        require(len(weights) == len(words), "weights", f"There are {len(weights)} weights for {len(words)} items.")
    return entries.tell(edited(EntryList.of(words, weights), given))


def _list(words: list[str], given: Object) -> Typed:
    listed = _entries(words, given)
    params: Object = {"items": listed.items}
    if listed.weights is not None:
        params["weights"] = listed.weights
    return Typed(params, listed)


def _deal(words: list[str], given: Object) -> Typed:
    """Under a topic, it may leave out everything."""
    params = {"state": read_json(_json_text(given["state"]))} if "state" in given else {}
    if "max" in given:
        params["n"] = number(given["max"], "--max")
    if not words and not given.keys() & set(_LIST_OPTIONS):
        return Typed(params)
    listed = _entries(words, given)
    return Typed({"items": listed.items} | params, listed)


def _groups(text: str) -> list[str] | Object:
    if text.isascii() and text.isdigit():
        require(
            len(text) < 7 and 2 <= int(text) <= _MAX_NUMBERED_GROUPS, "groups", "--groups must be from 2 to 100,000."
        )
        return [f"Group {number}" for number in range(1, int(text) + 1)]
    advice = "--groups takes a number, or two names or more with commas between, as in train=80%,test=20%."
    require("," in text, "groups", advice)
    if "=" not in text:
        return _split(text)
    ratios = pairs([word if "=" in word else f"{word}=1" for word in _split(text)])
    shares = {name: number(ratio.removesuffix("%"), name) for name, ratio in ratios.items() if ratio.endswith("%")}
    if shares:
        require(len(shares) == len(ratios), "groups", "Give every group a percentage, or none.")
        total = sum(shares.values())
        require(abs(total - 100) <= 1.5, "groups", f"The groups add up to {total:g}%. Name a group for the rest.")
    return shares or {name: number(ratio, name) for name, ratio in ratios.items()}


def _about_groups(text: str) -> list[EntropyError]:
    lacking = [word for word in _split(text) if "=" not in word]
    if "=" not in text or not lacking:
        return []
    problem = f"The group {quote(lacking[0])} has no ratio, so it would get 1."
    return [invalid("groups", f"{problem} Give every group one, as in train=80%,test=20%.")]


def _with_rules(listed: EntryList, given: Object) -> Object:
    params = with_rules(listed, given)
    entries.tell(listed)
    return params


def _grouping(words: list[str], given: Object) -> Typed:
    advice = "Give --groups: a number, names such as red,blue, or drug=2,placebo=1. Or give their --size."
    require(given.keys() & {"groups", "size"}, "groups", advice)
    params: Object = {"groups": _groups(given["groups"])} if "groups" in given else {}
    if "block_sizes" in given:
        params["block_sizes"] = [number(size, "--block-sizes") for size in _split(given["block_sizes"])]
    columns = given.get("strata", ())
    require("source" in given or not columns, "strata", "--strata names a column of the file in --from.")
    questions = _about_groups(given.get("groups", ""))
    if "count" in given and not words and not given.keys() & {"apart", *_LIST_OPTIONS}:
        return Typed(params, None, questions)
    listed = _entries(words, given)
    if columns:
        params["strata"] = strata_of(listed, columns)
    return Typed(_with_rules(listed, given) | params, listed, questions)


def _match(words: list[str], given: Object) -> Typed:
    listed = _entries(words, given)
    return Typed(_with_rules(listed, given), listed)


_UNWEIGHTED = tuple(name for name in _LIST_OPTIONS if name not in ("bonus", "as_chances"))
_GROUP_OPTIONS = "groups", "strata", "block_sizes"
FORMS = {
    "shuffle": Form("ITEM...", "alice bob carol", _list, others=["tiers", "tier_order", *_UNWEIGHTED]),
    "choose": Form(
        "ITEM...",
        "alice bob carol -k 2 --weights 3,1,1",
        _list,
        "k",
        ["alternates", "replacement"],
        ["weights", "per", "take_all", *_LIST_OPTIONS],
    ),
    "deal": Form(
        "[ITEM...]",
        "--from cards.txt -k 2 --topic game/7/deck",
        _deal,
        "k",
        ["mode", "copies"],
        ["state", "max", *_UNWEIGHTED],
    ),
    "split": Form(
        "ITEM...", "--from staff.txt --groups 4", _grouping, "n", ["size"], ["apart", *_GROUP_OPTIONS, *_UNWEIGHTED]
    ),
    "match": Form(
        "ITEM...", "ann bob cy dee --apart ann,bob", _match, None, ["mode"], ["apart", "forbid", *_UNWEIGHTED]
    ),
    "exchange": Form(
        "ITEM...", "(match turns to it for tight rules)", _match, others=["apart", "forbid", *_UNWEIGHTED]
    ),
    "dice": Form("[NAME=]NOTATION...", "4d6kh3 -n 6, or dice ann=1d20+3 bob=1d20", _dice, "count"),
    "lottery": Form("MIN MAX", "1 1200000 -k 400", _lottery, "k", ["alternates"], ["min", "max", "weights"]),
    "int": Form("MIN MAX", "1 6 -n 3", _range, "count", others=["min", "max"]),
    "records": Form("", "--fields personas.json -n 500", _records, "n", others=["fields"]),
    "constrained": Form("NAME=VALUE:W,...", "plan=free:3,pro:1 -n 200", _attributes, "n"),
    "sample": Form("DISTRIBUTION NAME=N...", "normal mean=170 sd=8 -n 5", _sample, "n"),
    "bytes": Form("[COUNT]", "16 --encoding base64", _bytes, "count", ["encoding"]),
}
