"""Generated requests and damaged records, put to the reference and to another implementation's adapter."""

import json
import random
from collections import Counter

from entropy_core.adapter import answer
from entropy_mcp.conformance.cases import comparable, expect_bytes, judge
from entropy_mcp.conformance.runner import Adapter

from . import forge, trees
from .codes import code_of
from .requests import damaged, deal, explore_request, valid_spec, value

_LEFT_TO_EACH = "summary", "rests_on", "failures", "draws"  # English, and a copy of the input that is optional


def _commitment(source):
    """A commitment of any kind, and what its reveal needs."""
    fields = {"spec": valid_spec(source), "nonce": source.randbytes(16).hex(), "seed": source.randbytes(32).hex()}
    fields["seed_source"] = source.choice(["issuer"] * 6 + ["caller", "none"])
    if fields["seed_source"] == "none":
        fields["seed"] = forge.PUBLIC_SEED
    if source.random() < 0.6:
        fields["topic"] = {"name": "t", "attempt": source.choice([1, 1, 2])}
    adds, kind = {"seed": fields["seed"]}, source.random()
    if kind < 0.1:
        number = source.choice(list(forge.ROUNDS))
        record = forge.anchored(number, before=source.choice([600, 600, 0.001, 0]), **fields)
        return record, adds | {"beacon_signature": forge.ROUNDS[number]}
    if kind < 0.45:
        return forge.commit(await_challenge=True, **fields), adds | {
            "challenge": source.choice(["caf\u00e9"] * 5 + ["a longer phrase"])
        }
    return forge.commit(**fields), adds


def _expect(source, record):
    due = forge.round_time(record.get("beacon_anchor", {"round": 1})["round"])
    known = {name: record[name] for name in ("issuer", "commitment_id", "draw_spec")}
    known["held_since"] = forge.utc(due - source.choice([59.999, 60, 3600]))
    if "topic" in record or source.random() < 0.1:
        known["topic"] = "t"
    if "await_challenge" in record or source.random() < 0.1:
        known["challenge"] = "caf\u00e9"
    expect = {name: item for name, item in known.items() if source.random() < 0.7}
    return damaged(expect, source) if source.random() < 0.1 else expect


def _receipt(source):
    record, adds = _commitment(source)
    receipt, expect, fault = forge.receipt(record, **adds), _expect(source, record), source.random()
    if fault < 0.4:
        receipt = damaged(receipt, source)
    elif fault < 0.6:
        try:  # a fault that has been hashed and signed anew
            receipt = forge.receipt(forge.seal(damaged(record, source)), outcome=receipt["reveal"]["outcome"], **adds)
        except (KeyError, TypeError, ValueError):
            receipt = damaged(receipt, source)
    return receipt, expect


def _export(source):
    entries, last = [], None
    for number in range(1, source.randint(2, 4)):
        record = forge.commit(sequence=number, previous=last, topic={"name": "t", "attempt": number})
        last = record["commitment_id"]
        note = {"schema": "entropy/v1/reveal-note", "commitment_id": last, "revealed_at": record["committed_at"]}
        entries += [
            forge.omit(record, "draw_spec"),
            *(note | {"challenge": x} for x in source.choices("ab", k=number - 1)),
        ]
    entries = damaged(entries, source) if source.random() < 0.7 else entries
    return "\n".join(map(json.dumps, entries)), {"last_id": last}


def _series(source):
    """Deals that mostly go on from one another."""
    attempts, params = [], deal(source) | {"k": 1, "state": {"out": [], "last": []}}
    first = {"operation": "deal", "params": params}
    for number in range(1, source.randint(2, 5)):
        if source.random() < 0.2:
            params = source.choice([deal(source), params | {"state": deal(source)["state"]}])
        if "items" in params and source.random() < 0.3:
            params = params | {"items": source.sample([*params["items"], f"new{number}"], len(params["items"]))}
        seed, topic = source.randbytes(32).hex(), {"name": "t", "attempt": number}
        record = forge.commit({"operation": "deal", "params": params}, seed, sequence=number, topic=topic)
        attempts.append(forge.receipt(record, seed))
        params = params | {"k": 1, "state": attempts[-1]["reveal"]["outcome"]["state"]}
    expected = source.choice([{}, {"series": first}, {"series": valid_spec(source)}])
    return {"schema": "entropy/v1/history", "attempts": attempts}, {"issuer": record["issuer"], **expected}


