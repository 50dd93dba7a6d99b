"""The issuer's side of a witnessed draw: on every store, and with witnesses that are down, slow, behind or ahead."""

import base64
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from nacl.signing import SigningKey

from entropy_core.documents import merkle
from entropy_mcp import Issuer, Proof, call
from entropy_mcp.issuer import witnesses
from entropy_mcp.issuer.clock import LocalClock
from entropy_mcp.issuer.shared_work import SharedWork
from support import ROOT, trees
from support.clients import cli, cli_json, refusal
from support.forge import PICK
from support.witnesses import FaultyWitness, witness_process

LATER = {"public": True, "reveal_at": "+10m", "witnessed": True}


@pytest.fixture
def watch(relay, monkeypatch):
    """watch(issuer, names...) starts witnesses for it, and puts them in the settings."""
    with ExitStack() as stack:

        def start(issuer, *names):
            running = [stack.enter_context(FaultyWitness(name, issuer.key)) for name in names]
            monkeypatch.setenv("ENTROPY_WITNESSES", ", ".join(f"{each.key} {each.url}" for each in running))
            return running

        yield start


def judged(issuer, relay, topic, *expected):
    proof = Proof.from_json(issuer.prove(topic).to_json())
    keys = [each.key for each in expected]
    return proof.verify(issuer=issuer.key, topic=topic, witnesses=keys, beacon_chain=relay.info)


def test_a_latecomer_gets_fair_on_every_store(another, watch, relay):
    both = watch(another(), "one", "two")
    for number in range(5):
        another().draw(PICK, topic=f"private/{number}")
        last = another().commit(PICK, topic=f"prize/{number}", **LATER)
    assert refusal(another().prove, "prize/0").code == "too_early"
    relay.publish(last.commitment.to_dict())
    for number in range(5):
        verdict = judged(another(), relay, f"prize/{number}", *both)
        assert (verdict.assurance, verdict.route) == ("fair", "witness")
    assert "No witness was checked" in another().prove("prize/4").verify(beacon_chain=relay.info).summary
    assert "private" not in another().prove("prize/4").to_json()
    assert refusal(another().prove, "private/0").code == "not_found"


def test_a_log_that_the_first_release_began(log, watch, relay):
    log.parent.mkdir()
    for path in ROOT.glob("tests/released/1.0.0/commitments.jsonl*"):
        shutil.copy(path, log.parent)
    (witness,) = watch(Issuer(), "one")
    Issuer().commit(PICK, topic="first", **LATER)
    Issuer().draw(PICK)
    Path(f"{log}.index").unlink()
    relay.publish(Issuer().commit(PICK, topic="second", **LATER).commitment.to_dict())
    assert [judged(Issuer(), relay, topic, witness).assurance for topic in ("first", "second")] == ["fair", "fair"]


def test_import_keeps_the_tree_and_its_checkpoints(log, database, watch, relay):
    (witness,) = watch(Issuer(log), "one")
    for topic in "abc":
        Issuer(log).commit(PICK, topic=topic, **LATER)
    cli("import")
    relay.publish(Issuer().commit(PICK, topic="d", **LATER).commitment.to_dict())
    assert {judged(Issuer(), relay, topic, witness).assurance for topic in "abcd"} == {"fair"}


def test_the_command_line_and_the_tools_with_a_real_witness(relay, monkeypatch):
    shown, vkey = cli_json("issuer"), cli("witness", "key", "--state", "state").stdout.strip()
    with witness_process("state", shown["verifier_key"]) as witness:
        monkeypatch.setenv("ENTROPY_WITNESSES", f"{vkey} {witness.url}")
        held = cli_json("commit", "int", 1, 6, "--public", "--reveal-at", "+10m", "--topic", "prize", "--witnessed")
    relay.publish(held["commitment"])
    cli("prove", "prize", "-o", "proof.json")
    expected = "--issuer", shown["issuer"], "--topic", "prize", "--witness", vkey, "--require", "fair"
    assert cli_json("verify", "proof.json", *expected)["route"] == "witness"
    cli("reveal", held["commitment"]["commitment_id"], "-o", "bare.json")
    cli("verify", "bare.json", *expected, code=1)
    proof = call("commitment", {"operation": "prove", "topic": "prize"})
    expect = {"issuer": shown["issuer"], "topic": "prize", "witnesses": [vkey], "beacon_chain": relay.info}
    assert call("commitment", {"operation": "verify", "receipt": proof, "expect": expect})["assurance"] == "fair"


def test_a_giveaway_can_be_witnessed(watch, relay):
    (witness,) = watch(Issuer(), "one")
    Path("entrants.txt").write_text("ann\nbob\ncy\n")
    cli(*["giveaway", "open", "entrants.txt", "--reveal-at", "+10m", "--topic", "prize", "--witnessed", "-o", "prize"])
    relay.ahead = 700
    cli("giveaway", "close", "prize")
    expected = "--issuer", Issuer().key, "--topic", "prize", "--witness", witness.key
    assert cli_json("verify", "prize/proof.json", *expected)["assurance"] == "fair"


