"""Cases that tell the right check from one that is nearly right, in proofs, tickets, histories and codes."""

import base64

import rfc8785

from support import codes, trees
from support.forge import SHUFFLE, Chain, anchored, commit, receipt, sha, tagged
from support.trees import Sealed, b64, checkpoint_text, log_signer, proof, ticket

from . import histories, tickets
from .book import filled, raw
from .receipts import id_of
from .witness import BOTH, DRAW, EXPECT, IN_TIME, LEAVES, PROOF, TEXT, TOPIC, TRUSTED, W1, W2, drawn, with_lines

ORIGIN = log_signer().name
COSIGNED = W1.cosign(TEXT, IN_TIME), W2.cosign(TEXT, IN_TIME)
SEALED = tickets.DRAW["commitment"]["draw_spec"]
STUB = tickets.LIST.stub(1)
TICKET = ticket(tickets.DRAW, STUB)
CHAIN = Chain()
ON_OTHER_CHAIN = receipt(
    anchored(chain=CHAIN.info, spec=SEALED, topic={"name": histories.TOPIC, "attempt": 1}),
    beacon_signature=CHAIN.sign(1000),
)


def books():
    return filled(
        ("proof-edges", "witness", of_proofs),
        ("ticket-edges", "tickets", of_tickets),
        ("history-edges", "histories", of_histories),
        ("code-edges", "codes", of_codes),
    )


def fails(book, name, rules, checks, given, expect=None):
    found = book.add(name, rules, "verify", given, expect=expect)["checks"]
    assert [check for check in found if found[check] is False] == checks.split(), (name, found)


def line(name, data):
    return f"\u2014 {name} {b64(data)}\n"


def with_text(**changes):
    return proof(DRAW, LEAVES, BOTH, checkpoint_text(LEAVES, **changes))


def after(*topics):
    return proof(DRAW, [[sha(topic), topic] for topic in topics] + LEAVES, BOTH)


def of_proofs(book):
    longer = line(W1.name, base64.b64decode(COSIGNED[0].split()[2]) + b"\0")
    for name, check, given in [
        ("an origin with more after it", "origin_matches", with_text(origin=f"{ORIGIN}/2")),
        ("an origin with more before it", "origin_matches", with_text(origin=f"x/{ORIGIN}")),
        ("an origin in capitals", "origin_matches", with_text(origin=ORIGIN.upper())),
        ("a size below the number of leaves", "leaves_give_root", with_text(size=2)),
        ("a false line of the issuer", "checkpoint_signed", with_lines(log_signer().sign("other"), *COSIGNED)),
        ("the first of two witnesses missing", "cosigned_in_time", proof(DRAW, LEAVES, BOTH[1:])),
        ("a byte after a cosignature", "cosigned_in_time", with_lines(longer, COSIGNED[1])),
    ]:
        fails(book, name, "WIT-3 WIT-6 WIT-7", f"{check} expectations_met", given, EXPECT)
    for name, expected in ("topic", "rota"), ("draw_spec", SHUFFLE):
        fails(book, f"another {name} expected", "WIT-6", "expectations_met", PROOF, EXPECT | {name: expected})

    identity = b"\x04\x01" + bytes(31)
    key_id = trees.sha(b"weak\n" + identity)[:4]
    forged = with_lines(line("weak", key_id + IN_TIME.to_bytes(8) + b"\x01" + bytes(63)))
    expect = TRUSTED | {"witnesses": [f"weak+{key_id.hex()}+{b64(identity)}"]}
    fails(book, "a witness key of small order", "WIT-7", "cosigned_in_time expectations_met", forged, expect)

    for name, given, similar in [
        ("an earlier topic that starts with this one", after(f"{TOPIC}0"), 0),
        ("a twin with an underscore", after("prize_2027-03"), 1),
        ("21 twins", after(*(TOPIC + "." * dots for dots in range(1, 22))), 20),
        ("the id of a witness under another name", with_lines(line("other", W1.id + bytes(72)), *COSIGNED), 0),
        ("an early line and then a late one", with_lines(*COSIGNED, W1.cosign(TEXT, IN_TIME + 600)), 0),
        ("100 signature lines", with_lines(*COSIGNED, *[line("x", bytes(9))] * 97), 0),
    ]:
        verdict = book.good(name, "WIT-3 WIT-7 WIT-10", given, EXPECT, "fair", "witness")
        assert len(verdict["similar_topics"]) == similar, name
    long_root = proof(DRAW, LEAVES, BOTH, f"{ORIGIN}\n3\n{b64(bytes(33))}\n")
    for name, given in ("a root of 33 bytes", long_root), ("a size of 20 digits", with_text(size=10**19)):
        book.add(name, "WIT-3 WIT-5", "verify", given, "unreadable", EXPECT)
    loose_root = proof(DRAW, LEAVES, BOTH, f"{ORIGIN}\n3\n{'A' * 42}B=\n")
    book.add("a root with spare bits set", "WIT-3 WIT-5", "verify", loose_root, "unreadable", EXPECT)
    book.good("a cosignature at time 1", "WIT-7", proof(DRAW, LEAVES, [BOTH[0], (W2, 1)]), EXPECT, "fair", "witness")
    short = b"\x04" + bytes(range(31))
    short_id = trees.sha(b"short\n" + short)[:4].hex()
    expect = TRUSTED | {"witnesses": [f"short+{short_id}+{b64(short)}"]}
    book.add("a witness key of 31 bytes", "WIT-4 VER-4", "verify", PROOF, "invalid_argument", expect)