def _history(source):
    if source.random() < 0.4:
        return _series(source)
    attempts = []
    for number in range(1, source.randint(2, 4)):
        record, adds = _commitment(source)
        record = forge.seal(record | {"sequence": number, "topic": {"name": "t", "attempt": number}})
        attempts.append(forge.receipt(record, **adds) if source.random() < 0.85 else {"commitment": record})
    return {"schema": "entropy/v1/history", "attempts": attempts}, _expect(source, record)


def _ticket(source):
    size = source.randint(1, 12)
    sealed = trees.Sealed([f"e{n}" for n in range(size)], source.choices([1, 1, 2.5], k=size), source.randbytes(32))
    spec = {"operation": "lottery", "params": sealed.params | {"k": source.randint(1, min(size, 2))}}
    record = forge.anchored(spec=spec, description="Prizes: Mug x2")
    records = source.choice([forge.receipt(record, beacon_signature=forge.ROUNDS[1000]), {"commitment": record}])
    held = {"ticket_held_since": forge.utc(forge.round_time(1000) - source.choice([59.999, 60]))}
    return trees.ticket(records, sealed.stub(source.randint(1, size))), _expect(source, record) | held


def _proof(source):
    witness = trees.NoteSigner("w")
    record = forge.anchored(topic={"name": "t", "attempt": 1}, nonce=source.randbytes(16).hex())
    leaves = [[source.randbytes(32).hex(), source.choice(["t", "t.", "u", "v"])] for _ in range(source.randrange(6))]
    leaves.insert(source.randint(0, len(leaves)), [record["commitment_id"], "t"])
    time = forge.round_time(1000) - source.choice([59, 60, 600])
    proof = trees.proof(forge.receipt(record, beacon_signature=forge.ROUNDS[1000]), leaves, [(witness, time)])
    return proof, _expect(source, record) | ({"witnesses": [witness.vkey]} if source.random() < 0.8 else {})


def _document(source):
    """A ticket, a proof, a history or a code, whole or damaged."""
    if source.random() < 0.25:
        document, expect = source.choice([_ticket, _proof])(source)
        return json.dumps(damaged(document, source) if source.random() < 0.4 else document), expect
    if source.random() < 0.4:
        document, expect = _history(source)
    else:
        record, adds = _commitment(source)
        document, expect = forge.receipt(record, **adds), _expect(source, record)
    if "attempts" in document and source.random() < 0.6:
        return json.dumps(damaged(document, source) if source.random() < 0.4 else document), expect
    return code_of(document, damage=(lambda rows: damaged(rows, source)) if source.random() < 0.3 else None), expect


def _case(source):
    op = source.choices(["random", "explore", "canonical", "verify", "inspect", "audit"], [35, 6, 5, 45, 6, 3])[0]
    request = {"op": op}
    if op == "verify" and source.random() < 0.3:
        text, request["expect"] = _document(source)
    elif op == "audit":
        text, request["expect"] = _export(source)
    else:
        if op in ("verify", "inspect"):
            given, request["expect"] = _receipt(source)
            given = given if op == "verify" else given.get("commitment")
        elif op == "canonical":
            given = [value(source, 4) for _ in range(4)]
        else:
            given = valid_spec(source) if op == "random" else explore_request(source)
            given = damaged(given, source) if source.random() < 0.3 else given
            given["seed"] = source.choice([source.randbytes(32).hex(), source.getrandbits(50), str(source.random())])
        text = json.dumps(given, ensure_ascii=source.random() < 0.5)
    data = bytearray(text.encode())
    if op not in ("random", "explore") and data and source.random() < 0.08:
        data[source.randrange(len(data))] = source.choice(b'"\\{}[],:0-e.u \n\x00\xff')
    return request, bytes(data)


def compare(command, cases, seed):
    """How often each kind of answer came up. A disagreement raises AssertionError."""
    adapter, source, seen = Adapter(command, 60), random.Random(seed), Counter()
    try:
        adapter.greet()
        for _ in range(cases):
            request, data = _case(source)
            ours = answer(request["op"], data, expect_bytes(request))
            theirs = adapter.try_case(request["op"], data, expect_bytes(request))
            result, code = ours.get("result", {}), ours.get("error", {}).get("code")
            compared = comparable(forge.omit(result, *_LEFT_TO_EACH)) if "checks" in result else result
            wanted = {"error": code} if code else {"result": compared}
            assert (difference := judge(request | wanted, theirs)) is None, (difference, request, data)
            assert len(result.get("rests_on", [])) == len(theirs.get("result", {}).get("rests_on", []))
            seen[request["op"], code or result.get("assurance", "result")] += 1
    finally:
        adapter.stop(2)
    return seen
