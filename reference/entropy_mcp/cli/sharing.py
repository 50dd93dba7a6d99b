"""Handing a draw over: its code or link, a QR code, or a file where it is too long for those."""

from pathlib import Path

import click

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.history import History
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.errors import EntropyError, require

from ..common.links import link_to
from ..lists import qr as qr_codes
from ..lists.new_files import PRIVATE, PUBLIC, check_output, free_name
from . import saving
from .common import toolbox
from .terminal import say

MAX_PRINTED_CHARS = 4_000  # a longer word is hard to copy from a terminal, and most chats refuse it
_NEVER_SHORT = 1 << 20  # a draw spec of more bytes is not even tried
_TERMINAL = "-"

Shared = Commitment | Receipt | History | Ticket

qr_option = click.option(
    "--qr",
    is_flag=False,
    flag_value=_TERMINAL,
    metavar="[FILE]",
    help="Draw the link as a QR code: in the terminal, or in a new .png or .svg file.",
)


def check_qr(target: str | None) -> None:
    """Refuse a bad --qr, or a bad setting, before anything is drawn."""
    toolbox().settings.verify_url()
    if target not in (None, _TERMINAL):
        is_image = Path(target).suffix.lower() in (".png", ".svg")
        require(is_image, "qr", f"--qr takes a .png or .svg file, not {target}. For the terminal, put --qr last.")
        check_output(Path(target), "qr")


def short_form(document: Shared) -> str | None:
    """The link if a page is set, and otherwise the code. None if that would be too long to pass on."""
    commitment = document.commitment if isinstance(document, Receipt) else document
    if isinstance(commitment, Commitment) and len(commitment.spec.canonical) > _NEVER_SHORT:
        return None
    try:
        text = link_to(toolbox().settings.verify_url(), document.code) or document.code
    except EntropyError:
        return None
    return text if len(text) <= MAX_PRINTED_CHARS else None


def _draw_qr(text: str, target: str, quiet: bool) -> bool:
    if target != _TERMINAL:
        saved = saving.save(Path(target), qr_codes.image(text, Path(target).suffix.lower()[1:]))
        if saved:
            say(f"QR code saved in {target}", err=quiet)
        return saved
    for line in qr_codes.blocks(text):  # light on dark, whatever the terminal's own colours
        click.echo(click.style(line, fg="bright_white", bg="black"), err=quiet)
    return True


class Sharing:
    """Saves a document where asked, or where it is too long for a link or for the QR code that was asked for."""

    def __init__(
        self, document: Shared, stem: str, output: Path | None, qr: str | None, quiet: bool, private: bool = False
    ) -> None:
        self._qr, self._quiet = qr, quiet
        self.text = short_form(document) if qr or not quiet else None
        self._fits_qr = self.text is not None and len(self.text) <= qr_codes.MAX_BYTES
        needs_file = (qr and not self._fits_qr) or (not quiet and self.text is None)
        self.path = output or (free_name(stem) if needs_file else None)
        self.saved = saving.save(self.path, document.to_dict(), PRIVATE if private else PUBLIC)
        self.failed = self.path is not None and not self.saved

    def show(self, what: str) -> None:
        """With `quiet`, standard output is kept for JSON."""
        if not self._quiet and self.text:
            say("", f"{'Link' if '#' in self.text else 'Code'} to {what}:", self.text)
        elif not self._quiet:
            say("", "This is too long for a link, so share it as a file.")
        if self._qr and self.text and self._fits_qr:
            self.failed = not _draw_qr(self.text, self._qr, self._quiet) or self.failed
        elif self._qr:
            where = f"Share {self.path} instead." if self.saved else ""
            say(f"This is too long for a QR code, so none was made. {where}", err=True)
