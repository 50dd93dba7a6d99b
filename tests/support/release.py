"""What a release promises. `python -m support.release` stores it under `released/`, for every later version to keep."""

import inspect
import json
import os
import re
import shutil
import tempfile
import typing
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import click

import entropy_mcp
from entropy_core.schemas import schema
from entropy_mcp import api, specs
from entropy_mcp.cli.main import main
from entropy_mcp.cli.words import FORMS
from entropy_mcp.conformance.cases import load
from entropy_mcp.issuer.stores.file import ledger
from entropy_mcp.main import main as server

from . import ROOT, forge
from .clients import cli
from .postgres import Cluster
from .requests import lookup, places
from .servers import Relay
from .witnesses import FaultyWitness

RELEASED = ROOT / "tests" / "released"


def case_hashes():
    return {case["id"]: forge.sha(json.dumps(case))[:32] for case in load()[1]}


def _commands(group, lead=""):
    for name, command in group.commands.items():
        yield lead + name, command
        if isinstance(command, click.Group):
            yield from _commands(command, f"{lead}{name} ")


def public_names():
    names = {f"python {name}" for name in entropy_mcp.__all__}
    for name in entropy_mcp.__all__:
        if inspect.isfunction(function := getattr(entropy_mcp, name)):
            parameters = inspect.signature(function).parameters.values()
            names |= {f"python {name} {each.name}" for each in parameters if each.kind != each.VAR_KEYWORD}
        elif inspect.isclass(function):
            own = (base for base in function.__mro__ if base.__module__.startswith("entropy_"))
            names |= {f"python {name}.{member}" for base in own for member in vars(base) if member[0] != "_"}
    for options in api.DrawOptions, api.RevealOptions:
        names |= {f"python {options.__name__} {name}" for name in typing.get_type_hints(options)}
    for name, builder in inspect.getmembers(specs, inspect.isfunction):
        if builder.__module__ == specs.__name__ and name[0] != "_":
            names |= {f"builder {name} {parameter}" for parameter in inspect.signature(builder).parameters}
    for word, form in FORMS.items():
        names |= {f"operation {word}", *(f"operation {word} {option}" for option in (*form.same, *form.others))}
    names |= {f"python Verdict {name}" for name in schema("verdict")["properties"]}
    for name, command in {**dict(_commands(main)), "entropy-mcp": server}.items():
        flags = (flag for option in command.params for flag in option.opts if flag.startswith("-"))
        names |= {f"command {name}", *(f"command {name} {flag}" for flag in flags)}
    for path in ROOT.glob("schemas/*.json"):
        published = json.loads(path.read_bytes())
        for place in places(published):
            if place[-2:-1] in (("properties",), ("enum",)) and "allOf" not in place:
                last = lookup(published, place) if place[-2] == "enum" else place[-1]
                steps = (step for step in place[:-1] if step not in ("properties", "$defs", "enum"))
                names.add(f"schema {path.stem} {'.'.join(map(str, [*steps, last]))}")
    return names


def _is_promised(name):
    """Of a class's members, only those that the manual names are public."""
    if not re.fullmatch(r"python \w+\.\w+", name):
        return True
    return re.search(rf"[.`]{name.rpartition('.')[2]}\b", (ROOT / "docs/python.md").read_text("utf-8"))


def _store_records(folder):
    """A log with an archive, a receipt of each kind, and a commitment that is not yet revealed."""
    with tempfile.TemporaryDirectory() as scratch, Relay() as relay, patch.object(ledger, "MAX_RECORDS", 6):
        os.environ.update(ENTROPY_NTP_SERVER="off", ENTROPY_COMMITMENT_LOG=f"{scratch}/commitments.jsonl")
        os.environ.update(
            ENTROPY_BEACON_URL=relay.url, ENTROPY_BEACON_CHAIN=str(relay.save_info(folder / "chain.json"))
        )
        weighted = {"items": ["Bj\u00f6rn", 1e20, {"id": 7}], "weights": [0.1, 2, 3], "alternates": 1}
        challenged = api.commit(forge.PICK, await_challenge=True)
        receipts = [
            api.reveal(challenged["commitment"], seed=challenged["seed"], challenge="caf\u00e9"),
            api.draw({"operation": "choose", "params": weighted}, topic="kept"),
            api.draw({"operation": "sample", "params": {"distribution": "normal", "n": 3}}, seed="own"),
            api.draw(forge.SHUFFLE, anchor_beacon=True),
            api.draw(forge.SHUFFLE, public=True),
        ]
        pending = api.commit(forge.SHUFFLE, topic="kept")
        pending["outcome"] = forge.outcome(forge.SHUFFLE, pending["seed"])
        (folder / "records.json").write_text(json.dumps({"receipts": receipts, "pending": pending}, indent=1) + "\n")
        (folder / "export.jsonl").write_bytes(b"".join(api.export_log()))
        for path in Path(scratch).iterdir():
            if path.suffix not in (".index", ".lock"):
                (folder / path.name).write_bytes(path.read_bytes())


