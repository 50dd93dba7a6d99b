"""The manual's examples print what it shows, its recipes reach their level, and what it names exists."""

import json
import os
import re
import shutil
from contextlib import nullcontext

import httpx
import pytest

import entropy_mcp
from entropy_core.schemas import schema
from entropy_mcp.cli.main import main
from support import ROOT
from support.clients import Stdio, http_server, tool_call
from support.reader import Reader, compare, examples

PAGES = {path.name: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
RECIPES = {path.stem: path.read_text("utf-8") for path in ROOT.glob("docs/recipes/*.md")}
TESTED_ELSEWHERE = "deploying.md", "witnesses.md", "auditor"
ON_A_SHARED_ISSUER = "team", "game"
HEAVY = "giveaway", "trial", "gift-exchange"
VERIFY_URL = "https://YOUR-SITE/verify.html"
OVER_MCP = re.compile(r"^## Over MCP\n.*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
HAS_SHELL = os.environ.get("CI") or (shutil.which("bash") and shutil.which("curl"))
needs_shell = pytest.mark.skipif(not HAS_SHELL, reason="needs bash and curl")


def runnable(texts):
    return sorted(name for name, text in texts.items() if examples(text) and name not in TESTED_ELSEWHERE)


MCP_PARTS = {name: "".join(OVER_MCP.findall(text)) for name, text in RECIPES.items()}
OTHER_PARTS = {name: OVER_MCP.sub("", text) for name, text in RECIPES.items()}


@needs_shell
@pytest.mark.parametrize("page", runnable(PAGES))
def test_a_page_shows_what_its_examples_print(page, relay):
    def call_tool(tool, **arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ENTROPY_VERIFY_URL", VERIFY_URL)
            return entropy_mcp.call(tool, arguments)

    Reader(relay, call_tool).follow(PAGES[page])


@needs_shell
@pytest.mark.parametrize(
    "recipe", [pytest.param(name, marks=[pytest.mark.heavy] if name in HEAVY else []) for name in runnable(OTHER_PARTS)]
)
def test_a_recipe_reaches_its_level(recipe, relay):
    with http_server() if recipe in ON_A_SHARED_ISSUER else nullcontext() as server:
        reader = Reader(relay, KEY=entropy_mcp.issuer_key(), URL=server.url if server else "")
        reader.follow(OTHER_PARTS[recipe])
    assert reader.levels == {"rota": ["unpredictable"], "trial": ["unpredictable", "fair"]}.get(recipe, ["fair"])


@needs_shell
@pytest.mark.parametrize("recipe", runnable(MCP_PARTS))
def test_a_recipe_reaches_its_level_over_mcp(recipe, relay):
    if recipe in ON_A_SHARED_ISSUER:
        with http_server(ENTROPY_VERIFY_URL=VERIFY_URL) as server:

            def remote(tool, **arguments):
                reply = httpx.post(f"{server.url}/mcp", json=tool_call(tool, arguments), timeout=60)
                return reply.json()["result"]["structuredContent"]

            reader = Reader(relay, remote, KEY=entropy_mcp.issuer_key())
            reader.follow(MCP_PARTS[recipe])
    else:
        with Stdio(ENTROPY_VERIFY_URL=VERIFY_URL) as server:
            reader = Reader(relay, server.call)
            reader.follow(MCP_PARTS[recipe])
    assert reader.levels == ["unpredictable" if recipe == "game" else "fair"]


@pytest.mark.parametrize("shown", ["1. cy", "2. bob\n1. ann", "1. an", "3. ann", "Valid: fair…"])
def test_the_reader_notices_output_that_was_not_printed(shown):
    with pytest.raises(AssertionError):
        compare(shown, "1. ann\n2. bob\nValid: consistent.", [["bob", "cy"]])


def test_the_reader_allows_what_a_page_says_varies():
    output = "1. ann rolled 17\nCode: entropy1abc"
    assert compare("1. bob … 4\nCode:\n$CODE", output, [["ann", "bob"], ["numbers"]]) == {"CODE": "entropy1abc"}


def test_no_two_pages_save_the_same_file():
    saved = [set(re.findall(r"^[^`\n]* -o ([\w.-]+)\s", text, re.M)) for text in (PAGES | RECIPES).values()]
    names = [name for page in saved for name in page]
    assert len(names) > 5
    assert [name for name in names if names.count(name) > 1] == []


def test_the_threat_model_names_real_tests_and_every_cheat():
    def tests_in(*paths):
        return {name for path in paths for name in re.findall(r"^def (test_\w+)", path.read_text("utf-8"), re.M)}

    named = set(re.findall(r"`(test_\w+)`", PAGES["THREAT_MODEL.md"]))
    assert tests_in(ROOT / "tests/test_cheats.py") <= named <= tests_in(*ROOT.glob("tests/**/test_*.py"))


def test_every_setting_command_and_error_is_in_the_manual():
    settings = set(re.findall(r"ENTROPY_\w+", (ROOT / "reference/entropy_mcp/common/settings.py").read_text("utf-8")))
    codes = schema("error")["properties"]["error"]["properties"]["code"]["enum"]
    operations = schema("draw-spec")["properties"]["operation"]["enum"]
    wanted = {
        "commands.md": main.commands,
        "tools.md": [*codes, *operations],
        "operations.md": set(operations) - {"assign", "quota"},
        "settings.md": settings,
    }
    assert [name for name in entropy_mcp.__all__ if f"`{name}" not in PAGES["python.md"]] == []
    for page, names in wanted.items():
        assert [name for name in names if f"`{name}`" not in PAGES[page]] == []


@needs_shell
def test_the_skill_and_its_plugin(relay):
    skill = (ROOT / "skills/entropy/SKILL.md").read_text("utf-8")
    assert len(re.match(r"---\nname: entropy\ndescription: (.+)\n---\n", skill)[1]) <= 1024
    reader = Reader(relay)
    reader.follow(skill)
    assert reader.levels == ["fair"]
    for manifest in "plugin.json", ".claude-plugin/plugin.json":
        assert json.loads((ROOT / manifest).read_bytes())["version"] == entropy_mcp.__version__
