"""Once a commitment is logged, its seed reaches the user however the command ends."""

import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..common.caller import Caller
from ..common.errors import UnfinishedError, keeping_seed
from ..lists import new_files
from . import terminal

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def reveal_command(commitment: Object, secrets: Object, source: str | None = None, slips: bool = False) -> str:
    """The command that makes, or makes again, a commitment's receipt. `secrets` is a reveal, or has just the `seed`.

    It is plain ASCII, so that no terminal, shell or encoding can turn it into a command for another result.
    """
    words = ["entropy", "reveal", source or commitment["commitment_id"]]
    if commitment["seed_source"] != "none":
        words += ["--seed", secrets["seed"]]
    if "beacon_signature" in secrets:
        words += ["--beacon-signature", secrets["beacon_signature"]]
    words += ["-o", str(new_files.free_name(f"receipt-{commitment['commitment_id'][:8]}"))]
    if slips:
        words += ["--slips", str(new_files.free_name(f"slips-{commitment['commitment_id'][:8]}", ""))]
    phrase = secrets.get("challenge")
    if phrase is not None and is_plain(phrase):
        words += ["--challenge", phrase]
    elif phrase is not None:
        words += ["--challenge-hex", phrase.encode().hex()]
    elif "await_challenge" in commitment:
        words.append("--challenge")  # a stand-in phrase would get pasted, and give a false result
    return terminal.quoted(*words)


def is_plain(text: str) -> bool:
    """Whether a text survives a terminal, and quoting for any shell."""
    return bool(re.fullmatch(r"[\w.,:/+-]+( [\w.,:/+-]+)*", text, re.ASCII))


@contextmanager
def guarded(caller: Caller) -> Iterator[Caller]:
    """Once the caller's commitment is logged, a failure or a signal hands over the seed."""
    if sys.stdout is None:
        raise EntropyError("invalid_argument", "Standard output is closed, so the result would be lost.")
    with keeping_seed(caller) as keeping, _stops_as_interrupts():
        yield keeping


@contextmanager
def _stops_as_interrupts() -> Iterator[None]:
    """The first request to stop acts as Ctrl-C. Any later one is ignored, so that the seed is still handed over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        if not stopped:
            stopped = True
            raise KeyboardInterrupt

    wanted = [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, stop) for number in wanted}
    try:
        yield
    finally:
        if not stopped:
            for number, handler in before.items():
                signal.signal(number, handler)


def _repeat_command(request_id: str) -> str:
    """The running command, with the request id that makes it give the same draw."""
    context = click.get_current_context()
    words = context.meta["typed"]
    option = [] if context.params.get("request_id") else ["--request-id", request_id]
    end = words.index("--") if "--" in words else len(words)
    return terminal.quoted("entropy", str(context.info_name), *words[:end], *option, *words[end:])


def hand_over(error: UnfinishedError, as_json: bool) -> None:
    """Write to standard error, and to standard output if that is for JSON. Failing both, write a private file."""
    held, told = error.held, False
    if "seed" in held:
        lines = [f"Error: {error}", f"Finish it with: {reveal_command(held['commitment'], held)}"]
    else:
        lines = [
            f"Error: {error.refusal} The issuer may have logged this draw, so do not draw again.",
            f"Finish it with: {_repeat_command(held['request_id'])}",
        ]
    with suppress(OSError):
        terminal.say(*lines, err=True)
        told = sys.stderr is not None
    if as_json:
        with suppress(OSError):
            terminal.as_json(error.as_json())
            told = True
    if not told:
        stem = f"unfinished-{held['commitment']['commitment_id'][:8]}" if "seed" in held else "unfinished"
        new_files.write_new(new_files.free_name(stem), new_files.json_file(held), new_files.PRIVATE)