def _store_giveaway(folder):
    """A sealed and witnessed giveaway that is still open, with its log, its witness, a game and a file of callers."""
    folder.mkdir()
    with chdir(folder), Relay() as relay:
        os.environ.update(ENTROPY_COMMITMENT_LOG="commitments.jsonl", ENTROPY_CALLERS="callers.json")
        os.environ.update(ENTROPY_BEACON_URL=relay.url, ENTROPY_BEACON_CHAIN=str(relay.save_info(Path("chain.json"))))
        with FaultyWitness("witness", entropy_mcp.issuer_key()) as witness:
            os.environ.update(ENTROPY_WITNESSES=f"{witness.key} {witness.url}")
            words = "-", "--sealed", "--reveal-at", "+10m", "--topic", "prize", "--witnessed", "-o", "prize"
            cli("giveaway", "open", *words, stdin="ann\nbob\ncy\n")
        relay.ahead = 700
        issuer = entropy_mcp.Issuer()
        roll = issuer.draw(entropy_mcp.specs.dice("2d6"), topic="game", request_id="first")
        kept = {
            "proof": issuer.prove("prize").to_dict(),
            "witness": witness.key,
            "history": issuer.history("game").code,
            "roll": roll.to_dict(),
            "token": cli("callers", "add", "hr", "--topics", "hr/").stdout.strip(),
        }
        Path("kept.json").write_text(json.dumps(kept, indent=1) + "\n")
    for path in [*folder.rglob("*.lock"), *folder.rglob("*.index")]:
        path.unlink()


def _store_series(folder):
    """A log with a deck, a rota and a trial under way, and two asked draws, one of which has its phrase."""
    folder.mkdir()
    with chdir(folder):
        os.environ.update(ENTROPY_COMMITMENT_LOG="commitments.jsonl")
        issuer = entropy_mcp.Issuer()
        issuer.draw(specs.deal(5, 2), topic="deck")
        issuer.draw(specs.deal(), topic="deck")
        issuer.draw(specs.deal(["ann", "bob"], mode="rota"), topic="rota")
        issuer.draw(specs.deal(["drug", "placebo"], mode="trial", copies=3), topic="trial", description="P1")
        asked = [api.call("ask_to_draw", {"draw_spec": forge.PICK, "description": "lunch"}) for _ in range(2)]
        tapped, waiting = (each["commitment_id"] for each in asked)
        kept = {
            "histories": {topic: issuer.history(topic).to_dict() for topic in ("deck", "rota", "trial")},
            "tapped": issuer.reveal(tapped, challenge="first phrase").to_dict(),
            "waiting": waiting,
        }
        Path("kept.json").write_text(json.dumps(kept, indent=1) + "\n")
    for path in [*folder.rglob("*.lock"), *folder.rglob("*.index")]:
        path.unlink()


def _store_database(folder):
    """The dump of a database with a roll, a revealed challenge and a witnessed draw, and its key."""
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), Cluster() as cluster, Relay() as relay:
        os.environ.update(ENTROPY_DATABASE_URL=cluster.url(name := cluster.create()), ENTROPY_KEY_FILE="issuer.key")
        os.environ.update(ENTROPY_BEACON_URL=relay.url)
        os.environ.update(ENTROPY_BEACON_CHAIN=str(relay.save_info(folder / "chain.json")))
        with FaultyWitness("witness", entropy_mcp.issuer_key()) as witness:
            issuer = entropy_mcp.Issuer(witnesses=[witness.client()])
            roll = issuer.draw(entropy_mcp.specs.dice("2d6"), topic="game", request_id="first")
            challenged = issuer.commit(forge.PICK, await_challenge=True)
            issuer.reveal(challenged, challenge="first phrase")
            issuer.commit(forge.PICK, topic="prize", public=True, reveal_at="+10m", witnessed=True)
            relay.ahead = 700
            kept = {
                "roll": roll.to_dict(),
                "challenged": {"id": challenged.id, "seed": challenged.seed},
                "proof": (proof := issuer.prove("prize")).to_dict(),
                "witness": witness.key,
                "last_id": proof.receipt.id,
            }
        (folder / "kept.json").write_text(json.dumps(kept, indent=1) + "\n")
        (folder / "dump.sql").write_bytes(cluster.dump(name))
        shutil.copy("issuer.key", folder)


def check_database(kept):
    """The database that the settings name has all that `_store_database` put there, and goes on."""
    issuer, roll = entropy_mcp.Issuer(), kept["roll"]
    again = issuer.draw(roll["commitment"]["draw_spec"], topic="game", request_id="first")
    assert again.reveal["seed"] == roll["reveal"]["seed"]
    assert issuer.draw(forge.PICK, topic="game").commitment.topic.attempt == 2
    again = api.reveal(kept["challenged"]["id"], seed=kept["challenged"]["seed"], challenge="another")
    assert again["verification"]["first_challenge"] == "first phrase"
    proof = issuer.prove("prize", beacon_signature=kept["proof"]["receipt"]["reveal"]["beacon_signature"])
    expected = {"issuer": issuer.key, "topic": "prize", "witnesses": [kept["witness"]]}
    chain = json.loads(Path(os.environ["ENTROPY_BEACON_CHAIN"]).read_bytes())
    assert proof.verify(**expected, beacon_chain=chain).assurance == "fair"
    assert issuer.audit()["whole"]


if __name__ == "__main__":
    (folder := RELEASED / entropy_mcp.__version__).mkdir(exist_ok=True)
    (folder / "cases.json").write_text(json.dumps(case_hashes(), indent=0) + "\n")
    (folder / "names.txt").write_text("".join(f"{name}\n" for name in sorted(filter(_is_promised, public_names()))))
    _store_records(folder)
    _store_giveaway(folder / "giveaway")
    _store_series(folder / "series")
    _store_database(folder / "database")
