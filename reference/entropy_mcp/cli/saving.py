"""Saving a result. A failure is only reported, so that the result is still shown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.english import as_text
from entropy_core.errors import EntropyError, require

from ..lists.new_files import PRIVATE, PUBLIC, check_output, json_file, new_file, write_new
from ..lists.writing import all_ascii, check_suffix, write_table
from ..views import Table, view_of
from ..views.escapes import inert
from .terminal import say


class _Attempt:
    saved = False


@contextmanager
def _reporting(path: Path) -> Iterator[_Attempt]:
    attempt = _Attempt()
    try:
        yield attempt
        attempt.saved = True
    except (OSError, EntropyError) as error:
        say(f"Error: cannot save {path}: {error.strerror if isinstance(error, OSError) else error}.", err=True)


def save(path: Path | None, content: Object | bytes, mode: int = PUBLIC) -> bool:
    """Whether a new file now holds the content."""
    if path is None:
        return False
    with _reporting(path) as attempt:
        write_new(path, content if isinstance(content, bytes) else json_file(content), mode)
    return attempt.saved


def check_table(path: Path | None, output: Path | None) -> None:
    check_output(path, "table")
    if path:
        check_suffix(path.suffix, "table")
        require(not output or output.absolute() != path.absolute(), "output", "Two options name the same file.")


def save_table(path: Path, table: Table) -> bool:
    with _reporting(path) as attempt, new_file(path) as file:
        written = write_table(file, path.suffix, *table, all_ascii([table.header, *table.rows]))
    if attempt.saved:
        say(f"Table saved in {path}", *written, err=True)
    return attempt.saved


def save_slips(folder: Path, spec: DrawSpec, outcome: Object) -> bool:
    """One file for each entry of a `match`, named after them, that says only whom they got."""
    params = spec.params
    verb = "your partner is" if params.get("mode") == "pairs" else "you give to"
    names = list(map(as_text, params["items"]))
    others = [inert(other) for (other,) in view_of(spec).table(outcome).rows]
    widest = max(len(other.encode()) for other in others)
    with _reporting(folder) as attempt:
        folder.mkdir(mode=0o700)
        for number, (name, other) in enumerate(zip(names, others, strict=True), 1):
            text = f"{inert(name)}, {verb} {other}" if other else f"{inert(name)}, you have no partner this time"
            padding = " " * (widest - len(other.encode()))  # so that a file's size does not tell
            stem = re.sub(r"\W+", "-", name).strip("-")[:40]
            write_new(folder / f"{number}-{stem}.txt", f"{text}{padding}\n".encode(), PRIVATE)
    if attempt.saved:
        say(f"A slip for each is saved in {folder}. Send each their own, without opening it.", err=True)
    return attempt.saved
