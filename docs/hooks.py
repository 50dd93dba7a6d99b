"""The steps that turn the checkout into the site. Pages are written to be read in the checkout, and adapted here."""

from pathlib import Path
from typing import Any

from properdocs.config.defaults import ProperDocsConfig
from properdocs.plugins import event_priority
from properdocs.structure.files import File, Files
from properdocs.structure.pages import Page
from publishing import commands, downloads, layout, links, mentions, parameters, search, sources
from publishing.addresses import Addresses

_GENERATED = {
    "<!-- tools -->": parameters.reference,
    "<!-- commands -->": commands.reference,
    "<!-- downloads -->": downloads.listing,
}


def on_files(files: Files, config: ProperDocsConfig) -> Files:
    for name, path in sources.outside_docs().items():
        files.append(File.generated(config, name, abs_src_path=str(path)))
    files.append(File.generated(config, sources.SCHEMA_INDEX, content=sources.schema_index()))
    for name, content in downloads.build(_addresses(config).verify_page).items():
        files.append(File.generated(config, name, content=content))
    return files


def on_page_markdown(markdown: str, page: Page, config: ProperDocsConfig, **_: Any) -> str:
    addresses = _addresses(config)
    markdown = addresses.fill(markdown)
    markdown = links.for_site(markdown, page.file.src_uri, addresses.repository)
    for marker, generate in _GENERATED.items():
        if marker in markdown:
            markdown = markdown.replace(marker, generate())
    return layout.make_tabs(mentions.anchor_rules(markdown))


def on_page_content(html: str, page: Page, **_: Any) -> str:
    if page.file.src_uri.startswith("spec/"):
        html = search.mark_as_spec(layout.mark_algorithms(html))
    return layout.keep_flags_whole(layout.label_wide_tables(mentions.link(html, page.file.src_uri)))


@event_priority(-100)  # once the search index is built
def on_post_build(config: ProperDocsConfig) -> None:
    search.keep_rank_order(Path(config.site_dir))


def _addresses(config: ProperDocsConfig) -> Addresses:
    return Addresses(config.site_url, config.repo_url, downloads.WHEEL)
