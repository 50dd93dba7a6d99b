"""Writing to a terminal. Everything printed passes through `say`, so a user's text stays text."""

import json
import os
import re
import shlex
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from ..common.caller import Progress, Step
from ..views.escapes import inert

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


class _Bars:
    """A bar for each piece of long work on a terminal, or else one line, on standard error."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._start = time.monotonic()
        self._display: Any = None
        self._tasks: dict[str, Any] = {}

    def update(self, step: Step) -> None:
        done, expected, work, is_wait = step
        if work not in self._tasks:
            if not is_wait and time.monotonic() - self._start < _QUIET_SECONDS:
                return
            say(f"{work}, for up to {expected:.0f} s." if is_wait else f"{work}. This may take a while.", err=True)
            self._tasks[work] = self._opened().add_task("")
        self._display.update(self._tasks[work], completed=done, total=expected)

    def _opened(self) -> Any:
        from rich.console import Console
        from rich.progress import Progress as Display

        if self._display is None:
            console = Console(stderr=True)
            display = Display(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)
            self._display = self._stack.enter_context(display)
        return self._display


@contextmanager
def progress() -> Iterator[Progress]:
    """Nothing is loaded or shown unless the work is long."""
    with ExitStack() as stack:
        yield _Bars(stack).update
