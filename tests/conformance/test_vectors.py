"""The spec, the schemas and the vectors agree with each other and with the reference."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

import entropy_mcp
import generator
from entropy_core.adapter import PROFILES, answer
from entropy_core.documents.beacon import QUICKNET
from entropy_mcp.conformance.cases import expect_bytes, input_bytes, judge, load
from support import ROOT, forge, quick_and_heavy
from support.clients import process
from support.requests import objects

_, CASES = load()
CHAPTERS = {path.name: path.read_text("utf-8") for path in (ROOT / "spec").glob("*.md")}
RULES = re.findall(r"^\*\*([A-Z]{3}-\d+)\.\*\*", "\n".join(CHAPTERS.values()), re.MULTILINE)
SCHEMAS = {path.name: json.loads(path.read_bytes()) for path in (ROOT / "schemas").glob("*.json")}
REGISTRY = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items())


def stock(reference):
    """A published schema under an unmodified validator."""
    return Draft202012Validator({"$ref": reference}, registry=REGISTRY)


def answer_to(case):
    return answer(case["op"], input_bytes(case), expect_bytes(case))


def examples(chapter):
    return [json.loads(block) for block in re.findall(r"```json\n(.*?)```", CHAPTERS[chapter], re.DOTALL)]


@pytest.mark.parametrize(
    "env", quick_and_heavy({}, {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA", "PYTHONHASHSEED": "7"})
)
def test_the_reference_passes_every_vector(env):
    report = json.loads(process("entropy", "conformance", "--json", env=env))
    assert report["claims"] == list(PROFILES)
    assert sum(tally["passed"] for tally in report["profiles"].values()) == len(CASES)
    assert report["manifest"] == forge.sha((ROOT / "vectors" / "manifest.json").read_bytes())


def test_the_generator_writes_exactly_the_stored_files():
    assert generator.build() == {path.name: path.read_bytes() for path in (ROOT / "vectors").glob("*.json")}


def test_every_rule_is_cited_and_every_citation_exists():
    assert len(RULES) == len(set(RULES))
    assert {rule for case in CASES for rule in case["rules"]} == set(RULES)
    prose = [*ROOT.glob("reference/entropy_*/**/*.py"), *(ROOT / "docs").glob("*.md"), *ROOT.glob("*.md")]
    text = "\n".join([*CHAPTERS.values(), *(path.read_text("utf-8") for path in prose)])
    assert set(re.findall(r"\b(?!SHA|UTF|DSA)[A-Z]{3}-\d+\b", text)) == set(RULES)


def test_the_kit_is_large():
    assert len({case["id"] for case in CASES}) == len(CASES) >= 400
    pinned = [
        case["input"]["params"]
        for case in CASES
        if {"digest", "input"} <= case.keys() and case["profile"] == "draws" and case["input"]["operation"] != "bytes"
    ]
    assert sum(params.get("count", params.get("n", params.get("k", 0))) for params in pinned) >= 1_000_000


@pytest.mark.parametrize("chapter", sorted(name for name, text in CHAPTERS.items() if "## Worked example" in text))
def test_worked_examples_are_true(chapter):
    assert examples(chapter)
    for case in examples(chapter):
        receipt = json.dumps(examples("records.md")[0]["input"])
        case = json.loads(json.dumps(case).replace('"the receipt of records.md"', receipt))
        assert judge(case, answer_to(case)) is None


def test_the_spec_pins_the_published_quicknet():
    text = re.sub(r"\s", "", CHAPTERS["beacon.md"])
    assert all(str(forge.QUICKNET[name]) in text for name in ("hash", "public_key", "groupHash", "genesis_time"))
    assert QUICKNET.json == forge.QUICKNET


def test_schemas_are_valid_and_closed():
    for name, schema in SCHEMAS.items():
        Draft202012Validator.check_schema(schema)
        left_open = [n for n in objects(schema) if n.get("type") == "object" and "additionalProperties" not in n]
        assert name == "adapter.json" or not left_open, name


def test_vector_files_fit_their_schemas():
    manifest = json.loads((ROOT / "vectors" / "manifest.json").read_bytes())
    stock("manifest.json").validate(manifest)
    for name, entry in manifest["files"].items():
        file = json.loads((ROOT / "vectors" / name).read_bytes())
        stock("vectors.json").validate(file)
        assert len(file["cases"]) == entry["cases"]


def own_verdict(result):
    """The schema of a verdict on a document that has checks of its own."""
    own = {"attempts": "history-verdict", "ticket": "ticket-verdict", "leaves": "proof-verdict"}
    return next((schema for member, schema in own.items() if member in result), None)


def test_what_the_reference_accepts_and_gives_fits_the_published_schemas():
    results = {"random": "random.result", "explore": "explore.result", "verify": "verdict", "inspect": "inspection"}
    for case in CASES:
        if "result" in case and case["op"] in results:
            result = answer_to(case)["result"]
            stock(f"{own_verdict(result) or results[case['op']]}.json").validate(result)
            if case["op"] == "random":
                stock("draw-spec.json").validate(forge.omit(json.loads(input_bytes(case)), "seed"))
                stock("outcome.json").validate(forge.omit(result, "seed", "seeded"))
    for spec in {"operation": "int"}, {"operation": "sample", "params": {"distribution": "beta", "params": {"a": 1}}}:
        assert not stock("draw-spec.json").is_valid(spec)


def test_tool_results_fit_the_published_schemas(relay):
    def run(operation, **arguments):
        stock("commitment.arguments.json").validate({"operation": operation, **arguments})
        result = entropy_mcp.call("commitment", {"operation": operation, **arguments})
        stock(f"commitment.result.json#/$defs/{operation}").validate(result)
        return result

    run("verify", receipt=run("draw", draw_spec=forge.PICK, topic="t"))
    commitment = run("commit", draw_spec=forge.PICK, public=True)["commitment"]
    run("inspect", commitment_record=commitment, expect={"beacon_chain": relay.info})
    relay.publish(commitment)
    run("reveal", commitment_record=commitment)
    run("list")
    stock("history-verdict.json").validate(entropy_mcp.verify_chain(run("history", topic="t")))
    for made in entropy_mcp.draw(forge.PICK, topic="t", brief=True), entropy_mcp.commit(forge.PICK, brief=True):
        stock("brief.json").validate(made)
    stock("audit.json").validate(entropy_mcp.audit())
    stock("error.json").validate(answer("verify", b"{}"))
    for sequence in [], [1, 2, 3, 4, 5], "0110" * 50, list("abc" * 10):
        stock("test.result.json").validate(entropy_mcp.call("test", {"sequence": sequence}))
