"""An operator who does everything in any order, and whose commands die at any write.

No number may repeat under one key. A commitment that was returned stays in a store, unless the operator has restored
an older dump over it.
"""

import os
import pickle
import shutil
import tempfile
from itertools import combinations, count
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from entropy_mcp import EntropyError, Issuer, specs
from entropy_mcp.issuer import KeyFile
from support.forge import PICK

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="each command is a forked process")

CRASHES = st.sampled_from([None] * 12 + list(range(12)))
ANY = st.integers(0, 11)


def die_at(step):
    """End this process, with no cleaning up, just before or just after one of its writes."""
    steps = count()

    def dying(write):
        def wrapped(*arguments):
            if next(steps) == step:
                os._exit(0)
            write(*arguments)
            if next(steps) == step:
                os._exit(0)

        return wrapped

    os.fsync, os.replace, psycopg.Connection.commit = map(dying, (os.fsync, os.replace, psycopg.Connection.commit))


def in_a_process(command, crash=None):
    """What the command gave, or None if it was refused or died. Any other exception fails the test."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            die_at(crash)
            try:
                given = command()
            except EntropyError:
                given = None
            except Exception as error:
                given = AssertionError(repr(error))
            os.write(writer, pickle.dumps(given))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        data = pipe.read()
    os.waitpid(child, 0)
    given = pickle.loads(data) if data else None
    if isinstance(given, AssertionError):
        raise given
    return given


def pick(items, number):
    return items[number % len(items)]


class Operator(RuleBasedStateMachine):
    def __init__(self, cluster):
        super().__init__()
        self.cluster, self.folder = cluster, Path(tempfile.mkdtemp(dir="."))
        self.log, self.keys = self.folder / "log" / "commitments.jsonl", [self.folder / "0.key"]
        self.databases, self.backups = [cluster.create(), cluster.create()], []
        self.returned, self.overwritten = (
            [],
            set(),
        )  # each commitment with its database, and the ids that a restore lost
        self.draw_from_the_log("a", None)

    def teardown(self):
        for name in self.databases:
            self.cluster.drop(name)

    def replica(self, name, key):
        return Issuer(self.cluster.url(name), signer=KeyFile(key))

    def draw(self, issuer, name, topic, crash):
        """The topic `d` is a deck."""
        spec = specs.deal(100) if topic == "d" else PICK
        if made := in_a_process(lambda: issuer().draw(spec, topic=topic).commitment.to_dict(), crash):
            self.returned.append((made, name))
        return made

    @rule(topic=st.sampled_from("abdd"), crash=CRASHES)
    def draw_from_the_log(self, topic, crash):
        self.draw(lambda: Issuer(self.log), None, topic, crash)

    @rule(database=ANY, key=ANY, topics=st.text("abd", min_size=1, max_size=2), crash=CRASHES)
    def draw_from_a_database(self, database, key, topics, crash):
        name = self.databases[database > 8]
        for topic in topics:
            self.draw(lambda: self.replica(name, pick(self.keys, key)), name, topic, crash)

    @rule(database=ANY, key=ANY, crash=st.one_of(CRASHES, st.integers(12, 22)))
    def import_the_log(self, database, key, crash):
        name = self.databases[database > 8]
        in_a_process(
            lambda: self.replica(name, pick(self.keys, key)).backend.administration().import_log(self.log), crash
        )

    @rule(crash=CRASHES)
    def retire(self, crash):
        in_a_process(lambda: Issuer(self.log).backend.administration().retire(), crash)

    @precondition(lambda self: self.keys[0].exists())
    @rule(key=ANY)
    def add_a_replica(self, key):
        self.keys.append(Path(shutil.copy(pick(self.keys, key), self.folder / f"{len(self.keys)}.key")))

    @precondition(lambda self: self.keys[0].exists())
    @rule()
    def back_up(self):
        self.backups.append((self.cluster.dump(self.databases[0]), self.keys[0].read_bytes()))

    @precondition(lambda self: self.backups)
    @rule(backup=ANY, database=ANY)
    def restore_a_dump_and_its_key(self, backup, database):
        name, (dump, key) = self.databases[database > 8], pick(self.backups, backup)
        before = self.ids_in(name)
        self.cluster.restore(name, dump)
        self.overwritten |= before - self.ids_in(name)
        self.keys.append(self.folder / f"{len(self.keys)}.key")
        self.keys[-1].write_bytes(key)
        self.draw(lambda: self.replica(name, self.keys[-1]), name, "a", None)

    @rule(key=ANY, crash=CRASHES)
    def resume_with_the_last_id(self, key, crash):
        name, path = self.databases[0], pick(self.keys, key)
        issuer = in_a_process(lambda: KeyFile(path).read().key.public if path.exists() else None)
        if own := [made["commitment_id"] for made, _ in self.returned if made["issuer"] == issuer]:
            in_a_process(lambda: self.replica(name, path).backend.administration().resume(own[-1]), crash)
            self.draw(lambda: self.replica(name, path), name, "a", None)

    def ids_in(self, name):
        if self.cluster.sql("SELECT to_regclass('entropy_commitments')", name) == [(None,)]:
            return set()
        return {own for (own,) in self.cluster.sql("SELECT id FROM entropy_commitments", name)}

    @invariant()
    def no_number_repeats_under_one_key(self):
        for number in (lambda made: made["sequence"]), (lambda made: tuple(made["topic"].values())):
            numbers = [(made["issuer"], number(made)) for made, _ in self.returned]
            assert len(set(numbers)) == len(numbers)

    @invariant()
    def no_deal_is_skipped_or_repeated(self):
        """Each deal starts with as many cards out as there were deals before it, and among them all that those had."""
        deals = [made for made, _ in self.returned if made["topic"]["name"] == "d"]
        for made in deals:
            out = made["draw_spec"]["params"]["state"]["out"]
            assert len(set(out)) == len(out) == made["topic"]["attempt"] - 1
        for first, second in combinations(deals, 2):
            outs = sorted((made["draw_spec"]["params"]["state"]["out"] for made in (first, second)), key=len)
            assert first["issuer"] != second["issuer"] or outs[1][: len(outs[0])] == outs[0]

    @invariant()
    def nothing_that_was_returned_is_lost(self):
        stored = {name: self.ids_in(name) | self.overwritten for name in self.databases}
        files = b"".join(path.read_bytes() for path in self.folder.rglob("commitments.jsonl"))
        for made, name in self.returned:
            assert made["commitment_id"] in stored[name] if name else made["commitment_id"].encode() in files


@pytest.mark.parametrize("runs", [2, pytest.param(40, marks=pytest.mark.heavy)])
def test_no_slip_repeats_a_number_or_loses_a_commitment(cluster, runs):
    run_state_machine_as_test(lambda: Operator(cluster), settings=settings(max_examples=runs, stateful_step_count=25))


@pytest.mark.heavy
def test_an_import_that_dies_at_any_write_is_finished_by_running_it_again(cluster):
    for crash in range(24):
        operator = Operator(cluster)
        operator.import_the_log(0, 0, crash)
        if operator.keys[0].exists():
            operator.draw_from_a_database(0, 0, "a", None)
        operator.draw_from_the_log("a", None)
        operator.import_the_log(0, 0, None)
        before = len(operator.returned)
        operator.draw_from_a_database(0, 0, "a", None)
        assert len(operator.returned) == before + 1, crash
        operator.no_number_repeats_under_one_key()
        operator.nothing_that_was_returned_is_lost()
        operator.teardown()
