"""What a person is told."""

import pytest

from entropy_core.explain import sentences
from entropy_core.schemas import schema
from entropy_mcp import Issuer, commit, draw, issuer_key, reveal
from support.clients import cli, saved
from support.forge import PICK


@pytest.mark.parametrize("document", ["history", "ticket", "proof"])
def test_every_code_has_a_sentence(document):
    verdict = schema(f"{document}-verdict")["properties"]
    assert set(verdict["conditions"]["items"]["enum"]) <= sentences.CONDITIONS.keys()
    assert set(verdict["warnings"]["items"]["enum"]) <= sentences.WARNINGS.keys()


@pytest.mark.parametrize("words", ["int 4 4", "choose a b c --weights 1,0,0", "choose a b c --weights 1,1,0 -k 2"])
def test_a_result_that_was_settled_beforehand_is_never_called_unpicked(words):
    cli("draw", *words.split(), "--topic", "t", "-o", "r.json")
    shown = cli("verify", "r.json", "--issuer", issuer_key(), "--topic", "t").stdout
    assert "did not pick" not in shown
    assert any(line.startswith("In doubt.") and "whoever set it up decided" in line for line in shown.splitlines())


def test_the_result_comes_first_and_the_conditions_are_a_list():
    result = draw(PICK, topic="t")
    words = "--issuer", issuer_key(), "--topic", "t", "--held-since", "2020-01-01T00:00Z"
    lines = cli("verify", saved("r.json", result), *words).stdout.splitlines()
    assert lines[0] == f"1. {result['outcome']['items'][0]}"
    assert lines[3] == "Valid: fair. Whoever made this draw did not pick the result."
    assert sum(line.startswith("- ") for line in lines[: lines.index("Also:")]) == 4
    assert any("well before the commitment" in line for line in lines)


@pytest.mark.parametrize(
    ("used", "told"),
    [
        ("it\u2019s caf\u00e9", "only in curly or straight quotation marks."),
        ("It's caf\u00e9", "only in letter case."),
        ("it's caf\u00e9 ", "only in spaces or line ends."),
        ("it's caf\u00e9\n", "only in spaces or line ends."),
        ("it's cafe\u0301", "only in how an accent"),
        ("IT'S\u200b CAF\u00c9", "only in invisible characters and letter case."),
        ("otter", "is not the phrase that you expected"),
    ],
)
def test_a_phrase_that_nearly_matches_is_told_apart_and_still_invalid(used, told):
    held = commit(PICK, await_challenge=True)
    saved("r.json", reveal(held["commitment"], seed=held["seed"], challenge=used))
    shown = cli(
        "verify", "r.json", "--id", held["commitment"]["commitment_id"], "--challenge", "it's caf\u00e9", code=1
    )
    assert told in " ".join(shown.stdout.split())


@pytest.mark.parametrize(
    "name",
    [
        "Mia \u2764\ufe0f",
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "\u5c71\u7530\u3000\u592a\u90ce",
        "\U0001f468\u200d\U0001f469\u200d\U0001f467",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001f1f5\U0001f1f1 1\ufe0f\u20e3",
    ],
)
def test_ordinary_names_are_shown_as_they_are(name):
    assert f". {name}\n" in cli("draw", "shuffle", name, "Bob", "-o", "r.json").stdout
    assert f"Entries: {name} | Bob" in cli("verify", "r.json").stdout


def test_entries_that_differ_only_invisibly_are_marked():
    cli("draw", "shuffle", "Mia \u2764\ufe0f", "Mia \u2764", "Zo\u00eb \u2764\ufe0f", "-o", "r.json")
    shown = cli("verify", "r.json").stdout
    assert shown.count("Mia \u2764\\ufe0f") == shown.count("Zo\u00eb \u2764\ufe0f") == 2


def test_one_entry_never_looks_like_two():
    cli("draw", "shuffle", "ann | bob", "cy", "-o", "r.json")
    assert 'Entries: "ann | bob" | cy' in cli("verify", "r.json").stdout


def test_a_sealed_draw_says_what_it_leaves_unseen():
    sealed = {"operation": "lottery", "params": {"min": 1, "max": 9, "root": "00" * 32}}
    issuer = Issuer.in_memory()
    for report in issuer.draw(sealed).verify(), issuer.commit(sealed).commitment.inspect():
        assert "could have put one person behind" in report.summary


def test_a_history_under_an_unknown_key_does_not_say_that_nothing_was_dropped():
    issuer = Issuer.in_memory()
    issuer.draw({"operation": "int", "params": {"min": 1, "max": 6}}, topic="game")
    assert "could have dropped results" in issuer.history("game").verify().summary
