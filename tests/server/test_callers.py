"""A token for each team: what each may do, and that none learns of another's topics."""

import json
import re
from pathlib import Path

import pytest

from entropy_mcp import Issuer, specs
from entropy_mcp.server.scheduling import ComputePermit, Quota
from entropy_mcp.server.visits import Account
from entropy_mcp.service import access
from entropy_mcp.service.access import Rates
from support.clients import bearer, cli, cli_json, http_server, post, result, tool_call
from support.forge import PICK, sha
from support.servers import HTTP

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture(autouse=True)
def callers(monkeypatch):
    monkeypatch.setenv("ENTROPY_CALLERS", str(Path("callers.json").resolve()))
    return Path("callers.json")


def add(*words):
    return cli("callers", "add", *words).stdout.removesuffix("\n")


def test_only_a_hash_is_stored(callers):
    token = add("hr", "--topics", "hr/,people/")
    assert re.fullmatch("entropy_[0-9a-f]{64}", token)
    assert token[8:] not in callers.read_text()
    (row,) = cli_json("callers", "list")["callers"]
    assert row == {"name": "hr", "topics": ["hr/", "people/"], "rate": 60_000, "tokens": [sha(token)[:8]]}


@pytest.mark.parametrize(
    "words", ["add hr", "add hr --topics hr", "add hr --topics hr/ --all-topics", "add a,b --topics a/", "revoke hr"]
)
def test_a_bad_command_changes_nothing(callers, words):
    add("ops", "--topics", "ops/")
    before = callers.read_bytes()
    assert cli("callers", *words.split(), code=2).stdout == ""
    assert callers.read_bytes() == before


def test_changes_apply_with_no_restart_and_a_broken_file_changes_nothing(callers):
    old = add("hr", "--topics", "hr/")
    with http_server() as server:

        def statuses(*tokens):
            return [post(server, PING, token).status_code for token in tokens]

        new, ops = add("hr"), add("ops", "--topics", "ops/", "--rate", "2")
        assert statuses(old, new, None, sha(new)) == [200, 200, 401, 401]
        cli("callers", "revoke", "hr", "--old")
        assert statuses(old, new) == [401, 200]
        assert "not valid" in post(server, PING, old).text
        assert statuses(ops, ops, ops, new) == [200, 200, 429, 200]
        assert 1 <= int(post(server, PING, ops).headers["Retry-After"]) <= 30
        whole = callers.read_bytes()
        for broken in whole[:-9], b"", b'{"schema": "entropy/v1/callers"}':
            callers.write_bytes(broken)
            assert statuses(old, new) == [401, 200]
        callers.write_bytes(whole)
        cli("callers", "revoke", "hr")
        assert statuses(new) == [401]
        assert server.output.read_text().count("bad_callers") == 3


def test_a_batch_that_can_never_fit_the_rate_is_not_told_to_wait():
    token = add("hr", "--topics", "hr/", "--rate", "3")
    with http_server() as server:
        replies = [post(server, [PING | {"id": n} for n in range(size)], token) for size in (4, 3, 3)]
    assert [(each.status_code, "Retry-After" in each.headers) for each in replies] == [
        (413, False),
        (200, False),
        (429, True),
    ]


def test_a_caller_computes_two_heavy_calls_at_once_and_its_light_ones_pass():
    quota, heavy, light = Quota(), specs.shuffle(range(5000)).cost, specs.dice("d6").cost
    first, second = ComputePermit(quota), ComputePermit(quota)
    first.hold_if_heavy(heavy)
    second.hold_if_heavy(heavy)
    assert not quota.computing.acquire(blocking=False)
    ComputePermit(quota).hold_if_heavy(light)
    first.release()
    assert quota.computing.acquire(blocking=False)


def test_a_rate_fills_evenly_and_holds_one_minute(monkeypatch):
    now, rates, account = [0.0], Rates(), Account("hr", ("hr/",), 6)
    monkeypatch.setattr(access.time, "monotonic", lambda: now[0])
    assert [rates.seconds_to_wait(account) for _ in range(8)] == [0] * 6 + [10, 10]
    now[0] = 10
    assert [rates.seconds_to_wait(account) for _ in range(2)] == [0, 10]
    now[0] = 10_000
    assert (rates.seconds_to_wait(account, 6), rates.seconds_to_wait(account)) == (0, 10)


@pytest.mark.parametrize("store", ["log", "database"])
def test_a_caller_learns_nothing_of_the_topics_of_another(request, store):
    request.getfixturevalue(store)
    hr, ops = add("hr", "--topics", "hr/"), add("ops", "--topics", "ops/")
    untitled = Issuer().commit(PICK, description="secret")
    with http_server(ENTROPY_TOKEN="sesame") as server:

        def call(token, operation, **arguments):
            return result(post(server, tool_call("commitment", {"operation": operation, **arguments}), token))

        theirs = call(hr, "draw", draw_spec=PICK, topic="hr/secret", request_id="1", description="secret")
        their_id = theirs["commitment"]["commitment_id"]
        ours = call(ops, "draw", draw_spec=PICK, topic="ops/a", request_id="1")
        assert ours["commitment"]["previous"] == their_id

        for topic in "hr/new", "hr/secret", "ops", None:
            assert call(ops, "draw", draw_spec=PICK, topic=topic)["error"]["code"] == "forbidden"
        unknown = call(ops, "reveal", commitment_id=sha("unknown"))
        assert unknown["error"]["code"] == "not_found"
        assert call(ops, "reveal", commitment_id=their_id) == unknown
        assert call(ops, "reveal", commitment_id=untitled.id, seed=untitled.seed) == unknown
        assert "reveal" not in call(ops, "reveal", commitment_record=theirs["commitment"])
        for operation in "history", "prove", "list":
            used, unused = (call(ops, operation, topic=topic) for topic in ("hr/secret", "hr/unused"))
            assert json.dumps(used).replace("secret", "unused") == json.dumps(unused)
        for filters in {}, {"topic_prefix": "o"}, {"limit": 1}:
            listed = call(ops, "list", **filters)
            assert ([row["sequence"] for row in listed["commitments"]], "next" in listed) == ([3], False)
        assert call(ops, "list", topic_prefix="hr/")["commitments"] == []
        metrics = HTTP.get(f"{server.url}/metrics", headers=bearer(ops)).text
        assert set(re.findall(r'caller="(\w*)"', metrics)) == {"ops"}

        assert call(hr, "reveal", commitment_id=their_id)["outcome"] == theirs["outcome"]
        assert len(call(hr, "history", topic="hr/secret")["attempts"]) == 1
        assert len(call("sesame", "list")["commitments"]) == 3
