"""The announcement and the result, ready to post."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain, groupby
from typing import NamedTuple

from entropy_core.documents.prizes import prizes_in
from entropy_core.english import plural
from entropy_core.errors import require
from entropy_core.likeness import visible

from .folder import FULL_RESULT, RECEIPT
from .plan import Plan

MAX_CHARS = 2_000  # Discord's limit
_CHARS_ON_X, _LINK_ON_X = 280, 23
_UNNAMED_PAGE = "Entropy's verify page (verify.html)"


class Placing(NamedTuple):
    """One who was drawn. `number` is their ticket's, if the list is sealed."""

    label: str  # their prize, or their place
    entry: str
    number: int | None
    is_winner: bool


def _length(post: str) -> int:
    return len(post.encode("utf-16-le")) // 2  # chats count an emoji as two


def _when(plan: Plan, round_time: int) -> str:
    """In UTC, and at the offset that the organiser gave."""
    time = datetime.fromtimestamp(round_time / 1000, UTC)
    text = f"{time:%Y-%m-%d %H:%M:%S} UTC".replace(":00 UTC", " UTC")
    if offset := re.search(r"[+-]\d\d:\d\d$", plan.reveal_at):
        local = time.astimezone(datetime.strptime(offset[0], "%z").tzinfo)
        return f"{local:%Y-%m-%d %H:%M} UTC{offset[0]} ({text})"
    return text


def _title(plan: Plan) -> list[str]:
    """The description, which ends in the prizes if there are any, and the number of winners."""
    lines = [plan.description] if plan.description else []
    return [*lines, f"Winners: {plan.k:,}"]


def announcement(
    plan: Plan, round_time: int, commitment_id: str, link: str | None, page: str | None
) -> tuple[str, bool]:
    """The post, and whether it holds the link. If not, it asks for the commitment's file to be attached."""
    head = [*_title(plan), f"Entries: {len(plan.entries):,}", f"The draw is at {_when(plan, round_time)}."]
    if plan.alternates:
        drawn = plural(plan.alternates, "alternate is", "alternates are")
        head.append(
            f"{drawn} drawn too. If a winner does not claim their prize, cannot be reached "
            "or is disqualified, it passes to the next alternate, in the order drawn."
        )
    else:
        head.append("No alternates are drawn.")
    if plan.sealed:
        head.append("The list is private. Each entrant gets a ticket of their own: check both it and this post.")
    if plan.witnessed:
        head.append(f"It is witnessed under the topic {plan.topic}. A proof comes with the result.")
        head.append("Check that proof against the key, the topic and the witnesses that were published beforehand.")
    head.append("This is the only draw for this giveaway.")
    early = "at least a minute before the draw, and tap Note. Afterwards the same page shows the winners"
    if link:
        lead = "Open this link" if "#" in link else "Paste this code into Entropy's verify page"
        post = "\n".join([*head, "", f"{lead} {early}:", link, ""])
        if _length(post) <= MAX_CHARS:
            return post, True
    attach = f"The draw is in the attached file, commitment.json. Open it in {page or _UNNAMED_PAGE} {early}."
    return "\n".join([*head, "", attach, f"Its id is {commitment_id}", ""]), False


def _length_on_x(text: str) -> int:
    """No less than X counts. It takes a word with a dot in it for a link, and most scripts but Latin count double."""
    return _LINK_ON_X * len(re.findall(r"\.[^\W\d]", text)) + sum(1 if letter < "\u1100" else 2 for letter in text)


def short_announcement(plan: Plan, round_time: int, link: str) -> str:
    """The post for X. To fit, it leaves out all the prizes and then the end of the name. The link still has both."""
    lines = [f"{plural(plan.k, 'winner')}, at {_when(plan, round_time)}. The only draw."]
    if plan.alternates:
        lines.append("Alternates replace winners who don't claim, can't be reached or are disqualified.")
    details = "\n".join([*lines, "Open 1+ min before and tap Note: "])
    room = _CHARS_ON_X - _LINK_ON_X - _length_on_x(details) - 1
    name = _name(plan.description, plan.k)
    shortened = (f"{name[:kept]}\u2026" for kept in range(min(len(name) - 1, room), 0, -1))
    title = next((each for each in chain([plan.description, name], shortened) if _length_on_x(each) <= room), "")
    return f"{title}\n{details}{link}".lstrip()


def _name(description: str, winners: int) -> str:
    """The description without its line of prizes."""
    return description.rpartition("\n")[0] if prizes_in(description, winners) else description


def require_room(plan: Plan, page: str | None) -> None:
    """Refuse a description that would not leave room in the post, before anything is committed."""
    post, _ = announcement(plan, 0, "0" * 64, None, page)
    message = f"The description and prizes are too long for a post of {MAX_CHARS:,} characters. Shorten them."
    require(_length(post) < MAX_CHARS - 10, "description", message)


def _quoted(entry: str) -> str:
    """As code, so that an entry such as @everyone stays text."""
    return "`" + visible(" ".join(entry.split()))[:100].replace("`", "'") + "`"


def _shown(placing: Placing) -> str:
    return _quoted(placing.entry) if placing.number is None else f"ticket {placing.number}"


def _a_line_each(placings: Sequence[Placing]) -> list[str]:
    return [f"{each.label}: {_shown(each)}" for each in placings]


def _a_line_for_each_prize(placings: Sequence[Placing]) -> list[str]:
    lines = []
    for label, group in groupby(
        placings, lambda each: re.sub(r"^(Winner|Alternate) \d+$", r"\1s, in order", each.label)
    ):
        shown = ", ".join(map(_shown, group))
        lines.append(f"{label}: {shown.replace(', ticket ', ', ')}" if placings[0].number else f"{label}: {shown}")
    return lines


class Result(NamedTuple):
    post: str
    in_full: str | None  # everyone who was drawn, if the post cannot hold them all


def result(description: str, sealed: bool, placings: Sequence[Placing], link: str | None, page: str | None) -> Result:
    """The fullest post that fits. A sealed draw's has ticket numbers, and no entry."""
    winners = [each for each in placings if each.is_winner]
    title = _name(description, len(winners))
    own_ticket = "Your own ticket says whether you won. " if sealed else ""
    by_link = f"{own_ticket}To check it, open the announcement's link or file again. The receipt:\n{link}"
    by_file = f"{own_ticket}To check it, open the attached file, {RECEIPT}, in {page or _UNNAMED_PAGE}"

    def post(lines: list[str], ending: str = by_file) -> str:
        return "\n".join([f"Result: {title[:300]}" if title else "Result", *lines, "", ending, ""])

    in_full = post(_a_line_each(placings))
    with_link = [post(_a_line_each(placings), by_link)] if link else []
    for text in *with_link, in_full, post(_a_line_for_each_prize(placings)):
        if _length(text) <= MAX_CHARS:
            return Result(text, None)
    attached = f"All {len(placings):,} who were drawn are in the attached file, {FULL_RESULT}."
    text = post([attached, *_a_line_for_each_prize(placings[len(winners) :])])
    return Result(text if _length(text) <= MAX_CHARS else post([attached]), in_full)
