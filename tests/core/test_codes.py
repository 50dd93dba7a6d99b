"""Codes, links and QR codes, as people pass them on."""

import json
import random
import re
import textwrap
from pathlib import Path

import pytest
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

import entropy_mcp
from entropy_core.encoding import normalise
from entropy_mcp import Issuer, Receipt, commit, draw, verify_chain
from support import forge, requests
from support.clients import Stdio, cli, cli_json, refusal, saved
from support.codes import code_of
from support.forge import NAMES, PICK, SHUFFLE

PAGE = "https://draws.example/verify.html"


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setenv("ENTROPY_VERIFY_URL", PAGE)


def test_the_quick_starts_code_is_short():
    draw(SHUFFLE)  # so that the next has a `previous`
    result = draw(SHUFFLE, description="who goes first", brief=True)
    assert re.fullmatch("entropy1[a-z2-7]{1,552}", result["code"])
    assert result.keys() == {"outcome", "commitment_id", "code"}


@given(st.randoms(use_true_random=True))
def test_a_code_is_lossless_or_refused(source):
    receipt = forge.receipt(forge.commit(normalise(requests.valid_spec(source))))
    assert Receipt.from_json(Receipt.from_json(receipt).code).to_dict() == Receipt.from_json(code_of(receipt)).to_dict()
    changed = requests.damaged(receipt, source)
    try:
        before = Receipt.from_json(changed)
        code = before.code
    except entropy_mcp.EntropyError:
        return
    assert Receipt.from_json(code).to_dict() == before.to_dict()
    assert verify_chain(code)["checks"] == verify_chain(changed)["checks"]


def test_any_slip_in_copying_is_unreadable_and_no_accusation():
    code = draw(SHUFFLE, brief=True)["code"]
    for place in range(8, len(code)):
        for slip in (
            code[:place],
            code[:place] + code[place + 1 :],
            f"{code[:place]}{'ab'[code[place] == 'a']}{code[place + 1 :]}",
        ):
            error = refusal(verify_chain, slip)
            assert (error.code, "Ask for it again" in error.message) == ("unreadable", True)


def test_a_commitments_code_does_not_hold_its_seed(page):
    held = commit(PICK, await_challenge=True, topic="t", brief=True)
    assert held.keys() == {"commitment_id", "code", "link", "attempt", "seed", "notices"}
    assert held["link"] == f"{PAGE}#{held['code']}"
    assert refusal(entropy_mcp.reveal, held["link"], challenge="x").parameter == "seed"


def test_the_short_path_over_mcp(page):
    with Stdio() as server:
        held = server.call("commitment", operation="commit", draw_spec=PICK, await_challenge=True, brief=True)
        assert server.call("commitment", operation="inspect", commitment_record=held["link"])["draw_spec"] == PICK
        told = server.call(
            "commitment", operation="reveal", commitment_id=held["link"], seed=held["seed"], challenge="x", brief="true"
        )
        for receipt in told, json.dumps(told), told["code"], f"Here it is: [check]({told['link']})":
            expect = {"commitment_id": held["link"], "challenge": "x"}
            verdict = server.call("commitment", operation="verify", receipt=receipt, expect=expect)
            assert (verdict["assurance"], verdict["outcome"]) == ("fair", told["outcome"])


def test_a_receipts_code_cannot_stand_for_the_id_that_was_held():
    held = commit(PICK, await_challenge=True)
    code = entropy_mcp.reveal(held["commitment"], seed=held["seed"], challenge="x", brief=True)["code"]
    assert "before the reveal" in cli("verify", code, "--id", code, "--challenge", "x", code=2).stderr


