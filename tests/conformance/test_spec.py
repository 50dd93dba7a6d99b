"""What the spec says in tables and prose agrees with the schemas, and its chapters keep one form."""

import json
import re

import pytest
from py_arkworks_bls12381 import G2Point

from entropy_core.adapter import answer
from support import ROOT

SPEC = ROOT / "spec"
CHAPTERS = {path.name: path.read_text("utf-8") for path in sorted(SPEC.glob("*.md"))}
TABLES = dict(
    re.findall(
        r"^The members of [^\n]*\(`([a-z-]+\.json)`\):\n\n\| member [^\n]*\n\|[-|]+\n((?:\|[^\n]*\n)+)",
        "\n".join(CHAPTERS.values()),
        re.MULTILINE,
    )
)
RECORDS = ["commitment", "attestation", "reveal", "receipt", "reveal-note", "chain", "expect"]
DOCUMENTS = ["history", "ticket", "proof", "brief"]
REPORTS = ["verdict", "inspection", "audit", "history-verdict", "ticket-verdict", "proof-verdict"]


def read_schema(name):
    return json.loads((ROOT / "schemas" / name).read_bytes())


def block(chapter, language):
    return re.search(rf"```{language}\n(.*?)```", CHAPTERS[chapter], re.DOTALL)[1]


def prose(chapter):
    return re.sub(r"```.*?```", "", CHAPTERS[chapter], flags=re.DOTALL)


def rows(table):
    """Each member that a table names, with the form that it gives."""
    for row in table.splitlines():
        names, form, _ = row.strip("| ").split(" | ")
        for name in re.findall(r"`(\w+)`", names):
            yield name, form


@pytest.mark.parametrize("name", [f"{name}.json" for name in RECORDS + DOCUMENTS + REPORTS])
def test_a_table_of_members_agrees_with_its_schema(name):
    schema = read_schema(name)
    members = (schema["$defs"]["header"] if name == "commitment.json" else schema)["properties"]
    listed = list(rows(TABLES[name]))
    assert sorted(member for member, _ in listed) == sorted(members)
    assert {member for member, form in listed if "optional" not in form} == set(schema.get("required", []))
    for member, form in listed:
        if length := re.match(r"(\d+) bytes", form):
            rule = members[member].get("anyOf", [members[member]])[0]
            if "$ref" in rule:
                rule = read_schema("common.json")["$defs"][rule["$ref"].rpartition("/")[2]]
            assert rule["pattern"] == f"^[0-9a-f]{{{2 * int(length[1])}}}$", member


def test_the_annotated_receipt_verifies_and_is_that_of_the_examples():
    text = re.sub(r"^ *//.*$", "", block("overview.md", "js"), flags=re.MULTILINE)
    assert answer("verify", text.encode())["result"]["valid"]
    assert json.loads(text) == json.loads(block("records.md", "json"))["input"]


def test_the_spec_gives_the_generator_of_g2():
    assert G2Point().to_compressed_bytes().hex() in re.sub(r"\s", "", CHAPTERS["beacon.md"])


@pytest.mark.parametrize(
    ("time", "error"),
    [
        ("0001-01-01T00:00+01:00", None),
        ("9999-12-31T23:59-01:00", None),
        ("0000-12-31T23:59-01:00", "invalid_argument"),
    ],
)
def test_the_range_of_years_applies_to_a_time_as_written(time, error):
    receipt = json.dumps(json.loads(block("records.md", "json"))["input"])
    answered = answer("verify", receipt.encode(), json.dumps({"held_since": time}).encode())
    assert answered.get("error", {}).get("code") == error


def test_the_contents_list_every_chapter():
    assert set(re.findall(r"\]\(([a-z]+\.md)\)", CHAPTERS["README.md"])) == CHAPTERS.keys() - {"README.md"}


def test_every_rfc_that_is_cited_is_in_the_references():
    cited = set(re.findall(r"RFC\s(\d+)", "\n".join(CHAPTERS.values())))
    assert cited == set(re.findall(r"\[RFC (\d+)\]", CHAPTERS["references.md"]))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_links_lead_to_a_file_and_a_heading(chapter):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", prose(chapter)):
        headings = re.findall(r"^#+ (.*)", (SPEC / target).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_prose_is_wrapped(chapter):
    assert [line for line in prose(chapter).splitlines() if len(line) > 120 and not line.startswith("|")] == []
