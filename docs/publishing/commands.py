"""The reference of every command and option, from the commands' own help."""

import inspect
import re
from collections.abc import Iterator

import click

from entropy_mcp.cli.main import main as entropy
from entropy_mcp.main import main as server

from .layout import inline, terms


def reference() -> str:
    top = click.Context(entropy, info_name="entropy")
    contexts = [*_subcommands(top), click.Context(server, info_name="entropy-mcp")]
    return "\n\n".join(["## Every option", *(block for context in contexts for block in _section(context))])


def _subcommands(context: click.Context) -> Iterator[click.Context]:
    if isinstance(context.command, click.Group):
        for name, command in context.command.commands.items():
            inner = click.Context(command, parent=context, info_name=name)
            yield inner
            yield from _subcommands(inner)


def _section(context: click.Context) -> Iterator[str]:
    command = context.command
    yield f"### {context.command_path}"
    yield f"```text\n{' '.join([context.command_path, *command.collect_usage_pieces(context)])}\n```"
    for text in command.help, command.epilog:
        yield from map(_paragraph, filter(None, inspect.cleandoc(text or "").split("\n\n")))
    records = [option.get_help_record(context) for option in command.params if isinstance(option, click.Option)]
    if any(records):
        yield terms((_code(flags), inline(meaning)) for flags, meaning in filter(None, records))


def _paragraph(text: str) -> str:
    """Click keeps the lines of a paragraph that starts with a backspace. Two columns of them are forms and examples."""
    if not text.startswith("\b"):
        return f"<p>{inline(text)}</p>"
    lines = text.splitlines()[1:]
    rows = [re.split(r" {2,}", line.strip()) for line in lines]
    if all(len(row) == 2 for row in rows):
        return terms((_code(form), _code(example)) for form, example in rows)
    return "\n".join(["```text", *lines, "```"])


def _code(text: str) -> str:
    return f"<code>{inline(text)}</code>"