def of_tickets(book):
    alone = Sealed(["ann"])
    seven = drawn(spec={"operation": "lottery", "params": {"min": 1, "max": 7, "root": alone.params["root"]}})
    fails(book, "a path that ends early", "TKT-4", "path_holds", ticket(seven, alone.stub(1)))
    fails(book, "a spare hash before the path", "TKT-4", "path_holds", TICKET | {"path": [sha("x"), *STUB["path"]]})
    brief = {"code": codes.code_of(TICKET), "commitment_id": id_of(tickets.DRAW), "outcome": {"numbers": [1]}}
    fails(book, "a brief ticket with a false outcome", "TKT-8 COD-8", "records_valid", brief)

    def judged(name, records, **more):
        expect = tickets.HELD | {"commitment_id": id_of(records)} | more
        return book.add(name, "TKT-5", "verify", ticket(records, STUB), expect=expect)

    assert (
        judged("a second attempt", drawn(spec=SEALED, topic={"name": "t", "attempt": 2}))["assurance"] == "consistent"
    )
    assert "chain_trusted" in judged("a supplied chain", ON_OTHER_CHAIN, beacon_chain=CHAIN.info)["conditions"]
    assert "ticket_held_too_late" not in judged("a plain draw", receipt(commit(SEALED)))["warnings"]
    for name, change in [
        ("a long row for the ticket", lambda rows: [rows[0], [*rows[1], 0]]),
        ("a third row", lambda rows: [*rows, rows[1]]),
    ]:
        book.add(name, "TKT-8", "verify", raw(codes.code_of(TICKET, change)), "unreadable")


def of_histories(book):
    falling = histories.history(histories.A, histories.B, histories.roll(3, sequence=3))
    fails(book, "the third sequence falls", "HIS-3", "sequence_rises", falling)
    given, expect = histories.history(ON_OTHER_CHAIN, histories.B), histories.TRUSTED | {"beacon_chain": CHAIN.info}
    verdict = book.add("an attempt on a supplied chain", "HIS-2 HIS-5", "verify", given, expect=expect)
    assert (verdict["assurance"], verdict["conditions"][-2:]) == ("unpredictable", ["beacon_honest", "chain_trusted"])


def of_codes(book):
    fields, row = codes.parts(histories.A)
    deflated = codes.deflate(rfc8785.dumps([row]))
    payload = b"\x02" + len(fields).to_bytes(4) + fields + deflated
    checksum = bytearray.fromhex(tagged("code", payload))[:4]
    checksum[3] ^= 1
    long_ago = fields[:129] + (-1 << 62).to_bytes(8, signed=True) + fields[137:]
    for name, code in [
        (
            "the last byte of the checksum",
            "entropy1" + base64.b32encode(payload + checksum).decode().strip("=").lower(),
        ),
        ("a time before the year 1", codes.assemble(2, long_ago, deflated)),
        ("a topic of three parts", codes.code_of(histories.A, lambda _: [[*row[:3], [*row[3], 0], *row[4:]]])),
        ("a row with a spare member", codes.code_of(histories.A, lambda _: [[*row, 0]])),
        ("a phrase in a beacon draw", codes.code_of(DRAW, lambda rows: [[*rows[0][:5], "x", rows[0][6]]])),
    ]:
        book.add(name, "COD-2", "decode", raw(code), "unreadable")
    just_before = fields[:129] + (-62_135_596_800_001).to_bytes(8, signed=True) + fields[137:]
    book.add("just before the year 1", "COD-2", "decode", raw(codes.assemble(2, just_before, deflated)), "unreadable")
    plain_fields, plain_row = codes.parts({"commitment": commit()})
    assert plain_fields[0] == 0
    flagged = codes.assemble(1, b"\x80" + plain_fields[1:], codes.deflate(rfc8785.dumps([plain_row])))
    book.add("only the unknown flag", "COD-4", "decode", raw(flagged), "unreadable")
    book.add("a history of one attempt", "COD-3", "decode", raw(codes.code_of(histories.history(histories.A))))
    last_round = anchored(beacon_anchor={"chain_hash": CHAIN.info["hash"], "round": 2**53 - 1})
    book.add("the greatest round", "COD-4", "decode", raw(codes.code_of(last_round)))
