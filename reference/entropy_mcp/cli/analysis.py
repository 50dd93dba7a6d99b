"""The test and explore commands."""

import sys
from typing import Any

import click

from entropy_core.encoding import Object

from ..common.caller import Caller
from ..lists.options import SOURCE_OPTIONS, source_of
from ..lists.records import read_argument
from ..lists.sequences import read_sequence
from ..tools import call, results
from ..views.escapes import inert
from . import terminal
from .common import command, given, json_option, toolbox
from .entries import source_options
from .words import numbers_by_name, weights_by_value

_BAR = 40


@command("test")
@click.argument("file")
@click.option("--min", type=float, help="The least value that the source could give.")
@click.option("--max", type=float, help="The greatest such value.")
@click.option("--expected", metavar="SYMBOL:W,...", help="Every possible symbol, such as heads,tails or a:3,b:1.")
@click.option("--distribution", help="A distribution of `entropy random sample`.")
@click.option("--dist-params", metavar="NAME=N,...", help="Its parameters, such as mean=0,sd=1.")
@click.option("--input-type", help="bits, hex, base64, integers, floats, labels, or bytes for a binary file.")
@click.option("--tests", metavar="NAME,...", help="Default: all eight.")
@click.option("--alpha", type=float, help="The false-alarm rate of the verdict. Default: 0.05.")
@click.option("--block-length", type=int, help="The pattern length of the serial test.")
@click.option("--column", metavar="NAME", help="The column, or JSON member, that holds the values.")
@source_options
@json_option
def test(file: str, column: str | None, as_json: bool, **more: Any) -> None:
    """Look for bias or pattern in a file of values. Exits 0 on a pass, and 1 on a fail or when inconclusive."""
    source = source_of(file, given({name: more.pop(name) for name in SOURCE_OPTIONS}))
    arguments = given(more)
    for name, read in ("expected", weights_by_value), ("dist_params", numbers_by_name), ("tests", list):
        if name in arguments:
            text = arguments[name]
            arguments[name] = read_argument(text) if text.startswith("{") else read(text.split(","))
    arguments["sequence"] = read_sequence(source, more["input_type"], column)
    result = call(toolbox(), "test", arguments, Caller()).value.json
    if as_json:
        terminal.as_json(result)
    else:
        _show_test(result)
    sys.exit(0 if result["verdict"] == "pass" else 1)


def _show_test(result: Object) -> None:
    terminal.say(
        result["verdict"].capitalize(), colour={"fail": "red", "inconclusive": "yellow"}.get(result["verdict"])
    )
    terminal.paragraph(" ".join([result["summary"], *result["assumptions"]]))
    rows = result["counts"]
    if rows:
        scale = _BAR / max(max(row["observed"], row["expected"]) for row in rows)
        labels = [inert(row["label"])[:24] for row in rows]
        terminal.say("", "Observed (#) against expected (|):")
        for label, row in zip(labels, rows, strict=True):
            bar, mark = ("#" * round(row["observed"] * scale)).ljust(_BAR), round(row["expected"] * scale)
            counts = f"{row['observed']:,} against {row['expected']:,.1f}"
            terminal.say(f"{label:>{max(map(len, labels))}} {bar[:mark]}|{bar[mark:]} {counts}")
    terminal.say("")
    for name, found in result["tests"].items():
        p_value = f"p = {found['p_value']:.2g}" if found["applicable"] else "not run"
        terminal.paragraph(found["detail"], f"{name:<12} {p_value:<13}")


@command("explore")
@click.argument("arms", nargs=-1)
@click.option("--strategy", help="thompson (the default), ucb1 or epsilon_greedy.")
@click.option(
    "--state", metavar="FILE", help='Tallies as JSON, in a file or in place: {"a": {"pulls": 9, "successes": 4}}.'
)
@click.option("--epsilon", type=float, help="epsilon_greedy's chance of a uniform pick. Default: 0.1.")
@click.option("--seed", help="Any text. The same seed gives the same pick.")
@json_option
def explore(arms: tuple[str, ...], state: str | None, epsilon: float | None, as_json: bool, **more: Any) -> None:
    """Pick which of ARMS to try next.

    thompson assumes that each pull pays 0 or 1, and ucb1 between 0 and 1. epsilon_greedy takes any reward.
    """
    more |= {"state": state and read_argument(state), "params": None if epsilon is None else {"epsilon": epsilon}}
    answer = call(toolbox(), "explore", {"arms": arms, **given(more)}, Caller())
    result = terminal.told(answer).json
    if as_json:
        return terminal.as_json(results.as_json(answer))
    terminal.say(result["arm"], "", f"Reason: {result['reason'].replace('_', ' ')}")
    terminal.say(
        *(f"  {arm}: {'untried' if score is None else f'{score:.4g}'}" for arm, score in result["scores"].items())
    )
    return None


COMMANDS = [test, explore]
