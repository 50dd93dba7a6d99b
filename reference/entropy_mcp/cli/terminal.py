"""Writing to a terminal. Everything printed passes through `say`, so a user's text stays text."""

import json
import os
import re
import shlex
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from ..common.answer import Answer
from ..common.caller import Progress, Step
from ..views.escapes import inert

T = TypeVar("T")

_QUIET_SECONDS = 1  # work that ends sooner shows no progress


def say(*lines: str, err: bool = False, colour: str | None = None) -> None:
    text = "\n".join(map(inert, lines))
    click.echo(click.style(text, fg=colour, bold=True) if colour else text, err=err)


def quoted(*words: str) -> str:
    """Words as this system's shell takes them."""
    return " ".join(map(for_windows if os.name == "nt" else shlex.quote, words))


def for_windows(word: str) -> str:
    """A word as both PowerShell and cmd take it. Where no one form suits both, it is PowerShell's."""
    if re.fullmatch(r"[\w./:][\w./:+-]*|-[\w-]*", word, re.ASCII):
        return word
    if re.search('[$`"\u201c-\u201e]', word):
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


def warn(text: str) -> None:
    say(f"Warning: {text}", err=True)


def paragraph(text: str, indent: str = "") -> None:
    say(*textwrap.wrap(text, 100, initial_indent=indent, subsequent_indent=" " * len(indent), break_long_words=False))


def as_json(result: object) -> None:
    click.echo(json.dumps(result))


def told(answer: Answer[T]) -> T:
    """Print an answer's notices, and give its value."""
    for notice in answer.all_notices():
        warn(notice)
    return answer.value


@contextmanager
def progress() -> Iterator[Progress]:
    """Long work gets a line on standard error, and on a terminal also its share done. Short work shows nothing."""
    start, announced, is_terminal = time.monotonic(), set(), bool(sys.stderr and sys.stderr.isatty())

    def update(step: Step) -> None:
        done, expected, work, is_wait = step
        if work not in announced:
            if not is_wait and time.monotonic() - start < _QUIET_SECONDS:
                return
            announced.add(work)
            say(f"{work}, for up to {expected:.0f} s." if is_wait else f"{work}. This may take a while.", err=True)
        if is_terminal:
            click.echo(f"{done / expected:4.0%}\r", nl=False, err=True)

    try:
        yield update
    finally:
        if announced and is_terminal:
            click.echo("    \r", nl=False, err=True)
