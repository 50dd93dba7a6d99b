"""A giveaway, as its organiser, an entrant and an auditor see it."""

import csv
import json
import os
import random
import re
import subprocess
import time
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

import entropy_mcp
from entropy_mcp import Ticket
from entropy_mcp.giveaway.folder import Folder
from support import quick_and_heavy, trees
from support.clients import Stdio, cli, cli_json
from support.forge import utc

PAGE = "https://draws.example/verify.html"
PRIZES = "--prize", "Gold", "--prize", "Silver x2", "--alternates", 2
OPEN = "giveaway", "open", "entrants.csv", "--column", "email", "--bonus", "extra", *PRIZES, "--reveal-at", "+1h"
SEALED = (*OPEN, "--sealed", "-o", "spring")


def entrants(count):
    rows = (f"Person {n},person.number.{n}@example.org,{n % 10 or ''}\n" for n in range(count))
    Path("entrants.csv").write_text("name,email,extra\n" + "".join(rows))


@pytest.fixture(autouse=True)
def organiser(relay, monkeypatch):
    monkeypatch.setenv("ENTROPY_VERIFY_URL", PAGE)
    entrants(12)


def tickets(folder="spring"):
    with open(f"{folder}/tickets.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def announced():
    return re.search(f"^{PAGE}#.*", Path("spring/announcement.txt").read_text("utf-8"), re.MULTILINE)[0]


def files():
    return {path.name: path.read_bytes() for path in Path("spring").iterdir()}


def test_from_a_list_to_each_entrants_result(relay):
    cli(*SEALED, "--exclude", "person.number.3@example.org")
    post = Path("spring/announcement.txt").read_text()
    assert all(words in post for words in ("Gold; Silver x2", "Entries: 11", "next alternate", " UTC"))
    assert zxingcpp.read_barcodes(Image.open("spring/announcement.png"))[0].text == announced()
    rows, seen = tickets(), utc(time.time())
    assert sorted(int(row["number"]) for row in rows) == list(range(1, 12))
    assert f"number {rows[4]['number']} of 11, with 6 of 54 chances" in cli("inspect", rows[4]["link"]).stdout
    assert "will be published" in cli("giveaway", "close", "spring", code=2).stderr

    relay.ahead = 3610
    drawn = cli_json("giveaway", "close", "spring")["drawn"]
    assert [each["result"] for each in drawn] == ["Gold", "Silver", "Silver", "Alternate 1", "Alternate 2"]
    told = {each["entry"]: each["result"] for each in drawn}
    held = "--id", announced(), "--held-since", seen, "--ticket-held-since", seen
    for row in rows:
        verdict = cli_json("verify", cli_json("reveal", row["link"], "--brief")["link"], *held, "--require", "fair")
        standing = verdict["ticket"]
        alternate = f"Alternate {standing['place']}" if standing["result"] == "alternate" else None
        assert (standing["entry"], standing["prize"] or alternate) == (row["email"], told.get(row["email"]))
    before, relay.status = files(), 500
    assert (cli_json("giveaway", "close", "spring")["drawn"], files()) == (drawn, before)


def test_a_sealed_list_reaches_no_public_file_and_no_log(relay, log):
    cli(*SEALED)
    relay.ahead = 3610
    cli("giveaway", "close", "spring")
    private = {"private.json", "tickets.csv", "winners.csv"}
    for path in *Path("spring").iterdir(), *log.parent.iterdir():
        assert (b"person.number" in path.read_bytes()) == (path.name in private), path
        assert path.name not in private or os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    assert "person" not in json.dumps(entropy_mcp.Commitment.from_json(announced()).to_dict())


def test_numbers_do_not_tell_the_order_of_the_list():
    Path("entrants.csv").write_text("email,extra\n" + "".join(f"p{n}@example.org,\n" for n in range(50)))
    cli(*SEALED)
    cli(*OPEN, "--sealed", "-o", "autumn")
    spring, autumn = ([int(row["number"]) for row in tickets(folder)] for folder in ("spring", "autumn"))
    assert sorted(spring) != spring != autumn


def test_a_ticket_over_mcp_and_in_python(relay):
    cli(*SEALED)
    link, seen = tickets()[0]["link"], utc(time.time())
    held = {"commitment_id": announced(), "held_since": seen, "ticket_held_since": seen}
    with Stdio() as server:
        assert server.call("commitment", operation="inspect", commitment_record=link)["ticket"]["result"] is None
        relay.ahead = 3610
        finished = server.call("commitment", operation="reveal", commitment_record=link)
        verdict = server.call("commitment", operation="verify", receipt=finished, expect=held)
    ticket = Ticket.from_json(link)
    ours = ticket.finished(entropy_mcp.Issuer.in_memory().reveal(ticket)).verify(**held, beacon_chain=relay.info)
    assert ours.require("fair").to_dict() == verdict


@pytest.mark.parametrize("count", quick_and_heavy(600, 20_000))
def test_the_post_and_each_ticket_are_short(count):
    entrants(count)
    cli(*SEALED, "-d", "Spring giveaway for the whole community")
    assert len(Path("spring/announcement.txt").read_text()) <= 2000
    assert max(len(row["link"]) for row in tickets()) <= 1800 - 52 * (15 - count.bit_length())


@pytest.mark.parametrize("longest", [1, 40, 1000])
def test_a_tickets_link_survives_a_mail_merge_that_clips_its_fields(longest):
    source = random.Random(longest)
    words = ["".join(chr(source.randrange(0x20000, 0x2A000)) for _ in range(longest)), "a" * longest, *"bcdefgh"]
    Path("names.txt").write_text("\n".join(words), "utf-8")
    cli("giveaway", "open", "names.txt", "--sealed", "--reveal-at", "+1h", "-o", "spring")
    template = re.search(r"^\*\|.*", Path("spring/ticket-link.txt").read_text(), re.MULTILINE)[0]
    for row, entry in zip(tickets(), words, strict=True):
        fields = [row[tag.lower()].encode()[:255].decode() for tag in re.findall(r"\*\|(\w+)\|\*", template)]
        assert all(fields)
        assert "".join(fields) == row["link"]
        assert Ticket.from_json(row["link"]).entry.entry == entry


@pytest.mark.parametrize(
    ("name", "start"),
    [("Spring", "Spring\nPrizes: Gold; Silver x2\n"), ("s" * 80, "s" * 80 + "\n3"), ("\u6625" * 300, "\u6625" * 30)],
    ids=["whole", "no prizes", "cut"],
)
def test_the_short_post_fits_x(name, start):
    cli(*SEALED, "-d", name)
    post = Path("spring/announcement-short.txt").read_text("utf-8")
    assert post.startswith(start)
    assert post.endswith(announced())
    assert "3 winners, at 20" in post
    assert len(post) - len(announced()) + 23 + post.count("\u6625") + post.count("\u2026") <= 280


def test_with_no_page_a_ticket_is_a_code(monkeypatch):
    monkeypatch.delenv("ENTROPY_VERIFY_URL")
    cli(*SEALED)
    assert all(row["link"].startswith("entropy1") for row in tickets())


def test_a_public_list(relay, log):
    assert "--sealed" in cli(*OPEN, "-o", "spring", code=2).stderr
    assert not (log.exists() or Path("spring").exists())
    Path("names.txt").write_text("".join(f"@everyone `{trees.sha(bytes([n])).hex()}\n" for n in range(200)))
    cli("giveaway", "open", "names.txt", "-k", 150, "--reveal-at", "+1h", "-o", "spring")
    assert "attached file, commitment.json" in Path("spring/announcement.txt").read_text()
    relay.ahead = 3610
    winner = cli_json("giveaway", "close", "spring")["drawn"][0]["entry"]
    post = Path("spring/result.txt").read_text()
    assert (len(post) <= 2000, "attached file, result-in-full.txt" in post, "Alternates" in post) == (True,) * 3
    assert f"attached file, receipt.json, in {PAGE}\n" in post
    assert "attach spring/receipt.json" in cli("giveaway", "close", "spring").stdout
    assert f"Winner 1: `{winner.replace('`', chr(39))}`" in Path("spring/result-in-full.txt").read_text()
    cli(*OPEN, "--publish-addresses", "-o", "autumn")


def test_a_giveaway_is_never_overwritten(log):
    cli(*SEALED)
    before = files()
    cli(*SEALED)
    entrants(13)
    assert "never overwritten" in cli(*SEALED, code=2).stderr
    assert "never overwritten" in cli(*OPEN, "--sealed", "-o", ".", code=2).stderr
    assert (files(), entropy_mcp.audit()["commitments"]) == (before, 1)


@pytest.mark.parametrize(
    "failing", ["private.json", "commitment.json", "tickets.csv", "announcement.png", "announcement.txt"]
)
def test_a_failure_at_any_point_loses_nothing(failing, monkeypatch):
    def writing(folder, name, real=Folder.writing):
        if name == failing:
            (folder.path / f"{name}.partial").write_text("half")
            raise OSError(28, "No space left on device")
        return real(folder, name)

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "writing", writing)
        assert "run the same command again" in cli(*SEALED, code=2).stderr
    cli(*SEALED)
    assert entropy_mcp.audit()["commitments"] == 1
    assert not [name for name in files() if name.endswith(".partial")]
    assert cli_json("inspect", tickets()[0]["link"], "--id", announced())["valid"]


