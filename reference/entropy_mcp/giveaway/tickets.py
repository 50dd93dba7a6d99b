"""The file of tickets, for a mail merge. Some services clip a long field, so each link is also given in pieces."""

import math
from collections.abc import Callable, Iterator

from entropy_core.documents import codes
from entropy_core.documents.commitment import Commitment
from entropy_core.documents.sealing import SealedEntry, SealedList
from entropy_core.encoding import canonical
from entropy_core.english import as_text

from ..common import links
from ..common.caller import Caller
from ..lists.lists import EntryList
from ..lists.writing import all_ascii, with_columns, write_table
from .folder import TICKET_LINK, TICKETS, Folder

_PIECE_CHARS = 250  # Mailchimp keeps 255 bytes of a field
_SPARE_BYTES = 32  # for a longer number, and for text that does not compress
_TICKETS_A_TICK = 1000


def write_tickets(
    folder: Folder, commitment: Commitment, sealed: SealedList, listed: EntryList, page: str | None, caller: Caller
) -> list[str]:
    """The organiser's rows, and any remarks on them. Rows that were left out, or merged into another, get no mail."""
    encode, table = codes.ticket_encoder(commitment), listed.table

    def link_of(own: SealedEntry) -> str:
        return links.link(page, encode(own)) if page else encode(own)

    count = math.ceil(_longest_link(link_of, sealed, listed) / _PIECE_CHARS)
    columns = [f"link{number}" for number in range(1, count + 1)]

    def rows() -> Iterator[list[str]]:
        for entry, cells in enumerate(listed.row_of_each_entry()):
            if entry % _TICKETS_A_TICK == 0:
                caller.report(entry, len(listed.items), "Writing the tickets")
            own = sealed.entry(entry)
            link = link_of(own)
            yield [*cells, str(own.number), link, *_pieces(link, count)]

    with folder.writing(TICKET_LINK) as file:
        file.write(_template(columns).encode())
    is_ascii = all_ascii([table.header]) and all_ascii(cells for _, cells in table.rows)
    with folder.writing(TICKETS) as file:
        return write_table(file, ".csv", with_columns(table.header, ["number", "link", *columns]), rows(), is_ascii)


def _longest_link(link_of: Callable[[SealedEntry], str], sealed: SealedList, listed: EntryList) -> int:
    """An upper bound. Number 1 has the longest path in the tree, and a code has 8 characters for each 5 bytes."""
    with_no_entry = link_of(sealed.entry(sealed.row_of(1))._replace(entry=""))
    entry_bytes = max(len(canonical(as_text(item))) for item in listed.items)
    return len(with_no_entry) + math.ceil((entry_bytes + _SPARE_BYTES) * 8 / 5)


def _pieces(link: str, count: int) -> list[str]:
    """Of even length, so that none is empty: a mail merge may put a default in an empty field."""
    return [link[len(link) * n // count : len(link) * (n + 1) // count] for n in range(count)]


def _template(columns: list[str]) -> str:
    return "\n".join(
        [
            "A ticket counts only beside the public post, so say in the mail where that is:",
            "",
            "    First open the public post at [its address], and tap Note this announcement.",
            "    Then, in the same browser, open your ticket and tap Note this ticket: [the link]",
            "",
            f"Some mail services cut a field at 255 bytes, which breaks the column `link` of {TICKETS}.",
            f"Import the columns {columns[0]} to {columns[-1]} as text, and join them with nothing between.",
            "",
            f"In Mailchimp, with the merge tags {columns[0].upper()} to {columns[-1].upper()}:",
            "".join(f"*|{name.upper()}|*" for name in columns),
            "",
            "Where a field is written in double braces:",
            "".join("{{" + name + "}}" for name in columns),
            "",
            "Send one to yourself first, and open it.",
            "",
        ]
    )
