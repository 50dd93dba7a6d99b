"""The figures of docs/speed.md. Name groups (see GROUPS) to run only those."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date
from itertools import count, product
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl.signing import SigningKey

import entropy_mcp
from support import forge, trees
from support.servers import Relay

from .agent import characters
from .shared_issuer import large_database, noisy_neighbour, over_http
from .timing import cpu_medians, medians, row

N = 100_000


def seeded(operation, **params):
    return lambda: entropy_mcp.call("random", {"operation": operation, "params": params, "seed": "speed"})


def run(*command, **env):
    return lambda: subprocess.run(command, check=True, capture_output=True, env=os.environ | env).stdout


def draws():
    source, names = random.Random(1), [f"name {number}" for number in range(N)]
    ours, plain = medians(
        21, seeded("int", min=1, max=100, count=N), lambda: [source.randint(1, 100) for _ in range(N)]
    )
    row("100,000 integers", ours, "`random.randint`", plain, 0.6)
    ours, plain = medians(21, seeded("shuffle", items=names), lambda: source.shuffle(list(names)))
    row("shuffle of 100,000 names", ours, "`random.shuffle`", plain, 2)
    ours, plain = medians(21, seeded("sample", distribution="normal", n=N), lambda: [source.gauss() for _ in range(N)])
    row("100,000 normals", ours, "`random.gauss`", plain, 2.5)


def pairings():
    names = [f"name {n}" for n in range(5000)]

    def match(size, household, mode):
        apart = [names[start : min(start + household, size)] for start in range(0, size, household)]
        with suppress(entropy_mcp.EntropyError):
            seeded("match", items=names[:size], mode=mode, apart=apart)()

    cases = product([(16, 1), (20, 10), (24, 8), (5000, 2), (5000, 2500), (5000, 20)], ["gifts", "cycle", "pairs"])
    slowest = max(medians(1, lambda shape=shape, mode=mode: match(*shape, mode))[0] for shape, mode in cases)
    print(f"`match`, the slowest of 18 hard cases, accepted or refused: {slowest:.2f} s")


def plans():
    from faker import Faker

    fields = {
        "id": {"uuid": True},
        "age": {"min": 18, "max": 90},
        "plan": {"one_of": ["free", "pro", "team"]},
        "joined": {"from": "2020-01-01", "to": "2026-12-31"},
        "code": {"alphabet": "ABCDEFGH", "length": 8},
        "score": {"distribution": "uniform", "params": {"high": 100}, "decimals": 2},
    }
    fake, first, last = Faker(use_weighting=False), date(2020, 1, 1), date(2026, 12, 31)

    def faked():
        return {
            "id": fake.uuid4(),
            "age": fake.random_int(18, 90),
            "plan": fake.random_element(["free", "pro", "team"]),
            "joined": fake.date_between_dates(first, last).isoformat(),
            "code": fake.lexify("?" * 8, "ABCDEFGH"),
            "score": round(fake.random.uniform(0, 100), 2),
        }

    def records(n):
        return seeded("records", fields=[{"name": name, **kind} for name, kind in fields.items()], n=n)

    def batch(repeat):
        return lambda: entropy_mcp.draw(entropy_mcp.specs.batch({"order": forge.SHUFFLE}, repeat=repeat).to_dict())

    ours, tenth, theirs = cpu_medians(3, records(N), records(N // 10), lambda: [faked() for _ in range(N)])
    row("100,000 records of six fields", ours, "Faker", theirs, 0.33)
    row("100,000 records of six fields", ours, "10,000", tenth, 15)
    ours, tenfold, theirs = cpu_medians(
        3, batch(1000), batch(10_000), lambda: [entropy_mcp.draw(forge.SHUFFLE) for _ in range(1000)]
    )
    row("a receipt for a batch of 1,000 shuffles", ours, "1,000 receipts", theirs, 0.1)
    row("a batch of 10,000", tenfold, "of 1,000", ours, 15)

    def exchange(size):
        crowd = list(range(300))
        impossible = [[giver, receiver] for giver in (0, 1) for receiver in crowd[:-1]]
        with suppress(entropy_mcp.EntropyError):
            entropy_mcp.specs.exchange(
                crowd, apart=[crowd[at : at + size] for at in range(0, 300, size)], forbid=impossible
            )

    slowest = max(medians(1, lambda size=size: exchange(size))[0] for size in (1, 2, 10, 50, 150))
    print(f"`exchange`, the slowest refusal of 300 people: {slowest:.2f} s")


def signed():
    key, message = Ed25519PrivateKey.generate(), bytes(400)
    public = key.public_key()
    ours, theirs = cpu_medians(
        1001, lambda: entropy_mcp.draw(forge.SHUFFLE), lambda: public.verify(key.sign(message), message)
    )
    row("a signed four-name `draw`, CPU", ours, "one Ed25519 signature and its check", theirs, 15)


def series():
    issuer, deal = entropy_mcp.Issuer(), entropy_mcp.specs.deal
    for mode, first in {
        "rota": deal(["ann", "bob", "cy", "dee"], mode="rota"),
        "trial": deal(["drug", "drug", "placebo"], mode="trial", copies=3),
    }.items():
        codes = map(str, count())

        def go_on(topic, spec=None, codes=codes):
            return lambda: issuer.draw(spec or deal(), topic=topic, description=next(codes))

        for topic, length in (f"{mode}/short", 25), (f"{mode}/long", 4975):
            go_on(topic, first)()
            for _ in range(length - 2):
                go_on(topic)()
        late, early = cpu_medians(49, go_on(f"{mode}/long"), go_on(f"{mode}/short"))
        row(f"the 5,000th deal of a {mode}, CPU", late, "the 50th", early, 1.25)
    Path("ledger.csv").write_text("invoice\n" + "".join(f"N-{n}\n" for n in range(N)))
    run("entropy", "draw", "deal", "--from", "ledger.csv", "--column", "invoice", "-k", "25", "--topic", "audit")()
    (seconds,) = medians(3, run("entropy", "draw", "deal", "-k", "15", "--topic", "audit"))
    print(f"`entropy draw deal`, 15 more from a sample of 100,000 rows: {seconds:.1f} s")


def large():
    def spec(size):
        items, weights = [f"name {n}" for n in range(size)], [1 + n % 50 for n in range(size)]
        return {"operation": "choose", "params": {"items": items, "weights": weights, "k": 1000}}

    big = spec(10 * N)
    text = json.dumps(entropy_mcp.draw(big)).encode()
    bare, made, verified = cpu_medians(
        3,
        lambda: entropy_mcp.call("random", big),
        lambda: entropy_mcp.draw(big),
        lambda: entropy_mcp.verify_chain(text),
    )
    row("a receipt for 1,000 weighted winners of 1,000,000, CPU", made, "the bare draw", bare, 5)
    row("verifying it, CPU", verified, "the bare draw", bare, 5)
    Path("big.json").write_text(json.dumps(big))
    for words in ("draw", "--spec", "big.json", "-o", "big-receipt.json"), ("verify", "big-receipt.json"):
        print(f"Peak memory of `entropy {words[0]}` on that draw: {peak_memory(*words):.0f} MB")


def peak_memory(*words, before=""):
    """In MB. Linux keeps the peak in /proc. getrusage would report this process's, inherited through fork."""
    script = f"import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))\n{before}\n"
    shown = run(sys.executable, "-c", script + "from entropy_mcp.cli.main import main; main()", *words)()
    return int(shown.partition(b"VmHWM:")[2].split()[0]) * 1024 / 1e6


