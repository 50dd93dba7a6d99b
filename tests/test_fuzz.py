"""Every reader of records, on damaged input. It answers or refuses, and nothing signed or hashed can be changed."""

import base64
import json
import random
import re
import zlib
from collections import Counter
from contextlib import suppress

import pytest
import rfc8785
from nacl.signing import VerifyKey

import entropy_mcp
from entropy_core.adapter import answer
from entropy_core.documents.checkpoints import Checkpoint, NoteKey
from entropy_mcp import EntropyError
from entropy_mcp.service.witness.protocol import Cosigner
from entropy_mcp.service.witness.state import StateFolder
from generator import histories, tickets, witness
from support import codes, forge, quick_and_heavy, requests, trees
from support.clients import refusal
from support.damage import mangled, spliced
from support.requests import damaged

pytestmark = pytest.mark.parametrize("rounds", quick_and_heavy(100, 800))

DICE_PIECES = [
    *"dDfF%!<>=+- 0126\n\u0663\u0130\u212a",
    *("kh", "kl", "dh", "dl", "ro", ">=", "1000", "9999999", "9" * 99),
]

CHAIN = forge.Chain()
CHALLENGED = forge.receipt(forge.commit(forge.PICK, await_challenge=True), challenge="blue")
ON_OTHER_CHAIN = forge.receipt(forge.anchored(chain=CHAIN.info), beacon_signature=CHAIN.sign(1000))
ROLLS = [histories.A, histories.roll(2, {"operation": "dice", "params": {"notation": "4d6kh3"}}), histories.C]
TICKET = trees.ticket(tickets.DRAW, tickets.LIST.stub(5))

# Each document, what its reader knew, and the level that this gives.
DOCUMENTS = {
    "commitment": (CHALLENGED["commitment"], {}, "intact"),
    "challenge": (
        CHALLENGED,
        {"commitment_id": CHALLENGED["commitment"]["commitment_id"], "challenge": "blue"},
        "fair",
    ),
    "beacon": (ON_OTHER_CHAIN, {"issuer": forge.public(forge.KEY), "beacon_chain": CHAIN.info}, "unpredictable"),
    "history": (histories.history(*ROLLS), histories.TRUSTED, "unpredictable"),
    "ticket": (TICKET, tickets.HELD, "fair"),
    "early ticket": (forge.omit(TICKET, "reveal"), tickets.HELD, "consistent"),
    "proof": (witness.PROOF, witness.EXPECT, "fair"),
}


@pytest.fixture
def source(request):
    return random.Random(request.node.name)


def mangled_text(text, source):
    return mangled(text.encode(), source).decode(errors="replace")


def mangled_note(note, source):
    """A fault in the text, in the order of its lines, or behind the base64 of a line's last word."""
    lines = note.split("\n")
    match source.randrange(3):
        case 0:
            return mangled_text(note, source)
        case 1:
            lines[source.randrange(len(lines))] = source.choice([*lines, "\n".join(source.choices(lines, k=2))])
            return "\n".join(lines)
    word = source.choice(re.findall(r"(?<!\S)[A-Za-z0-9+/]{43,}=*$", note.partition("entropy/v1/")[2][64:], re.M))
    return note.replace(word, trees.b64(mangled(base64.b64decode(word), source)))


def judged(name, given, expect=None):
    """The level of an input, or the code of its refusal. Any other exception fails the test."""
    data = given if isinstance(given, bytes) else json.dumps(given).encode()
    expect = DOCUMENTS[name][1] if expect is None else expect
    reply = answer("inspect" if name == "commitment" else "verify", data, json.dumps(expect).encode())
    json.dumps(reply, allow_nan=False)
    if "error" in reply:
        return reply["error"]["code"]
    return reply["result"].get("assurance", "intact" if reply["result"]["valid"] else "invalid")


def is_valid(level):
    return level in ("intact", "consistent", "unpredictable", "fair")


def fixed(document):
    """All that a signature or a hash fixes. Anyone can write a reveal's time, and add a line to a checkpoint."""
    if "reveal" in document:
        document = document | {"reveal": forge.omit(document["reveal"], "revealed_at", "attestation")}
    if "attempts" in document:
        document = document | {"attempts": list(map(fixed, document["attempts"]))}
    if "checkpoint" in document:
        text = document["checkpoint"].partition("\n\n")[0]
        document = document | {"receipt": fixed(document["receipt"]), "checkpoint": text}
    return document


