"""How both commands start, so that text goes in and comes out the same on every system."""

import io
import os
import sys
from typing import Any

import click

# Windows writes redirected output in a code page, which lacks most letters and which we do not read back.
_ENCODING = "utf-8" if os.name == "nt" else None


class Program(click.Command):
    """On Windows, Click would expand `~`, `$`, `%`, `*` and `?` in every word, and so change entries and seeds."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):  # a narrow console must not lose a result
                stream.reconfigure(encoding=_ENCODING, errors="backslashreplace")
        return super().__call__(*arguments, windows_expand_args=False, **options)