def test_a_giveaway_that_was_never_committed_can_be_corrected(relay):
    relay.status = 500
    cli(*SEALED, code=2)
    relay.status = None
    entrants(13)
    assert cli_json(*SEALED)["entries"] == 13


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda plan: plan["entries"].__setitem__(0, "mallory@example.org"), "root"),
        (lambda plan: plan["weights"].__setitem__(0, 50), "weights"),
        (lambda plan: (plan["entries"].pop(), plan["weights"].pop()), "count"),
    ],
)
def test_an_auditor_confirms_the_root_the_count_and_the_weights(change, problem, relay):
    cli(*SEALED)
    plan = json.loads(Path("spring/private.json").read_text())
    independent = trees.Sealed(plan["entries"], plan["weights"], bytes.fromhex(plan["secret"]))
    assert cli_json("giveaway", "check", "spring", "--id", announced())["root"] == independent.params["root"]
    cli("giveaway", "check", "spring", "--id", "0" * 64, code=1)
    change(plan)
    Path("spring/private.json").write_text(json.dumps(plan))
    assert f"commitment's {problem}" in cli("giveaway", "check", "spring", code=1).stdout
    relay.ahead = 3610
    assert "is not the list" in cli("giveaway", "close", "spring", code=2).stderr


def test_sealing_cannot_show_that_the_other_entries_are_people(relay):
    """The limit that the threat model states."""
    Path("entrants.csv").write_text("email,extra\nann@example.org,\n" + "".join(f"fake{n},9\n" for n in range(9)))
    cli(*SEALED)
    verdict = cli_json("inspect", tickets()[0]["link"])
    assert (verdict["valid"], verdict["warnings"][-1], verdict["ticket"]["total_chances"]) == (
        True,
        "others_unseen",
        "91",
    )


