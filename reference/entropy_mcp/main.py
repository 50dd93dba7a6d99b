"""The `entropy-mcp` command."""

import logging

import click

from . import EntropyError, __version__
from .common.program import Program
from .common.settings import Settings
from .tools import Toolbox


@click.command(cls=Program)
@click.option("--http", is_flag=True, help="Serve Streamable HTTP at /mcp, on ENTROPY_HOST and ENTROPY_PORT.")
@click.version_option(__version__)
def main(http: bool) -> None:
    """Serve Entropy's five tools over MCP, on standard input and output unless --http is given."""
    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # the SDK quotes bad messages, which may hold a seed
    try:
        if http:
            try:
                from .service.http import serve
            except ModuleNotFoundError:
                raise click.ClickException("--http needs the extra: install Entropy with [http].") from None
        else:
            from .server.stdio import serve
        serve(Toolbox(Settings.from_env()))
    except EntropyError as error:
        raise click.ClickException(error.message) from None