def sealing():
    no_tickets = "from entropy_mcp.giveaway import steps; steps.write_tickets = lambda *_: []"
    with Relay() as relay:
        os.environ.update(ENTROPY_BEACON_URL=relay.url, ENTROPY_BEACON_CHAIN=str(relay.save_info(Path("chain.json"))))
        for size, before, what in (N, no_tickets, "apart"), (10 * N, no_tickets, "apart"), (N, "", "included"):
            rows = (f"Person {n},person.{n}@example.org,{n % 5 or ''}\n" for n in range(size))
            Path("entrants.csv").write_text("name,email,extra\n" + "".join(rows))
            words = f"giveaway open entrants.csv --column email --bonus extra --sealed --reveal-at +1h -o {size}-{what}"
            start = time.perf_counter()
            memory = peak_memory(*words.split(), before=before)
            print(f"Sealing {size:,} entrants, tickets {what}: {time.perf_counter() - start:.1f} s, {memory:.0f} MB")


def proofs():
    with Relay() as relay:
        os.environ.update(ENTROPY_BEACON_URL=relay.url, ENTROPY_BEACON_CHAIN=str(relay.save_info(Path("chain.json"))))
        issuer = entropy_mcp.Issuer.in_memory()
        held = issuer.commit(forge.PICK, topic="prize", public=True, reveal_at="+10m")
        relay.publish(held.commitment.to_dict())
        receipt = issuer.reveal(held).to_dict()
    witness, own = (
        trees.NoteSigner("witness"),
        trees.log_signer(SigningKey(issuer.backend.services.signer.read().key.private)),
    )

    def verify():
        proof = entropy_mcp.Proof.from_json(Path("proof.json").read_bytes())
        chain = json.loads(Path("chain.json").read_bytes())
        proof.verify(issuer=issuer.key, topic="prize", witnesses=[witness.vkey], beacon_chain=chain).require("fair")

    for size in N, 10 * N:
        leaves = [*([forge.sha(str(n)), f"other/{n}"] for n in range(size - 1)), [held.id, "prize"]]
        text = trees.checkpoint_text(leaves, own.name)
        Path("proof.json").write_text(json.dumps(trees.proof(receipt, leaves, [(witness, 1)], text, own)))
        words = "verify", "proof.json", "--issuer", issuer.key, "--topic", "prize", "--witness", witness.vkey
        seconds, in_process = medians(3, run("entropy", *words, "--require", "fair"), verify)
        print(f"Reading and verifying a proof of {size:,} leaves, in Python: {in_process:.2f} s")
        print(f"`entropy verify` on a proof of {size:,} leaves: {seconds:.2f} s, {peak_memory(*words):.0f} MB")