SIMPLE = "giveaway", "open", "entrants.csv", "--column", "name", "--reveal-at", "+1h", "-o", "spring"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2 x Silver", "'Silver x2'"),
        ("Bronze X3", "'Bronze x3'"),
        ("Mug x 4", "'Mug x4'"),
        ("Mug (x4)", "'Mug (x4) x1'"),
        ("3 mugs", "'mugs x3'"),
        ("0 card", "single quotes"),
        (" card", "single quotes"),
    ],
)
def test_a_prize_with_two_readings_is_asked_about(typed, advice, log):
    assert advice in cli(*SIMPLE, "--prize", typed, code=2).stderr
    assert not (log.exists() or Path("spring").exists())


def test_the_prizes_and_the_number_of_winners_are_said_back():
    prizes = "$50 card", "Nokia X3 x1", "Mug x2", "20 euro voucher"
    shown = cli(*SIMPLE, *(word for prize in prizes for word in ("--prize", prize))).stdout
    assert all(words in shown for words in ("5 winners", "$50 card (1 winner)", "X3 (1 winner)", "Mug (2 winners)"))
    post = Path("spring/announcement.txt").read_text()
    assert all(words in post for words in ("Winners: 5", "5 alternates", "disqualified"))


@pytest.mark.parametrize(("count", "alternates"), [(12, 3), (3, 2), (1, 0)])
def test_some_alternates_are_drawn_by_default(count, alternates):
    entrants(count)
    assert cli_json(*SIMPLE)["alternates"] == alternates


