"""Links to the verify page."""

MAX_LINK_CHARS = 20_000  # browsers take far more, but not every chat does


def link(page: str, code: str) -> str:
    return f"{page.partition('#')[0]}#{code}"


def link_to(page: str | None, code: str) -> str | None:
    """The link to a code, unless no page is set or the link would be too long to pass on."""
    return link(page, code) if page and len(link(page, code)) <= MAX_LINK_CHARS else None