def assert_unchanged(name, mutant, level):
    """A valid mutant may leave out a reveal, which costs it its level, or the tail of a history. It changes nothing."""
    original, mutant = fixed(DOCUMENTS[name][0]), fixed(mutant)
    pairs = [(original, mutant)]
    if name == "history":
        pairs = zip(original["attempts"][: len(mutant["attempts"])], mutant["attempts"], strict=True)
    for before, after in pairs:
        if level == "consistent" and "reveal" not in after:
            before = forge.omit(before, "reveal")
        assert rfc8785.dumps(after) == rfc8785.dumps(before)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_damaged_documents(name, rounds, source):
    document, _, level = DOCUMENTS[name]
    assert judged(name, document) == level
    seen = Counter()
    for _ in range(rounds):
        text = json.dumps(damaged(document, source)).encode()
        if source.random() < 0.3:
            text = mangled(json.dumps(document).encode(), source)
        seen[level := judged(name, text)] += 1
        if is_valid(level):
            assert_unchanged(name, json.loads(text), level)
    assert min(seen["invalid"], seen["unreadable"]) > rounds / 20


def mangled_code(payload, source):
    """A fault in one layer of a code, under a checksum that holds."""
    form, end = payload[0], 5 + int.from_bytes(payload[1:5])
    fields, text = payload[5:end], zlib.decompress(payload[end:], -15)
    match source.randrange(8):
        case 0:
            return codes.word(mangled(payload, source).ljust(5, b"\0"))
        case 1:
            form, fields = source.choice([form, source.randrange(6)]), source.randbytes(1) + fields[1:]
        case 2 | 3:
            fields = mangled(fields, source)
        case 4:
            text = mangled(text, source)
        case _:
            text = json.dumps(damaged(json.loads(text), source)).encode()
    return codes.assemble(form, fields, codes.stored(text))


@pytest.mark.parametrize("name", [name for name in DOCUMENTS if name != "proof"])
def test_damaged_codes(name, rounds, source):
    document, _, level = DOCUMENTS[name]
    code = codes.code_of(document)
    assert judged(name, code.encode()) == level
    digits = code.removeprefix("entropy1").upper()
    payload = base64.b32decode(digits + "=" * (-len(digits) % 8))[:-4]
    seen = Counter()
    for _ in range(rounds):
        mutant = mangled_code(payload, source).encode()
        seen[level := judged(name, mutant)] += 1
        if is_valid(level):
            assert_unchanged(name, answer("decode", mutant)["result"]["document"], level)
    assert min(seen["invalid"], seen["unreadable"]) > rounds / 20


def test_damaged_links_and_brief_results(rounds, source):
    code = codes.code_of(histories.A)
    link = f"https://draws.example/verify.html#{code}"
    stated = {"outcome": histories.A["reveal"]["outcome"], "commitment_id": histories.A["commitment"]["commitment_id"]}
    brief = stated | {"code": code, "link": link, "attempt": 1}
    assert judged("history", brief) == judged("history", link.encode()) == "fair"
    for _ in range(rounds):
        mutant = mangled(link.encode(), source)
        if is_valid(judged("history", mutant)):
            assert b"".join(mutant.split()).lower().endswith(f"#{code}".encode())
        mutant = damaged(brief, source)
        if is_valid(judged("history", mutant)):
            assert all(
                rfc8785.dumps(mutant[member]) == rfc8785.dumps(brief[member]) for member in mutant.keys() - {"link"}
            )


