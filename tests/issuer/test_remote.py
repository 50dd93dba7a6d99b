"""The client of an issuer that runs elsewhere: the same contract as a local one, and no trust in what it sends."""

import json
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import Issuer, specs
from entropy_mcp.issuer import connection
from support.clients import Stdio, cli, cli_json, http_server, refusal
from support.forge import PICK, SHUFFLE, sha
from support.servers import HTTP, Running
from support.witnesses import FaultyWitness


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """serve() starts a server on the settings as they are, and turns this process into its client, with no log."""
    with ExitStack() as stack:

        def start(**env):
            server = stack.enter_context(http_server(**{"ENTROPY_TOKEN": "sesame"} | env))
            monkeypatch.setenv("ENTROPY_ISSUER_URL", server.url)
            monkeypatch.setenv("ENTROPY_TOKEN", "sesame")
            monkeypatch.setenv("ENTROPY_COMMITMENT_LOG", str(tmp_path / "client" / "log"))
            return server

        yield start
    assert not (tmp_path / "client").exists()


@pytest.fixture(params=["local", "remote"])
def place(request, serve):
    """place() makes the settings name an issuer of one form."""
    return serve if request.param == "remote" else lambda: None


def test_the_contract_of_an_issuer(place, relay):
    place()
    issuer = Issuer()
    roll = issuer.draw(specs.dice("2d6"), topic="game", request_id="first")
    assert roll.verify(issuer=issuer.key, topic="game").assurance == "fair"
    assert issuer.draw(specs.dice("2d6"), topic="game", request_id="first").id == roll.id
    assert (issuer.reveal(roll.id).outcome, issuer.find(roll.id)) == (roll.outcome, roll.commitment)
    assert issuer.draw(specs.dice("2d6"), topic="game").commitment.topic.attempt == 2
    assert issuer.history("game").verify(issuer=issuer.key, topic="game").assurance == "unpredictable"
    assert [row["sequence"] for row in issuer.recent(topic="game")["commitments"]] == [2, 1]
    assert issuer.draw(PICK, seed="own").outcome == Issuer.in_memory().draw(PICK, seed="own").outcome

    pending = issuer.commit(PICK, await_challenge=True)
    receipt = issuer.reveal(pending, challenge="amber otter")
    assert receipt.verify(commitment_id=pending.id, challenge="amber otter").assurance == "fair"
    public = issuer.commit(PICK, public=True, reveal_at="+10m")
    assert refusal(issuer.reveal, public.id).code == "too_early"
    relay.publish(public.commitment.to_dict())
    assert issuer.reveal(public.commitment.code).verify(beacon_chain=relay.info)
    assert len(issuer.draw(specs.shuffle(range(20_000))).outcome["shuffled"]) == 20_000

    for code, function, arguments, options in [
        ("conflict", issuer.draw, PICK, {"topic": "game", "request_id": "first"}),
        ("not_found", issuer.reveal, sha("x"), {}),
        ("not_found", issuer.history, "unused", {}),
        ("not_found", issuer.prove, "game", {}),
        ("wrong_seed", issuer.reveal, pending.id, {"seed": "other", "challenge": "amber otter"}),
        ("invalid_argument", issuer.draw, specs.shuffle(["ann@example.com", "bob@example.com"]), {}),
    ]:
        assert refusal(function, arguments, **options).code == code

    cli("draw", "choose", "ann", "bob", "--topic", "ci", "-o", "receipt.json")
    cli("verify", "receipt.json", "--issuer", cli_json("issuer")["issuer"], "--topic", "ci", "--require", "fair")
    cli("reveal", sha("x"), code=2)
    assert "not a new draw" not in cli("draw", "int", 1, 6).output
    assert entropy_mcp.draw(PICK)["commitment"]["issuer"] == issuer.key
    with Stdio() as server:
        again = server.call("commitment", operation="draw", draw_spec=PICK, topic="game")
        assert (again["commitment"]["issuer"], again["commitment"]["topic"]["attempt"]) == (issuer.key, 3)


def test_a_sealed_and_witnessed_giveaway(place, relay, monkeypatch):
    with FaultyWitness("one", key := Issuer().key) as witness:
        monkeypatch.setenv("ENTROPY_WITNESSES", f"{witness.key} {witness.url}")
        place()
        words = "giveaway", "open", "-", "--sealed", "--reveal-at", "+10m", "--topic", "prize", "--witnessed"
        cli(*words, "-o", "prize", stdin="ann\nbob\ncy\n")
        assert "already has a draw" in cli(*words, "-o", "again", stdin="ann\nbob\n", code=2).output
    relay.ahead = 700
    cli("giveaway", "close", "prize")
    expected = "--issuer", key, "--topic", "prize", "--witness", witness.key
    assert cli_json("verify", "prize/proof.json", *expected)["assurance"] == "fair"


