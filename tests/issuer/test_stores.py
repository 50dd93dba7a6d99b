"""The contract of a store. Every test runs on each kind."""

from concurrent.futures import ThreadPoolExecutor

from entropy_mcp.common.caller import Caller, Limits
from entropy_mcp.issuer.stores.base import Query
from support.clients import refusal
from support.forge import PICK, sha


def test_an_empty_store(another):
    issuer = another()
    with issuer.backend.services.store.opened() as ledger:
        assert (ledger.head(), ledger.fault(), ledger.attempts("t"), ledger.holds(sha("x"))) == (None, None, 0, False)
        assert (ledger.find(sha("x")), ledger.notes(sha("x")), ledger.recent(Query(9))) == (None, [], [])
        assert list(ledger.entries()) == list(ledger.under("t")) == []


def test_what_is_appended_comes_back_exactly(another):
    spec = {
        "operation": "shuffle",
        "params": {"items": ["nul \0", "\u2028\n", "\U0001f3b2", 1e20, 0.1, {"b": 1, "a": None}]},
    }
    made = another().commit(spec, topic="t", description="'; DROP TABLE commitments; -- \0 %s", await_challenge=True)
    issuer = another()
    assert issuer.reveal(made.id, seed=made.seed, challenge="nul \0").commitment.to_dict() == made.commitment.to_dict()
    with issuer.backend.services.store.opened() as ledger:
        assert ledger.head() == (made.commitment.issuer, 1, made.id)
        assert [note.challenge for note in ledger.notes(made.id)] == ["nul \0"]
        assert [entry["schema"].rpartition("/")[2] for entry in ledger.entries()] == ["commitment", "reveal-note"]
    assert issuer.recent()["commitments"][0]["description"] == made.commitment.description


def test_changing_a_result_does_not_change_the_store(another):
    issuer = another()
    made = issuer.draw(PICK, topic="t")
    made.commitment.to_dict()["draw_spec"]["params"]["items"].clear()
    issuer.recent()["commitments"][0]["topic"]["name"] = "other"
    assert issuer.reveal(made.id).verify(draw_spec=PICK)
    assert len(issuer.recent(topic="t")["commitments"]) == 1


def test_topics_are_counted_apart(another):
    issuer = another()
    topics = ["a", "a/b", "a", "a_", "ab", "a"]
    assert [issuer.commit(PICK, topic=topic).commitment.topic.attempt for topic in topics] == [1, 1, 2, 1, 1, 3]
    assert [attempt.sequence for attempt in another().history("a").attempts] == [1, 3, 6]


def test_listing(another):
    issuer = another()
    issuer.draw(PICK, topic="a")
    issuer.commit(PICK, topic="b")
    issuer.commit(PICK)

    def listed(**filters):
        return [(row["sequence"], row["revealed"]) for row in another().recent(**filters)["commitments"]]

    assert listed() == listed(since="2020-01-01") == [(3, False), (2, False), (1, True)]
    assert (listed(limit=1), listed(topic="a"), listed(since="9999-01-01")) == ([(3, False)], [(1, True)], [])


def test_listing_by_prefix_in_pages(another):
    issuer = another()
    topics = ["hr/a", "hr", "hr/b/c", "hrx/a", "ops/a", "hr/a", None, "h_/a", "hr/z"]
    for topic in topics:
        issuer.commit(PICK, topic=topic)

    def pages(caller=None, **filters):
        found = [issuer.backend.recent({"limit": 2, **filters}, caller or Caller())]
        while "next" in found[-1]:
            found.append(
                issuer.backend.recent({"limit": 2, "before": found[-1]["next"], **filters}, caller or Caller())
            )
        return [[row["sequence"] for row in page["commitments"]] for page in found]

    assert pages() == [[9, 8], [7, 6], [5, 4], [3, 2], [1]]
    assert pages(topic_prefix="hr/") == [[9, 6], [3, 1]]
    assert pages(topic_prefix="h_") == [[8]]
    assert pages(topic="hr/a", topic_prefix="ops/") == [[]]
    both = Caller(topics=("hr/b/", "ops/"))
    assert (pages(both), pages(both, topic_prefix="hr"), pages(both, topic="hr/a")) == ([[5, 3]], [[3]], [[]])


def test_a_request_is_found_by_another_issuer(another):
    first = another().draw(PICK, request_id="x")
    assert another().draw(PICK, request_id="x").id == first.id
    assert refusal(another().draw, PICK, request_id="x", topic="t").code == "conflict"


def test_many_threads_on_two_issuers_repeat_no_number(another):
    issuers = another(), another()
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(lambda n: issuers[n % 2].draw(PICK, topic="t", request_id=str(n // 3)), range(300)))
    attempts = {receipt.id: receipt.commitment.topic.attempt for receipt in receipts}
    assert sorted(attempts.values()) == list(range(1, 101))
    report = another().audit()
    assert (report["whole"], report["commitments"], report["unrevealed"]) == (True, 100, [])


def test_a_history_that_is_too_long_is_refused_before_it_is_read(another, monkeypatch):
    issuer = another()
    for _ in range(3):
        issuer.draw(PICK, topic="t")
    with issuer.backend.services.store.opened() as ledger:
        monkeypatch.delattr(type(ledger), "under")
    assert refusal(issuer.backend.history, "t", Caller(limits=Limits(result_chars=300))).code == "limit_exceeded"
