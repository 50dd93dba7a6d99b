"""Layout that plain Markdown cannot ask for: tabs, lists of terms, and tables that fit a phone."""

import html
import re
from collections.abc import Iterable
from itertools import cycle
from textwrap import indent

_PHONE_CHARS = 44  # what fits across a table at 390 px
_NARROWEST_PROSE = 18  # a column of sentences is hard to read in fewer characters
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)


def make_tabs(markdown: str) -> str:
    """Between `<!-- tabs -->` and `<!-- /tabs -->`, each heading of level 3 starts a tab."""

    def tabs(found: re.Match[str]) -> str:
        _, *parts = re.split(r"^### (.*)\n", found[1], flags=re.MULTILINE)
        sections = zip(parts[::2], parts[1::2], strict=True)
        return "".join(f'=== "{title}"\n\n{indent(body.strip(), "    ")}\n\n' for title, body in sections)

    return re.sub(r"<!-- tabs -->(.*?)<!-- /tabs -->", tabs, markdown, flags=re.DOTALL)


def inline(text: str) -> str:
    """Help text as HTML. Its only markup is `code`: a `*` or a `<` in it means itself."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def terms(entries: Iterable[tuple[str, str]]) -> str:
    """Pairs of a term and its meaning, both in HTML. A search for a term ranks this list high."""
    row = '<div><dt data-pagefind-weight="7">{}</dt> <dd>{}</dd></div>\n'
    rows = "".join(row.format(term, meaning) for term, meaning in entries)
    return f'<dl class="terms">\n{rows}</dl>'


def mark_algorithms(page: str) -> str:
    """In the spec, a `text` block holds an algorithm, whose indentation has a meaning."""
    return page.replace('<div class="language-text highlight">', '<div class="language-text highlight algorithm">')


def keep_flags_whole(page: str) -> str:
    """A browser would break a line after the dashes of `--require`."""

    def whole(code: re.Match[str]) -> str:
        return re.sub(r"(?<![\w-])--?[a-z][\w-]*(?![^<]*>)", r'<span class="flag">\g<0></span>', code[0])

    return re.sub(r"<code>.*?</code>", whole, page, flags=re.DOTALL)


def label_wide_tables(page: str) -> str:
    """On a phone, site.css shows each row of a wide table as a block, with the headings as labels."""
    return re.sub(r"<table>.*?</table>", lambda table: _labelled(table[0]), page, flags=re.DOTALL)


def _labelled(table: str) -> str:
    rows = [[_text(cell) for cell in _CELL.findall(row)] for row in table.split("</tr>")[:-1]]
    if sum(map(_width, zip(*rows, strict=False))) <= _PHONE_CHARS:
        return table
    labels = cycle(rows[0])
    table = re.sub(r"<td\b", lambda _: f'<td data-label="{html.escape(next(labels))}"', table)
    return table.replace("<table>", "<table data-wide>", 1)


def _text(cell: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", cell))


def _width(column: tuple[str, ...]) -> int:
    """The characters that a column needs, with its padding."""
    longest_word = max((len(word) for cell in column for word in cell.split()), default=0)
    return 2 + max(longest_word, min(max(map(len, column)), _NARROWEST_PROSE))
