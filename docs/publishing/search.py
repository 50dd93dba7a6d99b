"""Makes the theme list search results best first, and guides above the spec. By itself it lists them as they load."""

from pathlib import Path


def mark_as_spec(page: str) -> str:
    return f'{page}<span data-pagefind-filter="part:spec"></span>'


def keep_rank_order(site: Path) -> None:
    """The theme imports `search/pagefind.js`, so `ranked.js` takes that name and imports Pagefind under another."""
    entry = site / "search/pagefind.js"
    entry.replace(entry.with_name("engine.js"))
    entry.write_bytes(Path(__file__).with_name("ranked.js").read_bytes())
