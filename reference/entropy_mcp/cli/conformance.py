"""The conformance command."""

import sys

import click

from entropy_core.adapter import PROFILES
from entropy_core.encoding import Object
from entropy_core.errors import invalid

from ..conformance.cases import HarnessError
from . import terminal
from .common import command, json_option


@command("conformance")
@click.argument("adapter", nargs=-1, metavar="[-- COMMAND...]")
@click.option("--profile", "profiles", multiple=True, type=click.Choice(PROFILES), help="Default: all that it offers.")
@click.option("--match", default="", metavar="TEXT", help="Only cases whose id contains this. It earns no claim.")
@click.option(
    "--timeout", default=60.0, type=click.FloatRange(0.01, 86_400), help="Seconds for each case. Default: 60."
)
@json_option
def conformance(adapter: tuple[str, ...], profiles: tuple[str, ...], match: str, timeout: float, as_json: bool) -> None:
    """Run the vectors against an implementation's adapter, or else against this one.

    Exits 0 if every case passed, 1 if any failed or none ran, and 2 if the run could not be made.
    """
    from ..conformance.runner import run

    try:
        report = run(adapter, profiles, match, timeout)
    except HarnessError as error:
        raise invalid("command", str(error)) from None
    if as_json:
        terminal.as_json(report)
    else:
        _show(report)
    sys.exit(0 if report["passed"] else 1)


def _show(report: Object) -> None:
    for failure in report["failures"]:
        terminal.say(f"FAIL {failure['id']} ({', '.join(failure['rules'])})", f"     {failure['problem']}")
    terminal.say(f"Implementation: {report['implementation']}")
    for name, tally in report["profiles"].items():
        terminal.say(f"  {name:<9} {tally['passed']} of {tally['passed'] + tally['failed']} cases pass")
    if report["claims"]:
        terminal.say(f"It conforms to {', '.join(report['claims'])}, at manifest {report['manifest']}")
    elif not report["passed"] and not report["failures"]:
        terminal.say("No case ran, so nothing was shown.")


COMMANDS = [conformance]