@pytest.mark.parametrize("name", ["history", "ticket", "early ticket", "proof"])
def test_faults_that_the_issuer_has_signed(name, rounds, source):
    """With no expectations and a true signature, a fault gets as far as the wording of the verdict."""
    document, seen = DOCUMENTS[name][0], Counter()
    holder = {"history": ("attempts", 1), "proof": ("receipt",)}.get(name, ())
    records = requests.lookup(document, holder)
    body = forge.omit(records["commitment"], "params_hash", "commitment_id", "attestation", "signature")
    for _ in range(rounds // 2):
        try:
            record = damaged(body, source)
            record = forge.seal(record | {"params_hash": forge.tagged("params", rfc8785.dumps(record["draw_spec"]))})
        except (KeyError, rfc8785.CanonicalizationError):
            continue
        mutant = requests.replaced(document, (*holder, "commitment"), record)
        if "reveal" in records:
            reveal = forge.omit(records["reveal"], "commitment_id", "attestation", "outcome")
            with suppress(EntropyError, TypeError):
                mutant = requests.replaced(mutant, (*holder, "reveal"), forge.receipt(record, **reveal)["reveal"])
        if name == "proof":
            mutant = trees.proof(mutant["receipt"], witness.among_others(mutant["receipt"]), witness.BOTH)
        seen[judged(name, mutant, {})] += 1
    assert seen.keys() <= {"consistent", "invalid", "unreadable", "unsupported"}
    assert seen["consistent"] > 0


@pytest.mark.parametrize("name", ["ticket", "proof"])
def test_damaged_expectations(name, rounds, source):
    """Only a time can be changed, and only a witness left out, with the level still fair."""
    document, expect, _ = DOCUMENTS[name]
    for _ in range(rounds // 4):
        mutant = damaged(expect, source)
        if judged(name, document, mutant) == "fair":
            assert set(mutant.get("witnesses", [])) <= set(expect.get("witnesses", []))
            assert all(mutant.get(member) == expect.get(member) for member in ("issuer", "topic", "commitment_id"))


def test_damaged_checkpoints(rounds, source):
    note, seen = witness.PROOF["checkpoint"], Counter()
    for _ in range(rounds):
        mutant = mangled_note(note, source)
        seen[level := judged("proof", witness.PROOF | {"checkpoint": mutant})] += 1
        if level != "unreadable":
            assert str(Checkpoint.read(mutant)) == mutant
        if level not in ("unreadable", "invalid"):
            assert mutant.startswith(f"{witness.TEXT}\n")
            assert set(note.split("\n")) <= set(mutant.split("\n"))
    assert min(seen["invalid"], seen["unreadable"]) > rounds / 20


def test_damaged_verifier_keys(rounds, source):
    """A key's id covers its name, its type and its bytes, and it has only one spelling."""
    vkey = witness.W1.vkey
    name, key_id, typed = vkey.split("+", 2)
    assert str(NoteKey.read(vkey)) == vkey
    for _ in range(rounds * 2):
        inside = f"{name}+{key_id}+{trees.b64(mangled(base64.b64decode(typed), source))}"
        for mutant in {mangled_text(vkey, source), inside} - {vkey}:
            assert refusal(NoteKey.read, mutant).code == "invalid_argument"


def test_damaged_requests_to_a_witness(rounds, source, tmp_path):
    """It holds a tree of three leaves. It cosigns only the true step to seven, and a refusal leaves it as it was."""
    leaves = [bytes([number]) for number in range(7)]
    issuer, folder = trees.log_signer(), StateFolder(tmp_path / "witness")
    key, cosigner = VerifyKey(folder.key().public), Cosigner(folder, [NoteKey.of_issuer(forge.public(forge.KEY))])

    def text_of(tree):
        return f"{issuer.name}\n{len(tree)}\n{trees.b64(trees.root(tree))}\n"

    def request(old, nodes, text):
        return "\n".join([f"old {old}", *map(trees.b64, nodes), "", text, issuer.sign(text)])

    assert cosigner.add_checkpoint(request(0, [], text_of(leaves[:3])).encode()).status == 200
    state = tmp_path / "witness" / "witness.json"
    held, text, seen = state.read_bytes(), text_of(leaves), Counter()
    nodes = [trees.root(leaves[start:end]) for start, end in [(2, 3), (3, 4), (0, 2), (4, 7)]]
    true = request(3, nodes, text)

    def mutant():
        match source.randrange(5):
            case 0:
                return mangled(true.encode(), source)
            case 1:
                return mangled_note(true, source).encode()
            case 2:
                return request(
                    source.choice([3, source.randrange(9)]), spliced(nodes, source, [nodes] * 3), text
                ).encode()
            case 3:
                return request(3, nodes, text_of([*leaves[:2], b"forked", *leaves[3 : source.randrange(9)]])).encode()
        return request(3, nodes, mangled_text(text, source)).encode()

    for body in [true.encode(), *(mutant() for _ in range(rounds))]:
        status, reply, _ = cosigner.add_checkpoint(body)
        seen[status] += 1
        if status == 200:
            head, signed, _ = body.decode().split("\n\n")
            origin, size, root = signed.split("\n")
            # The same hashes fit any size from 5 to 8. It is a verifier, with the leaves, that checks the size.
            assert (head, origin, root) == (true.partition("\n\n")[0], issuer.name, trees.b64(trees.root(leaves)))
            assert 5 <= int(size) <= 8
            line = base64.b64decode(reply.split()[-1])
            key.verify(f"cosignature/v1\ntime {int.from_bytes(line[4:12])}\n{signed}\n".encode(), line[12:])
            state.write_bytes(held)
        assert state.read_bytes() == held
    assert seen.keys() == {200, 400, 403, 404, 409, 422}


def test_damaged_dice_notation(rounds, source):
    """Whatever is accepted is tidied to plain ASCII, can be rolled, and means the same in capitals."""

    def roll(notation):
        return entropy_mcp.call("random", {"operation": "dice", "params": {"notation": notation}, "seed": "fuzz"})

    rolled = 0
    for _ in range(rounds * 4):
        notation = requests.notation(source)
        for _ in range(source.randint(1, 3)):
            notation = spliced(notation, source, DICE_PIECES)
        try:
            totals = roll(notation)["totals"]
        except EntropyError as error:
            assert error.code in ("invalid_argument", "limit_exceeded")
            continue
        assert re.fullmatch("[-+ 0-9dDfF%!<>=khlro]+", entropy_mcp.specs.dice(notation).to_dict()["params"]["notation"])
        assert roll(notation.upper())["totals"] == totals
        rolled += 1
    assert rolled > rounds / 4