def cosigned_at(witness, when):
    with witness.folder.held() as state:
        signer = trees.NoteSigner(state.name, SigningKey(state.key.private))
    return lambda body: (200, signer.cosign(body.decode().split("\n\n")[1] + "\n", when))


FAULTS = {
    "down": lambda witness: lambda body: (503, ""),
    "slow": lambda witness: lambda body: (witness.closing.wait(60), (503, ""))[1],
    "a stranger to the issuer": lambda witness: lambda body: (404, ""),
    "silent": lambda witness: lambda body: (200, ""),
    "garbled": lambda witness: lambda body: (200, "\u2014 two \x1b[2J\n"),
    "signing other text": lambda witness: lambda body: cosigned_at(witness, 1)(b"\n\nother\n\n"),
    "at time 0": lambda witness: cosigned_at(witness, 0),
    "behind a proxy that says 422": lambda witness: lambda body: (422, "<html>Unprocessable</html>"),
    "never satisfied": lambda witness: lambda body: (409, "0\n"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_witness_that_fails_first_stops_the_draw_before_it_is_logged(watch, monkeypatch, fault):
    monkeypatch.setattr(witnesses, "DEADLINE_SECONDS", 2 if fault == "slow" else 60)
    _, two = watch(Issuer(), "one", "two")
    two.fail_from(0, FAULTS[fault](two))
    error = refusal(Issuer().commit, PICK, topic="prize", **LATER)
    assert (error.code, "Nothing was committed" in error.message, "witness two" in error.message) == (
        "not_witnessed",
        True,
        True,
    )
    assert "\x1b" not in error.message
    assert Issuer().recent()["commitments"] == []


@pytest.mark.parametrize("fault", [*FAULTS, "late"])
def test_a_witness_that_fails_later_loses_nothing_and_can_be_asked_again(watch, relay, monkeypatch, fault):
    one, two = watch(Issuer(), "one", "two")
    answer = cosigned_at(two, int(time.time()) + 590) if fault == "late" else FAULTS[fault](two)
    two.fail_from(1, answer)
    with monkeypatch.context() as patch:
        patch.setattr(witnesses, "DEADLINE_SECONDS", 4 if fault == "slow" else 60)
        failure = refusal(Issuer().commit, PICK, topic="prize", reveal_at="+10m", witnessed=True).as_json()
    assert (failure["error"]["code"], "NOT witnessed" in failure["error"]["message"]) == ("not_witnessed", True)
    two.fault = lambda body: None
    assert refusal(Issuer().prove, "prize", seed=failure["seed"]).code == "too_early"
    relay.publish(failure["commitment"])
    proof = Issuer().prove("prize", seed=failure["seed"])
    expect = {"issuer": Issuer().key, "topic": "prize", "beacon_chain": relay.info}
    assert proof.verify(witnesses=[one.key, two.key], **expect).assurance == "fair"


def test_a_witness_that_missed_the_round_does_not_count(watch, relay, monkeypatch, caplog):
    one, two = watch(Issuer(), "one", "two")
    two.fail_from(1, lambda body: (503, ""))
    failure = refusal(Issuer().commit, PICK, topic="prize", **LATER).as_json()
    two.fault = lambda body: None
    monkeypatch.setattr(LocalClock, "now", lambda *_: int(time.time() + 700) * 1000)
    relay.publish(failure["commitment"])
    assert [judged(Issuer(), relay, "prize", *each).assurance for each in ([one], [one, two])] == ["fair", "invalid"]
    assert "not fair for anyone who agreed on the witness two" in caplog.text


def test_a_witness_that_is_behind_catches_up(watch, relay):
    (early,) = watch(Issuer(), "early")
    for topic in "abc":
        Issuer().commit(PICK, topic=topic, **LATER)
    (late,) = watch(Issuer(), "late")
    for witness, topic in (late, "d"), (late, "e"), (early, "f"):
        last = Issuer(witnesses=[witness.client()]).commit(PICK, topic=topic, **LATER)
    relay.publish(last.commitment.to_dict())
    assert judged(Issuer(witnesses=[early.client()]), relay, "f", early).assurance == "fair"


@pytest.mark.parametrize("history", ["longer", "different"])
def test_a_rolled_back_log_stops_signing(log, watch, history):
    (witness,) = watch(Issuer(), "one")
    Issuer().commit(PICK, topic="a", **LATER)
    shutil.copytree(log.parent, "backup")
    Issuer().commit(PICK, topic="b", **LATER)
    shutil.rmtree(log.parent)
    shutil.copytree("backup", log.parent)
    if history == "different":
        with FaultyWitness("other", Issuer().key) as other:
            Issuer(witnesses=[other.client()]).commit(PICK, topic="b", **LATER)
    for attempt in lambda: Issuer().commit(PICK, topic="b", **LATER), lambda: Issuer().draw(PICK):
        error = refusal(attempt)
        assert (error.code, f"a {history} history" in error.message) == ("log_damaged", True)
    with witness.folder.held() as state:
        assert [size for size, _ in state.trees.values()] == [2]


def answers_once(witness, status, text):
    answers = [(status, text)]
    witness.fault = lambda body: answers.pop() if answers else None


@pytest.mark.parametrize("answer", [(429, ""), (422, "bad proof"), (409, "")], ids=str)
def test_a_busy_witness_or_one_stray_answer_stops_nothing(watch, answer):
    (witness,) = watch(Issuer(), "one")
    issuer = Issuer()
    issuer.commit(PICK, topic="a", **LATER)
    answers_once(witness, *answer)
    assert issuer.commit(PICK, topic="b", **LATER).commitment.sequence == 2


def test_a_page_from_a_proxy_halts_no_plain_draw(watch):
    (witness,) = watch(Issuer(), "one")
    issuer = Issuer()
    issuer.commit(PICK, topic="a", **LATER)
    witness.fault = lambda body: (422, "<html>Unprocessable</html>")
    assert refusal(issuer.commit, PICK, topic="b", **LATER).code == "not_witnessed"
    assert issuer.draw(PICK).commitment.sequence == 2


def test_an_empty_409_is_a_fork_and_the_operator_is_told_how_to_go_on(another, watch):
    (witness,) = watch(another(), "one")
    last = another().commit(PICK, topic="a", **LATER)
    witness.fault = lambda body: (409, "") if body.startswith(b"old 1\n") else None
    assert "a different history" in refusal(another().commit, PICK, topic="b", **LATER).message
    assert "entropy issuer --resume" in refusal(another().draw, PICK).message
    another().backend.administration().resume(last.id)
    assert another().draw(PICK).commitment.sequence == 2


def test_a_key_of_another_type_is_named_as_such(relay, monkeypatch):
    key = base64.b64encode(b"\x06" + bytes(1312)).decode()
    monkeypatch.setenv("ENTROPY_WITNESSES", f"new+00000000+{key} http://127.0.0.1:1")
    assert "type 6, which is not supported" in refusal(Issuer().commit, PICK, topic="t", **LATER).message


def test_calls_that_wait_together_share_one_checkpoint():
    started, may_end, runs = threading.Event(), threading.Event(), []

    def work():
        runs.append(len(runs) + 1)
        started.set()
        may_end.wait()
        return runs[-1]

    shared = SharedWork(work)
    with ThreadPoolExecutor(12) as pool:
        first = pool.submit(shared.fresh_result)
        started.wait()
        later = [pool.submit(shared.fresh_result) for _ in range(11)]
        while len(shared._changed._waiters) < 11:
            time.sleep(0.01)
        may_end.set()
    assert (first.result(), {each.result() for each in later}) == (1, {2})


def test_a_new_key_loses_no_proof_and_no_history(watch, relay):
    (witness,) = watch(Issuer(), "one")
    old_key, roll = Issuer().key, Issuer().draw(PICK, topic="game")
    relay.publish(Issuer().commit(PICK, topic="prize", **LATER).commitment.to_dict())
    cli("issuer", "--new")
    assert Issuer().key != old_key
    expected = {"issuer": old_key, "topic": "prize", "witnesses": [witness.key], "beacon_chain": relay.info}
    assert Issuer().prove("prize").verify(**expected).assurance == "fair"
    assert [attempt.outcome for attempt in Issuer().history("game").attempts] == [roll.outcome]


@pytest.mark.heavy
def test_replicas_race_to_a_witness(another, watch, relay):
    (witness,) = watch(another(), "one")
    replicas = [another() for _ in range(3)]
    with ThreadPoolExecutor(6) as pool:
        held = list(pool.map(lambda n: replicas[n % 3].commit(PICK, topic=f"t{n}", **LATER), range(12)))
    for each in held:
        relay.publish(each.commitment.to_dict())
    assert {judged(replicas[0], relay, f"t{n}", witness).assurance for n in range(12)} == {"fair"}


def test_a_new_checkpoint_reads_few_nodes():
    tree, read = merkle.Tree(merkle.leaf_hash(b"%d" % n) for n in range(4095)), []

    def node(*place):
        read.append(place)
        return tree.node(*place)

    assert merkle.root_of(node, 4095) == tree.root
    merkle.consistency_proof(node, 1365, 4095)
    assert len(read) <= 3 * 12


@pytest.mark.parametrize(
    "options",
    [{"public": True, "reveal_at": "+10m"}, {"topic": "t"}, {"topic": "t", "public": True, "reveal_at": "+70s"}],
    ids=["no topic", "no round", "a round too near"],
)
def test_a_draw_that_could_never_be_fair_is_refused(watch, options):
    (witness,) = watch(Issuer(), "one")
    assert refusal(Issuer().commit, PICK, witnessed=True, **options).code == "invalid_argument"
    assert (witness.asked, Issuer().recent()["commitments"]) == ([], [])
