"""The site, built and served on loopback: read on a phone, and installed from."""

import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
import tomllib
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag, urljoin

import httpx
import pytest

from entropy_core.schemas import schema
from entropy_mcp import __version__
from support import ROOT, missing
from support.clients import process, random, refusal, tool_call
from support.reader import Reader

pytestmark = pytest.mark.heavy

REPOSITORY = "https://repository.example/owner/entropy"
WHEEL = f"downloads/entropy_mcp-{__version__}-py3-none-any.whl"
NAMES = ["alice", "bob", "carol", "dave"]


class Site:
    def __init__(self, folder, url=None):
        builder = shutil.which("properdocs", path=os.path.dirname(sys.executable))
        if not (builder and (ROOT / "reference/typescript/dist/verify.html").exists()):
            missing("the docs extra and the verify page, which `make test-all` provides")
        env = {name: value for name, value in os.environ.items() if name not in ("SITE_URL", "REPO_URL")}
        if url:
            env |= {"SITE_URL": url.rstrip("/"), "REPO_URL": REPOSITORY}
        command = [builder, "build", "--config-file", ROOT / "mkdocs.yml", "--site-dir", folder]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
        self.folder, self.url = folder, url
        self.warnings = re.findall(r"^WARNING.*", done.stderr, re.MULTILINE)
        self.pages = {
            path.relative_to(folder).as_posix(): article[0]
            for path in sorted(folder.rglob("*.html"))
            if path.name not in ("404.html", "verify.html", "draw.html")
            for article in [re.search(r"<article.*</article>", path.read_text("utf-8"), re.DOTALL)]
        }

    def section(self, page, anchor):
        return re.search(rf'<h\d id="{anchor}">.*?(?=<h\d|</article>)', self.pages[page], re.DOTALL)[0]

    def set_up(self, client):
        """What a reader copies for a client, as that client would read it."""
        block = text(re.search(r"<pre>.*?</pre>", self.section("clients.html", client), re.DOTALL)[0])
        if client == "claude-code":
            words = shlex.split(block)
            command, *arguments = words[words.index("--") + 1 :]
            return {"command": command, "args": arguments, "env": dict([words[words.index("--env") + 1].split("=")])}
        if client == "codex":
            return tomllib.loads(block)["mcp_servers"]["entropy"]
        return json.loads(block)["servers" if client == "vs-code" else "mcpServers"]["entropy"]


class Host(SimpleHTTPRequestHandler):
    def do_GET(self):
        """Search results load as on a slow line: those of long pages last."""
        if self.path.endswith(".pf_fragment"):
            time.sleep(os.path.getsize(self.translate_path(self.path)) / 20_000)
        super().do_GET()

    def log_message(self, *_):
        pass


def text(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Below the top of its host, as a project's GitHub Pages are."""
    top = tmp_path_factory.mktemp("host")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=top)) as server:
        built = Site(top / "entropy", f"http://127.0.0.1:{server.server_port}/entropy/")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield built
        server.shutdown()


@pytest.fixture
def phone(node):
    if not (os.environ.get("CHROMIUM") or any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))):
        missing("Chromium")

    def visit(*words):
        seen = json.loads(process(*node("tests/node/site.mjs"), *words))
        assert not seen["faults"], "\n".join(seen["faults"])
        return seen["found"]

    return visit


def draw_with(set_up):
    arguments = {"operation": "draw", "draw_spec": {"operation": "shuffle", "params": {"items": NAMES}}, "brief": True}
    request = json.dumps(tool_call("commitment", arguments)) + "\n"
    reply = process(set_up["command"], *set_up["args"], env=set_up["env"], stdin=request)
    return json.loads(reply)["result"]["structuredContent"]


def test_a_server_installed_from_the_site_links_to_the_sites_verify_page(site, uv, phone):
    drawn = draw_with(site.set_up("claude-desktop"))
    assert drawn["link"].startswith(f"{site.url}verify.html#")
    shown = phone("read", drawn["link"], drawn["outcome"]["shuffled"][0])
    assert re.search(r"\W.*?".join(drawn["outcome"]["shuffled"]), shown, re.DOTALL), shown