def test_what_needs_the_log_or_a_token_says_so(serve, monkeypatch):
    server = serve()
    for command in "audit", "export", "import", "issuer --new":
        assert "needs the log itself" in cli(*command.split(), code=2).output
    monkeypatch.setenv("ENTROPY_ISSUER_KEY", sha("another"))
    assert "ENTROPY_ISSUER_KEY" in refusal(Issuer().draw, PICK).message
    assert "ENTROPY_ISSUER_KEY" in refusal(Issuer().recent).message
    monkeypatch.delenv("ENTROPY_ISSUER_KEY")
    assert refusal(Issuer(token="wrong").draw, PICK).code == "forbidden"
    elsewhere = server.url.replace("127.0.0.1", "localhost")
    assert refusal(Issuer(elsewhere).draw, PICK).code == "forbidden"
    assert Issuer(f"{elsewhere}/mcp", token="sesame").draw(PICK)
    assert "only to an https://" in refusal(Issuer, "http://draws.example", token="sesame").message


def test_a_bound_caller_is_told_its_topics_and_needs_none_for_the_card(serve, monkeypatch):
    monkeypatch.setenv("ENTROPY_CALLERS", str(Path("callers.json").resolve()))
    token = cli("callers", "add", "hr", "--topics", "hr/").stdout.strip()
    serve()
    assert refusal(Issuer(token=token).draw, PICK).code == "forbidden"
    with Stdio(ENTROPY_TOKEN=token) as server:
        asked = server.call("ask_to_draw", draw_spec=PICK, description="lunch")
        reveal = {"operation": "reveal", "commitment_id": asked["commitment_id"]}
        assert server.call("commitment", **reveal)["error"]["code"] == "too_early"
        tapped = server.call("commitment", **reveal, challenge="amber otter", card=True)
        later = server.call("commitment", **reveal, challenge="another phrase")
    assert tapped["result"]["challenge"] == later["reveal"]["challenge"] == "amber otter"
    assert later["commitment"]["topic"]["name"].startswith("hr/")


class Meddler(Running, ThreadingHTTPServer):
    """Stands before a real server. `ask` changes each call's arguments, and `answer` each status and result."""

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.url, self.calls = target, f"http://127.0.0.1:{self.port}", 0
        self.ask, self.answer = lambda arguments: None, lambda result: 200


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls += 1
        self.server.ask(message["params"]["arguments"])
        reply = HTTP.post(f"{self.server.target}/mcp", json=message, headers={"Accept": "application/json"}).json()
        self.send_response(self.server.answer(reply["result"]["structuredContent"]))
        self.send_header("Location", f"{self.server.url}/mcp")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


def test_a_reply_counts_only_if_it_is_what_was_asked_for(relay, monkeypatch):
    with http_server() as server, Meddler(server.url) as meddler:
        issuer = Issuer(meddler.url)
        statuses = [502, 200]
        meddler.answer = lambda result: statuses.pop(0)
        assert (issuer.draw(PICK, topic="t").commitment.topic.attempt, meddler.calls) == (1, 2)
        meddler.answer = lambda result: 307
        assert ("never followed" in refusal(issuer.recent).message, meddler.calls) == (True, 3)
        meddler.answer = lambda result: 503
        with monkeypatch.context() as patch:
            patch.setattr(connection, "DEADLINE_SECONDS", 1)
            assert refusal(issuer.draw, PICK).code == "log_unavailable"
        meddler.answer = lambda result: result["outcome"].update(items=["mallory"]) or 200
        assert refusal(issuer.draw, PICK).code == "invalid_commitment"

        meddler.answer = lambda result: 200
        meddler.ask = lambda arguments: arguments.update(request_id="pinned")
        issuer.draw(PICK)
        assert "an earlier draw" in refusal(issuer.draw, PICK).message
        meddler.ask = lambda arguments: None
        pending, other = (issuer.commit(PICK, await_challenge=True) for _ in range(2))
        swapped = {"commitment_id": other.id, "seed": other.seed}
        for change, function, argument, options in [
            ({"draw_spec": SHUFFLE}, issuer.draw, PICK, {}),
            ({"topic": "other"}, issuer.draw, PICK, {"topic": "mine"}),
            ({"description": "other"}, issuer.commit, PICK, {}),
            ({"seed": "chosen"}, issuer.draw, PICK, {}),
            ({"seed": "chosen"}, issuer.draw, PICK, {"seed": "mine"}),
            ({"await_challenge": False}, issuer.commit, PICK, {"await_challenge": True}),
            ({"reveal_at": "+1m"}, issuer.commit, PICK, {"public": True, "reveal_at": "+1h"}),
            ({"challenge": "its own phrase"}, issuer.reveal, pending, {"challenge": "amber otter"}),
            (swapped, issuer.reveal, pending, {"challenge": "amber otter"}),
            ({"commitment_record": other.id}, issuer.find, pending.id, {}),
            ({"topic": "t"}, issuer.history, "mine", {}),
            ({"draw_spec": specs.deal(9, 3)}, issuer.draw, specs.deal(9, 2), {"topic": "deck"}),
            ({"draw_spec": specs.deal(8)}, issuer.draw, specs.deal(9), {"topic": "other-deck"}),
        ]:
            meddler.ask = lambda arguments, change=change: arguments.update(change)
            error = refusal(function, argument, **options)
            assert (error.code, "Do not use" in error.message) == ("invalid_commitment", True), change
