"""Numbers as people and spreadsheets write them. A spelling with two readings is refused."""

import re
from collections.abc import Callable
from decimal import Decimal

from entropy_core.english import quote
from entropy_core.errors import invalid, require

NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_MAX_CHARS = 400
_CURRENCIES = "$\u20ac\u00a3\u00a5\u20b9"
_SPACERS = " \u00a0\u202f\u2009'\u2019"


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<mark>[{thousands}{_SPACERS}])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*"
    return re.compile(
        rf"[+-]?(?:(?:{grouped}|[0-9]+)(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]{{1,4}})?"
    )


_BY_DECIMAL_MARK = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def number(text: str, where: str) -> int | float:
    """A number in a command or a setting, where only the plain spelling is taken."""
    text = text.strip()
    plain = len(text) < _MAX_CHARS and "," not in text and NUMBER.fullmatch(text)
    require(plain, where, f"{where}: {quote(text)} is not a plain number, such as 1200 or 0.5.")
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def _reading(text: str, decimal_mark: str) -> int | float | None:
    """A cell's value if its decimal mark is this one. It may have a currency sign, a per cent sign or brackets."""
    bare = text.replace("\u2212", "-")
    if bare.startswith("(") and bare.endswith(")"):
        bare = f"-{bare[1:-1]}"
    is_share = bare.endswith("%")
    bare = re.sub(rf"\s?[{_CURRENCIES}]\s?", "", bare.removesuffix("%"), count=1).strip()
    found = _BY_DECIMAL_MARK[decimal_mark].fullmatch(bare) if len(bare) < _MAX_CHARS else None
    if found is None:
        return None
    plain = bare.replace(found["mark"] or " ", "").replace(decimal_mark, ".")
    if is_share:
        return float(Decimal(plain) / 100)
    return int(plain) if plain.lstrip("+-").isdigit() else float(plain)


def is_number(text: str) -> bool:
    return any(_reading(text, mark) is not None for mark in ".,")


def column_of_numbers(
    cells: list[tuple[int, str]], delimiter: str, where: Callable[[int], str] = "Line {}".format
) -> list[int | float]:
    """Each cell comes with its line. The whole column has one decimal mark, and its cells must show which."""
    lines = {text: line for line, text in reversed(cells)}  # a long column has few different cells
    texts = sorted(lines, key=lines.__getitem__)
    by_point = {text: _reading(text, ".") for text in texts}
    may_use_commas = delimiter == ";" or any("," in text for text in texts)
    by_comma = {text: _reading(text, ",") for text in texts} if may_use_commas else by_point
    for text in texts:
        if by_point[text] is None and by_comma[text] is None:
            raise invalid("file", f"{where(lines[text])}: {quote(text)} is not a plain number, such as 1200 or 0.5.")
    currencies = {sign for text in texts for sign in _CURRENCIES if sign in text}
    require(len(currencies) < 2, "file", f"The column mixes the currencies {' and '.join(sorted(currencies))}.")

    whole = [reading for reading in (by_point, by_comma) if None not in reading.values()]
    if not whole or whole[0] != whole[-1]:
        text = next(text for text in texts if by_point[text] != by_comma[text])
        advice = "Write the column with one decimal mark and no thousands separators."
        raise invalid(
            "file", f"{where(lines[text])}: the mark in {quote(text)} could mean decimals or thousands. {advice}"
        )
    return [whole[0][text] or 0 for _, text in cells]