def test_the_bundle_starts_as_its_manifest_says(site, uv, tmp_path):
    with zipfile.ZipFile(site.folder / f"downloads/entropy-{__version__}.mcpb") as bundle:
        bundle.extractall(tmp_path / "bundle")
    manifest = json.loads((tmp_path / "bundle/manifest.json").read_text())
    assert "compatibility" not in manifest
    set_up = manifest["server"]["mcp_config"]
    set_up["args"] = [word.replace("${__dirname}", str(tmp_path / "bundle")) for word in set_up["args"]]
    assert draw_with(set_up)["link"].startswith(f"{site.url}verify.html#")
    assert (tmp_path / "bundle/.venv/lib/python3.14").is_dir()


def test_the_downloads_are_there(site):
    names = re.findall(r'href="([^"]+)" download', site.pages["install.html"])
    assert [name.rpartition(".")[2] for name in names] == ["whl", "mcpb", "zip", "tgz", "html", "html"]
    assert all(httpx.get(site.url + name).is_success for name in names)
    with zipfile.ZipFile(site.folder / names[2]) as archive:
        for path in ROOT.glob("vectors/*"):
            assert archive.read(f"entropy-vectors-{__version__}/vectors/{path.name}") == path.read_bytes()


def test_every_address_is_filled_in(site):
    for client in "claude-desktop", "claude-code", "cursor", "vs-code", "codex":
        set_up = site.set_up(client)
        assert [set_up["command"], *set_up["args"]] == [
            "uvx",
            "--python",
            "3.14",
            "--from",
            site.url + WHEEL,
            "entropy-mcp",
        ]
        assert set_up["env"] == {"ENTROPY_VERIFY_URL": f"{site.url}verify.html"}
    assert f"uv tool install --python 3.14 {site.url}{WHEEL}" in text(site.pages["index.html"])
    assert f"git clone {REPOSITORY}" in text(site.pages["install.html"])
    assert [name for name, page in site.pages.items() if re.search("YOUR-(SITE|REPO)|/path/to/clone", text(page))] == []


def test_with_no_address_the_pages_start_from_a_clone(tmp_path):
    plain = Site(tmp_path / "site")
    assert plain.set_up("cursor")["command"] == "/path/to/clone/.venv/bin/entropy-mcp"
    assert "pip install ." in text(plain.pages["install.html"])
    assert [name for name, page in plain.pages.items() if "WHEEL" in page] == []
    assert (plain.folder / WHEEL).exists()


def test_every_link_within_the_site_arrives(site):
    assert site.warnings == []
    broken = []
    for name, page in site.pages.items():
        for link in re.findall(r'<(?:a|img)\b[^>]* (?:href|src)="([^"]+)"', page):
            address, anchor = urldefrag(urljoin(site.url + name, link))
            if address.startswith("http://127.0.0.1"):
                target = unquote(address.removeprefix(site.url))
                lacks_anchor = anchor and target in site.pages and f'id="{anchor}"' not in site.pages[target]
                if lacks_anchor or not (site.folder / target).is_file():
                    broken.append((name, link))
    assert broken == []


def test_rules_schemas_and_the_verify_page_are_linked(site):
    rules = []
    for path in ROOT.glob("spec/*.md"):
        for rule in re.findall(r"\*\*([A-Z]{3}-\d+)\.", path.read_text("utf-8")):
            assert f'id="{rule}"' in site.pages[f"spec/{path.stem}.html"]
            rules.append(rule)
    assert len(rules) == len(set(rules)) > 100
    for name, page in site.pages.items():
        unlinked = text(re.sub(r"<a\b.*?</a>|<h\d.*?</h\d>", " ", page, flags=re.DOTALL))
        assert re.findall(rf"\b(?:{'|'.join(rules)})\b", unlinked) == [], name
        for link in re.findall(r'href="([^"]+)">(?:[Tt]he )?[Vv]erify\s+page</a>', page):
            assert urljoin(site.url + name, link) == f"{site.url}verify.html"
    assert 'href="../schemas/commitment.json"' in site.pages["spec/records.html"]


