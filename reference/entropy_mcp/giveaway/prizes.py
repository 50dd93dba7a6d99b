"""Prizes as an organiser types them."""

import re

from entropy_core.documents.prizes import Prize
from entropy_core.english import quote
from entropy_core.errors import invalid, require

from ..intent.patterns import matches


def _tidy(typed: str) -> str:
    return " ".join(typed.replace("\u00d7", "x").split())


def read_prize(typed: str) -> Prize:
    prize = Prize.read(_tidy(typed))
    require(
        prize.name and ";" not in prize.name, "prize", f"A prize needs a name with no semicolon: {quote(prize.name)}."
    )
    return prize


def require_one_reading(typed: str) -> None:
    """A prize that ends in a count of our own form, such as x1, is taken as it is."""
    text = _tidy(typed)
    if Prize.read(text).name != text and not re.match(r"\s|0", typed):
        return
    if re.match(r"\s|0+\b(?![.,]\d*[1-9])|[.,]\d", typed):
        advice = "In double quotes a shell removes $5. Put the prize in single quotes, as in '$50 card'."
        raise invalid("prize", f"The prize {quote(typed)} seems to have lost its start. {advice}")
    if found := matches("counted_prize", text):
        several, one = quote(f"{found['name']} x{int(found['count'])}"), quote(f"{text} x1")
        advice = f"For {int(found['count'])} winners, write {several}. For one winner, write {one}."
        raise invalid("prize", f"The prize {quote(text)} has two readings. {advice}")
