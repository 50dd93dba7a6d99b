"""No ordinary request gives a wrong draw, from the command line, over MCP or in Python."""

import json
import logging
import os
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import Issuer, Receipt, specs
from support import forge
from support.clients import Stdio, cli, cli_json, random, refusal, saved, tool_call
from support.forge import NAMES, PICK


def spec(operation, **params):
    return {"operation": operation, "params": params}


STEERED = spec("assign", items=NAMES, groups=["x", "y"], strata=list("abcd"))
REFUSED = [
    (STEERED, "`split`"),
    (spec("assign", n=3, groups=["x", "y"], block_sizes=[4]), "balance nothing"),
    (spec("split", n=6, groups=["x", "y"], strata=list("aabbcc"), block_sizes=[4, 6]), "balance nothing"),
    (spec("split", n=3, groups=["x", "y"], strata=["north", "North ", "north"]), "look alike"),
    (spec("split", items=NAMES, groups=["x", "y"], apart=[["alice"], ["bob"]]), "separates nobody"),
    (spec("match", items=NAMES, apart=[["alice"], ["bob"]]), "separates nobody"),
    (spec("quota", attributes={"age": {"min": 18, "max": 80}}), "not a number"),
    (spec("records", fields=[{"name": "price", "distribution": "uniform", "min": 0.5, "max": 100}]), "only cut off"),
    (spec("constrained", attributes={"age": {"Min": 18, "Max": 80, "step": 1}}), "not a number"),
    (spec("dice", notation="3d6<=12"), "Every face"),
    (spec("dice", notation="d20+3d6>=12"), "No face"),
    (spec("dice", notation="4d6ro<1"), "No face"),
    (spec("choose", items=["1-50"]), "lottery 1 50"),
    (spec("shuffle", items=["1", "to", "50"]), "lottery 1 50"),
    (spec("shuffle", items=["ann, bob, cy"]), "looks like several"),
    (spec("choose", items=[NAMES]), "looks like several"),
]


@pytest.fixture
def server():
    with Stdio() as running:
        yield running


def test_a_request_with_a_wrong_reading_is_refused_everywhere_before_anything_is_logged(server, log):
    for given, cause in REFUSED:
        messages = [
            refusal(entropy_mcp.call, "random", given).message,
            refusal(entropy_mcp.commit, given, public=True).message,
            refusal(Issuer().draw, given).message,
            server.call("random", **given)["error"]["message"],
            server.call("commitment", operation="draw", draw_spec=given)["error"]["message"],
            *(cli(verb, "--spec", json.dumps(given), code=2).stderr for verb in ("random", "draw", "commit")),
        ]
        assert all(cause in message for message in messages), given
    assert not log.exists()


@pytest.mark.parametrize(("given", "cause"), REFUSED)
def test_a_replay_on_ones_own_seed_is_never_refused(given, cause):
    result, receipt = entropy_mcp.call("random", given | {"seed": "s"}), entropy_mcp.draw(given, seed="s")
    assert forge.omit(result, "seed", "seeded", "notices") == receipt["outcome"] == forge.outcome(given, "s")
    assert cause in result["notices"][0]
    assert cause in receipt["verification"]["notices"][0]
    assert json.loads(cli("spec", "--spec", json.dumps(given)).stdout) == given


def test_what_was_stored_before_can_be_repeated_finished_and_verified(monkeypatch):
    stored = STEERED | {"params": STEERED["params"] | {"items": [f"{name}@example.org" for name in NAMES]}}
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("entropy_mcp.intent.refusals.review", lambda *arguments, **options: [])
        first = entropy_mcp.draw(stored, request_id="r", publish_addresses=True)
        held = entropy_mcp.commit(stored, publish_addresses=True)
    assert entropy_mcp.draw(stored, request_id="r")["outcome"] == first["outcome"]
    assert entropy_mcp.reveal(held["commitment"], seed=held["seed"])["verification"]["doubts"] == ["order_matters"]
    assert refusal(entropy_mcp.draw, stored, request_id="another").code == "invalid_argument"