@pytest.mark.parametrize(
    ("operation", "member", "params"),
    [
        ("bytes", "count", {}),
        ("int", "count", {"min": 1, "max": 6}),
        ("choose", "k", {"items": NAMES, "replacement": True}),
        ("lottery", "k", {"min": 1, "max": 10**9}),
        ("sample", "n", {"distribution": "uniform"}),
        ("assign", "n", {"groups": ["a", "b"]}),
        ("quota", "n", {"attributes": {"plan": {"free": 1, "pro": 1}}}),
    ],
)
def test_the_reference_gives_the_real_limit(site, operation, member, params):
    stated = re.search(
        rf"^{member} .*integer, 1 to ([\d,]+)", text(site.section("tools.html", operation)), re.MULTILINE
    )
    most = int(stated[1].replace(",", ""))
    error = refusal(random, operation, **params, **{member: most + 1})
    assert (error.code, f"{most:,}" in error.message) == ("limit_exceeded", True)


def test_the_reference_has_every_operation_and_subcommand(site):
    for operation in schema("draw-spec")["properties"]["operation"]["enum"]:
        assert f'id="{operation}"' in site.pages["tools.html"]
    assert "9007199254740991" not in site.pages["tools.html"].replace(",", "")
    assert "--sealed" in site.section("commands.html", "entropy-giveaway-open")
    for command in "entropy-callers-add", "entropy-witness-serve", "entropy-mcp":
        assert "<dt" in site.section("commands.html", command)


def test_every_page_fits_a_phone_and_asks_no_other_host(site, phone):
    assert phone("pages", *(site.url + name for name in site.pages)) > 50


def test_tables_fit_a_desktop_and_dark_links_can_be_read(site, phone):
    def luminance(colour):
        parts = [float(part) / 255 for part in re.findall(r"[\d.]+", colour)[:3]]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    link, background = map(luminance, phone("desktop", f"{site.url}spec/limits.html", f"{site.url}settings.html"))
    assert (link + 0.05) / (background + 0.05) >= 4.5


def test_search_finds_options_and_settings(site, phone):
    found = phone("search", site.url, "--require", "ENTROPY_VERIFY_URL")
    for query, results in found.items():
        assert query in results[0]["text"], results
    assert any("commands.html" in result["url"] for result in found["--require"])
    assert any("settings.html" in result["url"] for result in found["ENTROPY_VERIFY_URL"])


def test_search_lists_a_rule_above_its_mentions(site, phone):
    homes = {"WIT-7": "spec/witness.html", "ASR-7": "spec/assurance.html", "LOG-1": "spec/issuers.html"}
    found = phone("search", site.url, *homes)
    assert {rule: re.sub(r"\?[^#]*", "", results[0]["url"]) for rule, results in found.items()} == {
        rule: f"{site.url}{page}#{rule}" for rule, page in homes.items()
    }


def test_search_takes_peoples_words_and_lists_guides_above_the_spec(site, phone):
    found = phone("search", site.url, "secret santa", "sweepstakes", "raffle", "teams", "lottery")
    pages = {query: [result["url"].partition("?")[0] for result in results] for query, results in found.items()}
    assert pages["secret santa"][0] == f"{site.url}recipes/gift-exchange.html"
    assert pages["sweepstakes"][0] == f"{site.url}recipes/giveaway.html"
    assert f"{site.url}recipes/giveaway.html" in pages["raffle"][:2]
    assert f"{site.url}recipes/browser.html" in set(pages["raffle"][:3]) & set(pages["teams"][:3])
    in_spec = ["/spec/" in url for url in pages["lottery"]]
    assert in_spec == sorted(in_spec) and not in_spec[0]


def test_the_commands_work_after_the_sites_own_install(site, uv, tmp_path, monkeypatch, relay):
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    process("uv", "tool", "install", "--python", "3.14", "--quiet", site.url + WHEEL)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.defpath}")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for page in "README.md", "docs/quick-start.md", "docs/reimplementing.md", "docs/recipes/test-data.md":
        Reader(relay).follow((ROOT / page).read_text("utf-8"))


def test_only_the_install_from_a_clone_needs_one(site):
    needs_clone = re.compile(r'^(make |pip install "?\.|\.venv/|python -m )', re.MULTILINE)
    found = {
        name
        for name, page in site.pages.items()
        for block in re.findall(r"<pre>.*?</pre>", page, re.DOTALL)
        if needs_clone.search(text(block))
    }
    assert found == {"install.html"}


def test_tabs_copy_buttons_and_dark_mode_work(site, phone):
    seen = phone("controls", f"{site.url}install.html")
    assert seen["copied"].strip() == f"pip install {site.url}{WHEEL}"
    assert seen["dark"] != seen["light"]
