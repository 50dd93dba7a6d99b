"""The `entropy` command."""

import click

from .. import __version__
from ..common.program import Program
from . import analysis, checking, conformance, drawing, giveaway, issuing, operating, witnessing


class _Commands(Program, click.Group):
    pass


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__)
def main() -> None:
    """Random draws, with receipts that anyone can check.

    \b
    entropy draw shuffle alice bob carol dave -o receipt.json
    entropy verify receipt.json

    Every command exits 2 when it refuses its input.
    """


for module in drawing, checking, giveaway, issuing, witnessing, operating, analysis, conformance:
    for command in module.COMMANDS:
        main.add_command(command)