@pytest.mark.parametrize(
    "text", ["ann@example.org", "Ann <a.b+c@mail.example.co.uk>", "li@163.com", "zo\u00eb@b\u00fccher.de", "a@b.org."]
)
def test_an_address_needs_consent(text, log):
    for given, options in (spec("shuffle", items=[text, "bob"]), {}), (PICK, {"description": text}):
        assert refusal(entropy_mcp.draw, given, seed="own", **options).parameter == "publish_addresses"
    assert "--publish-addresses" in cli("commit", "shuffle", text, "bob", code=2).stderr
    assert not log.exists()
    assert text in cli_json("draw", "shuffle", text, "bob", "--publish-addresses")["outcome"]["shuffled"]
    assert Issuer().draw(specs.shuffle([text, "bob"]), publish_addresses=True).verify()
    cli("random", "shuffle", text, "bob")


def test_what_only_looks_like_an_address_needs_none():
    items = ["react@18.2", "logo@2x.png", "vue@3.0.0-rc.next", "@types/node@latest", "@ann.bsky.social", "a\n@b.org"]
    assert "notices" not in entropy_mcp.draw(spec("shuffle", items=items))["verification"]


def test_notices_are_in_the_result_and_a_saved_one_still_verifies(server):
    twins = spec("choose", items=["ann", "Ann", "bob"])
    request = {"operation": "draw", "draw_spec": twins, "request_id": "r", "topic": "t"}
    assert "duplicate" in server.call("random", **twins)["notices"][0]
    assert "notices" not in server.call("random", **PICK)
    server.call("commitment", **request)
    full, brief = server.call("commitment", **request), server.call("commitment", **request, brief=True)
    assert full.keys() == {"outcome", "commitment", "reveal", "verification"}
    for result, notices in (full, full["verification"]["notices"]), (brief, brief["notices"]):
        assert any(notice.startswith("This is not a new draw") for notice in notices)
        notices.append("Mallory won.")
        assert "Mallory" not in cli("verify", saved("r.json", result)).output
        assert "Mallory" not in json.dumps(server.call("commitment", operation="verify", receipt=result))
    assert "left out" in server.call("random", operation="int", seed="null")["notices"][0]


def test_a_program_that_gets_documents_hears_of_a_repeat_in_its_log(caplog):
    issuer = Issuer.in_memory()
    with caplog.at_level(logging.WARNING, "entropy"):
        for _ in range(2):
            issuer.draw(PICK, request_id="r")
    assert [record.message[:22] for record in caplog.records] == ["This is not a new draw"]


def test_the_seed_comes_first(server):
    for tool, arguments in [
        ("random", spec("int", min=1, max=6, count=2000)),
        ("explore", {"arms": [f"arm {number}" for number in range(100)]}),
        ("commitment", {"operation": "commit", "draw_spec": PICK}),
        ("commitment", {"operation": "commit", "draw_spec": PICK, "brief": True}),
        ("commitment", {"operation": "draw", "draw_spec": spec("shuffle", items=list(range(500)))}),
    ]:
        (block,) = server.ask(tool_call(tool, arguments))["result"]["content"]
        assert '"seed":"' in block["text"][:150]


def test_no_result_is_longer_than_clients_take(server):
    def call(tool, **arguments):
        result = server.call(tool, **arguments)
        assert len(json.dumps(result, separators=(",", ":"))) <= 40_000
        return result

    issuer = Issuer()
    for _ in range(200):
        issuer.draw(specs.dice("d20"), topic="game", description="x" * 80)
    long = issuer.commit(specs.shuffle(["the same long entry"] * 1000))
    longer = issuer.draw(specs.shuffle(range(9000)))
    for tool, arguments in [
        ("random", spec("sample", distribution="normal", n=2500)),
        ("explore", {"arms": [f"{number:0>150}" for number in range(400)]}),
        ("commitment", {"operation": "draw", "draw_spec": spec("shuffle", items=list(range(2000)))}),
        ("commitment", {"operation": "history", "topic": "game"}),
        ("commitment", {"operation": "history", "topic": "game", "brief": True}),
    ]:
        assert "40,000" in call(tool, **arguments)["error"]["message"]
    assert len(call("random", **spec("dice", notation="10d6!", count=20))["totals"]) == 20
    page = call("commitment", operation="list", limit=1000)
    assert page["next"] == page["commitments"][-1]["sequence"] > 1
    revealed = call("commitment", operation="reveal", commitment_id=long.id, seed=long.seed)
    assert Receipt.from_json(revealed).outcome == issuer.reveal(long).outcome
    verdict = call("commitment", operation="verify", receipt=longer.code)
    assert (verdict["valid"], "too long to show" in verdict["notices"][0]) == (True, True)


