"""What every command shares: options, errors and `--json`."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..common.caller import Caller, Limits, Progress, ignore
from ..common.errors import UnfinishedError
from ..common.settings import Settings
from ..lists.numbers import NUMBER
from ..lists.records import tidy_hex
from ..tools import Toolbox
from . import rescue, terminal

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def hex_option(*names: str, help: str) -> Decorator:
    return click.option(*names, metavar="HEX", type=tidy_hex, help=help)


def output_option(what: str) -> Decorator:
    return click.option("-o", "--output", type=click.Path(path_type=Path), help=f"Save {what} in this new file.")


def options(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def toolbox() -> Toolbox:
    """The tools under this command's settings."""
    context = click.get_current_context()
    if context.obj is None:
        context.obj = Toolbox(Settings.from_env())
    tools: Toolbox = context.obj
    return tools


def person(progress: Progress = ignore) -> Caller:
    """Whoever is at the terminal."""
    return Caller(limits=Limits(advice_values=MAX_COUNT), on_progress=progress)


class _Command(click.Command):
    """Reads `-5` as a word. Any other unknown option is still refused, or a misspelt one would be drawn."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [word.lstrip("-") if NUMBER.fullmatch(word) else word for word in args]
        _, _, order = self.make_parser(ctx).parse_args(words)
        for option in order:
            takes_one_value = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one_value and order.count(option) > 1:
                raise click.UsageError(f"{' or '.join(option.opts)} is given more than once. Keep one.", ctx)
        ctx.meta["typed"] = list(args)
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)


def as_typed(name: str) -> str:
    """An option of the running command, in the spelling that the user chose."""
    context = click.get_current_context()
    spellings = next(option.opts for option in context.command.params if option.name == name)
    used = (each for word in context.meta["typed"] for each in spellings if word.startswith(each))
    return next(used, spellings[-1])


def command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command that reports a refusal in its own format, and exits 2."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(**arguments: Any) -> None:
            try:
                function(**arguments)
            except BrokenPipeError:
                raise  # click ends quietly
            except OSError as error:
                _report(EntropyError("internal", f"Cannot write the result: {error.strerror}."), as_json=False)
            except EntropyError as error:
                _report(error, bool(arguments.get("as_json") or arguments.get("brief")))

        return click.command(name, _Command)(run)

    return decorate


def _report(error: EntropyError, as_json: bool) -> None:
    if isinstance(error, UnfinishedError):
        rescue.hand_over(error, as_json)
    elif as_json:
        terminal.as_json(error.as_json())
    else:
        terminal.say(f"Error: {error}", err=True)
    for stream in sys.stdout, sys.stderr:
        _drop_unwritten(stream)
    sys.exit(2)


def _drop_unwritten(stream: Any) -> None:
    """Python would try a failed write again as it exits, and change the exit code."""
    try:
        if stream:
            stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def given(values: Object) -> Object:
    """The options that the user set."""
    return {name: value for name, value in values.items() if value is not None and value is not False and value != ()}