def test_the_short_path_on_the_command_line(page):
    def link_in(shown):
        return re.search(f"^{PAGE}#.*", shown, re.MULTILINE)[0]

    shown = cli("commit", "choose", *NAMES, "--await-challenge").stdout
    first, seed = link_in(shown), re.search(r"--seed (\w+)", shown)[1]
    assert "alice | bob" in cli("inspect", first).stdout
    shown = cli("reveal", first, "--seed", seed, "--challenge", "sea-otter").stdout
    checked = cli("verify", link_in(shown), "--id", first, "--challenge", "sea-otter", "--require", "fair").stdout
    assert checked.splitlines()[0] == shown.splitlines()[0]
    assert "no code" in cli("verify", PAGE, code=2).stderr


def test_a_saved_brief_result_must_state_its_codes_outcome():
    result = cli_json("draw", "choose", *NAMES, "--brief")
    cli("verify", saved("true", result))
    cli("verify", saved("false", result | {"outcome": {"items": ["mallory"]}}), code=1)


CHATS = {
    "sentences": "Sure! Here is the receipt:\n{}\nLet me know if you need anything else",
    "one line": "The receipt is {} and that is all",
    "a label": "json\nCopy code\n{}\n",
    "a fence on the same line": "Here: ```json {}``` Enjoy.",
    "braces in prose": "Fill in {{name}} later.\n```\n{}\n```",
}


@pytest.mark.parametrize("chat", CHATS.values(), ids=CHATS)
def test_one_record_in_a_chat_is_read_and_two_are_ambiguous(chat):
    receipt = Issuer().draw({"operation": "shuffle", "params": {"items": ["a\u00a0{b", 'c"}']}})
    indented = json.dumps(receipt.to_dict(), indent="\u00a0\u00a0", ensure_ascii=False)
    wrapped = "\n".join(textwrap.wrap(receipt.code, 61))
    for text in receipt.to_json(), indented, receipt.code, wrapped, f"<{PAGE}#{receipt.code}>":
        assert cli_json("verify", "-", stdin=chat.format(text))["draw_seed"] == receipt.reveal["seed"]
        other = draw(PICK, brief=True)["code"]
        assert "Keep only one" in cli("verify", "-", stdin=f"{chat.format(text)}\n{other}", code=2).stderr


def read_qr(image):
    (found,) = zxingcpp.read_barcodes(image)
    return found.text


def test_qr_codes_hold_the_link(page):
    shown = cli("draw", "shuffle", *NAMES, "--qr", "a.png").stdout
    assert read_qr(Image.open("a.png")) in shown.splitlines()
    cli("commit", "shuffle", *NAMES, "--qr", "a.svg")
    assert "<svg" in Path("a.svg").read_text()

    lines = cli("draw", "shuffle", *NAMES, "--qr").stdout.splitlines()
    rows = [line for line in lines if line.startswith(("\u2588", "\u2580"))]
    light = [[cell in blocks for cell in row] for row in rows for blocks in ("\u2588\u2580", "\u2588\u2584")]
    image = Image.frombytes("L", (len(light[0]), len(light)), bytes(255 * cell for row in light for cell in row))
    assert read_qr(ImageOps.scale(image, 4, Image.Resampling.NEAREST)) in lines


@pytest.mark.parametrize(("count", "too_long"), [(180, "QR code"), (2000, "link")])
def test_a_list_that_is_too_long_is_saved(page, count, too_long):
    source = random.Random(1)
    result = cli("commit", "choose", *(source.randbytes(8).hex() for _ in range(count)), "--qr", "a.png")
    assert f"too long for a {too_long}" in result.output
    (kept,) = Path().glob("commitment-*.json")
    assert (cli_json("inspect", kept)["valid"], Path("a.png").exists()) == (True, False)


def test_a_bad_qr_file_or_page_draws_nothing(log, monkeypatch):
    assert "put --qr last" in cli("draw", "shuffle", "--qr", "alice", "bob", "carol", code=2).stderr
    monkeypatch.setenv("ENTROPY_VERIFY_URL", "draws.example")
    assert "ENTROPY_VERIFY_URL" in cli("draw", "bytes", code=2).stderr
    assert refusal(draw, PICK, brief=True).code == "invalid_setting"
    assert not log.exists()