def test_a_giveaway_that_has_no_alternates_resumes_without_them():
    first = cli_json(*SIMPLE, "--alternates", 0)
    assert cli_json(*SIMPLE) == first


def test_duplicates_are_asked_about():
    Path("entrants.csv").write_text("name\nAnn\nBob\nann\n")
    assert "--merge-duplicates" in cli(*SIMPLE, code=2).stderr
    assert cli_json(*SIMPLE, "--keep-duplicates")["entries"] == 3


@pytest.mark.parametrize("sealed", [[], ["--sealed"]])
def test_the_result_keeps_its_alternates_beside_many_winners(sealed, relay):
    entrants(200)
    cli(*SIMPLE, "-k", 80, *sealed)
    relay.ahead = 3610
    drawn, post = cli_json("giveaway", "close", "spring")["drawn"], Path("spring/result.txt").read_text()
    assert (len(drawn), len(post) <= 2000) == (100, True)
    assert re.findall(r"(?:ticket |, |Person )(\d+)", post) == [
        str(each["number"] or each["entry"][7:]) for each in drawn
    ]


def test_several_opens_at_once_make_one_giveaway(relay):
    runs = [subprocess.Popen(["entropy", *map(str, SEALED), "--json"], stdout=subprocess.PIPE) for _ in range(3)]
    assert len({json.loads(run.communicate()[0])["commitment_id"] for run in runs}) == 1
    assert cli_json("giveaway", "check", "spring")["valid"]
    assert entropy_mcp.audit()["commitments"] == 1


def test_a_second_giveaway_under_one_topic_is_refused():
    cli(*SEALED, "--topic", "t")
    assert "already has a draw" in cli(*OPEN, "--sealed", "--topic", "t", "-o", "autumn", code=2).stderr
    assert entropy_mcp.audit()["commitments"] == 1


def test_resuming_too_late_does_not_say_to_post(relay):
    assert "- Post" in cli(*SEALED).stdout
    relay.ahead = 3610
    shown = cli(*SEALED).stdout
    assert ("- Post" in shown, "giveaway close spring" in shown) == (False, True)
    cli("giveaway", "close", "spring")
    assert "already closed" in cli(*SEALED).stdout


def test_an_edited_description_is_noticed_and_never_posted(relay):
    cli(*SEALED, "-d", "Spring")
    plan = json.loads(Path("spring/private.json").read_text())
    Path("spring/private.json").write_text(json.dumps(plan | {"description": 7}))
    assert "damaged" in cli("giveaway", "check", "spring", code=2).stderr
    Path("spring/private.json").write_text(json.dumps(plan | {"description": "Edited"}))
    assert "description" in cli("giveaway", "check", "spring", code=1).stdout
    relay.ahead = 3610
    cli("giveaway", "close", "spring")
    assert Path("spring/result.txt").read_text().startswith("Result: Spring\n")


def test_a_page_that_was_forgotten_is_put_right_and_then_remembered(relay, monkeypatch):
    monkeypatch.delenv("ENTROPY_VERIFY_URL")
    cli(*SEALED)
    codes = [row["link"] for row in tickets()]
    monkeypatch.setenv("ENTROPY_VERIFY_URL", PAGE)
    cli(*SEALED)
    assert [row["link"] for row in tickets()] == [f"{PAGE}#{code}" for code in codes]
    assert announced()
    monkeypatch.delenv("ENTROPY_VERIFY_URL")
    relay.ahead = 3700
    cli("giveaway", "close", "spring")
    assert f"{PAGE}#" in Path("spring/result.txt").read_text("utf-8")