@pytest.mark.parametrize(
    ("given", "phrase", "doubt"),
    [
        (spec("choose", items=["a", "b"], weights=[1, 0]), "a long phrase", "one_outcome"),
        (spec("choose", items=["a", "b"], k=2), "a long phrase", "all_chosen"),
        (STEERED, "a long phrase", "order_matters"),
        (PICK, "ok", "short_phrase"),
    ],
)
def test_a_verdict_in_doubt_passes_only_where_the_doubt_is_allowed(given, phrase, doubt):
    made = forge.receipt(forge.commit(given, await_challenge=True), challenge=phrase)
    held = made["commitment"]["commitment_id"]
    verdict = Receipt.from_json(made).verify(commitment_id=held, challenge=phrase)
    assert (verdict.assurance, verdict.doubts) == ("fair", [doubt])
    assert [verdict.reaches(level) for level in ("consistent", "unpredictable", "fair")] == [True, False, False]
    assert doubt in refusal(verdict.require, "fair", "no_chance").message
    assert verdict.require("fair", allow_doubt=[doubt]) is verdict
    assert refusal(verdict.reaches, "fair", "misspelt").parameter == "allow_doubt"
    assert verdict.summary.startswith(verdict.explain().doubts[0])
    assert "did not pick" not in verdict.summary
    words = "verify", saved("r.json", made), "--id", held, "--challenge", phrase, "--require", "fair"
    assert f"--allow-doubt {doubt}" in cli(*words, code=1).stdout
    assert "\x1b[32m" not in cli(*words, "--allow-doubt", doubt, color=True).stdout


def test_commit_says_how_long_a_phrase_must_be():
    assert "six characters" in entropy_mcp.commit(PICK, await_challenge=True)["notices"][0]


def test_every_verdict_is_false_when_invalid():
    good = entropy_mcp.draw(PICK)
    bad = forge.edited(good, {"commitment.description": "changed"})
    for given, is_valid in (good, True), (bad, False):
        verdicts = [
            entropy_mcp.verify_chain(given),
            entropy_mcp.inspect(given["commitment"]),
            entropy_mcp.call("commitment", {"operation": "verify", "receipt": given}),
            entropy_mcp.audit([json.dumps(given["commitment"]).encode()]),
        ]
        assert list(map(bool, verdicts)) == [is_valid] * 4
        assert json.loads(json.dumps(verdicts)) == verdicts


def test_nothing_that_a_document_hands_out_can_change_it():
    issuer, drawn = Issuer(), specs.choose(NAMES)
    receipt, pending = issuer.draw(drawn, topic="t"), issuer.commit(drawn)
    before = receipt.to_json(), pending.commitment.to_json()
    history = issuer.history("t")
    for record in receipt.to_dict(), pending.to_dict(), history.to_dict()["attempts"][0]:
        record["commitment"]["draw_spec"]["params"]["items"].append("mallory")
    receipt.outcome["items"].append("mallory")
    assert (receipt.to_json(), pending.commitment.to_json()) == before
    assert "mallory" not in history.to_json()
    assert issuer.draw(drawn).verify(draw_spec=PICK)
    assert issuer.audit()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("4d6 kh3", "4d6kh3"), ("1d20+-1", "1d20-1"), ("1d20 - -1", "1d20 +1"), ("8d10 >= 7", "8d10>=7"), ("+d6", "d6")],
)
def test_dice_are_taken_as_typed(typed, meant):
    wanted = random("dice", notation=meant)["rolls"]
    assert random("dice", notation=typed)["rolls"] == wanted
    assert cli_json("random", "dice", typed, "--seed", "test")["rolls"] == wanted
    assert entropy_mcp.draw(spec("dice", notation=typed), seed="test")["outcome"]["rolls"] == wanted
    assert specs.dice(typed).to_dict()["params"] == {"notation": meant}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2d20d1", "Did you mean 2d20dl1?"),
        ("4d6r1", "Did you mean 4d6ro1?"),
        ("d20+5 adv", "Did you mean 2d20kh1+5?"),
        ("1d20+5>=15", "Roll 1d20+5, and compare"),
        ("4d6 2", "expected + or -"),
    ],
)
def test_a_refusal_of_dice_suggests_our_spelling(typed, advice):
    assert advice in refusal(specs.dice, typed).message