def _filled_log(size):
    """Written directly, without a flush to disk for each commitment."""
    (log := Path(f"log-{size}", "log.jsonl").resolve()).parent.mkdir()
    last = None
    for first in range(0, size, 10_000):
        lines = []
        for n in range(first, min(first + 10_000, size)):
            record = forge.commit(sequence=n + 1, previous=last, topic={"name": f"t{n % 50}", "attempt": n // 50 + 1})
            last = record["commitment_id"]
            lines.append(json.dumps(record) + "\n")
        Path(f"{log}.archive-{first // 10_000 + 1:06}" if size > 10_000 else log).write_text("".join(lines))
    key = {"schema": "entropy/v1/key", "private_key": bytes(forge.KEY).hex(), "sequence": size, "last_id": last}
    Path(f"{log}.key").write_text(json.dumps(key))
    oldest = entropy_mcp.Issuer(log).recent(limit=1000)["commitments"][-1]
    return str(log), oldest["commitment_id"]


def logs():
    def using(log, function, *arguments, **options):
        return lambda: (os.environ.update(ENTROPY_COMMITMENT_LOG=log), function(*arguments, **options))

    both = _filled_log(N), _filled_log(100)
    for work, runs, works in [
        ("commit under a topic", 101, [using(log, entropy_mcp.commit, forge.PICK, topic="t7") for log, _ in both]),
        ("reveal by id", 101, [using(log, entropy_mcp.reveal, name, seed=forge.SEED) for log, name in both]),
        ("`entropy commit`, whole process", 15, [using(log, run("entropy", "commit", "bytes")) for log, _ in both]),
    ]:
        ours, theirs = medians(runs, *works)
        row(f"{work}, 100,000 logged", ours, "100 logged", theirs, 1.25)


def starts():
    Path("small.json").write_text(json.dumps(entropy_mcp.draw(forge.SHUFFLE)))
    listing = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).encode()
    verify, serve = medians(
        11,
        run("entropy", "verify", "small.json"),
        lambda: subprocess.run("entropy-mcp", input=listing, check=True, capture_output=True),
    )
    print(f"`entropy verify`, whole process: {verify:.2f} s. `entropy-mcp`, to list its tools and exit: {serve:.2f} s")


def battery():
    from entropy_mcp.battery.simulation import _simulate

    source = random.Random(1)
    for n in 100, 4_999, 10 * N:
        requests = [
            {"sequence": [source.randint(1, 100) for _ in range(n)], "min": 1, "max": 100},
            {"sequence": [source.random() for _ in range(n)]},
            {"sequence": source.randbytes(n).hex(), "input_type": "hex"},
        ]
        works = (lambda each=each: (_simulate.cache_clear(), entropy_mcp.call("test", each)) for each in requests)
        print(f"`test` on {n:,} values, the slowest of integers, floats and bytes: {max(medians(3, *works)):.2f} s")


GROUPS = [characters, draws, pairings, plans, signed, series, large, sealing, proofs, logs, starts, battery]
GROUPS += [over_http, noisy_neighbour, large_database]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        os.environ.update(ENTROPY_NTP_SERVER="off", ENTROPY_COMMITMENT_LOG=str(Path(folder, "log.jsonl")))
        print("| work | ms | against | ms | ratio | target |\n|---|--:|---|--:|--:|--:|")
        for group in GROUPS:
            if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
                group()