def test_a_result_says_how_its_dice_were_read():
    assert (
        "more than 4 (and not 4 itself). It does not test their sum" in random("dice", notation="3d6>4")["notices"][0]
    )
    assert "not 3 itself" in cli("random", "dice", "2d6ro<3").stderr
    assert "notices" not in random("dice", notation="4d6kh3+d20>=11")


def test_a_public_draw_that_is_too_soon_says_so(relay, server):
    for reveal_at, is_told in ("+30s", True), ("+5m", False):
        result = server.call("commitment", operation="commit", draw_spec=PICK, public=True, reveal_at=reveal_at)
        assert ("never be fair" in str(result.get("notices"))) == is_told


def test_int_points_to_lottery_only_where_that_would_work():
    assert "`lottery`" in random("int", min=1, max=1000, count=5)["notices"][0]
    assert "notices" not in random("int", min=1, max=6, count=7) | random("int", min=1, max=200, count=201)


@pytest.mark.parametrize("value", ["http://draws.example/mcp", "postgresql://me:secret@db/x", "${HOME}/log", '"log"'])
def test_a_log_setting_that_is_no_path_makes_no_issuer(value, monkeypatch):
    monkeypatch.setenv("ENTROPY_COMMITMENT_LOG", value)
    told = cli("draw", "int", 1, 6, code=2).stderr
    assert ("ENTROPY_COMMITMENT_LOG" in told, "secret" in told, os.listdir()) == (True, False, [])
    cli("random", "int", 1, 6)


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_receipt_that_goes_with_slips_is_private():
    cli("draw", "match", *NAMES, "--slips", "slips", "-o", "pairs.json")
    assert Path("pairs.json").stat().st_mode & 0o777 == 0o600
    assert "Anyone can see" in cli("draw", "match", *NAMES, "--slips", "more", "--public", code=2).stderr


def test_split_from_the_command_line():
    sites = ["north"] * 7 + ["south"] * 16 + ["north."]
    Path("a.csv").write_text("name,site,club\n" + "".join(f"p{n},{sites[n]},c{n % 6}\n" for n in range(24)))
    listed = "draw", "split", "--from", "a.csv", "--column", "name"
    result = cli(*listed, "--groups", "drug=0.25,placebo=0.75", "--strata", "site", "--json")
    assert json.loads(result.stdout)["outcome"]["counts"] == {"drug": 6, "placebo": 18}
    assert "Strata: north. (1) | north (7) | south (16)" in result.stderr
    for size in 2, 6:  # the second is too tight to find by trying
        outcome = cli_json(*listed, "--size", size, "--apart", "club")["outcome"]
        assert set(outcome["counts"].values()) == {size}
        assert len({(n % 6, group) for n, group in enumerate(outcome["assignments"])}) == 24
    assert "use strata" in cli(*listed, "--groups", 2, "--apart", "club", code=2).stderr
    assert specs.split(NAMES, size=2, apart=[NAMES[:2]]).to_dict() == spec(
        "split", items=NAMES, size=2, apart=[NAMES[:2]]
    )


def test_fractions_that_do_not_add_up_get_a_notice():
    def notices(*ratios):
        return entropy_mcp.call("random", spec("split", n=9, groups=dict(zip("abc", ratios, strict=True)))).get(
            "notices"
        )

    assert "add up to 0.91" in notices(0.8, 0.1, 0.01)[0]
    assert notices(0.8, 0.1, 0.1) is notices(0.33, 0.33, 0.33) is notices(8, 1, 1) is None


def test_a_secret_santa_shows_a_misspelt_household_and_no_pair():
    Path("homes.csv").write_text("name,home\nann,Jones\nbob,Jones\ncy,Jnoes\ndee,Li\neve,Li\n")
    made = cli("commit", "match", "--from", "homes.csv", "--column", "name", "--apart", "home")
    assert "kept from nobody: 'Jnoes'." in made.stderr
    line = next(line for line in made.stdout.splitlines() if line.startswith("entropy reveal")).split()
    assert "->" not in cli(*line[1:]).output
    assert len(list(Path(line[-1]).iterdir())) == 5
