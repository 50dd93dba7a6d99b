"""The log under load, kills and failing disks. Every commitment that was returned must be there afterwards."""

import ctypes
import errno
import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from entropy_mcp import audit, commit, reveal
from support import quick_and_heavy
from support.clients import process, refusal
from support.forge import PICK

# It prints each commitment that it is given. `forks` makes a child for each line of input, and says when it has died.
WORKER = """
import json, os, sys
import entropy_mcp
from entropy_mcp.issuer.stores.file import ledger as log
from support.forge import PICK

def work(count):
    for _ in range(count):
        held = entropy_mcp.commit(PICK, topic="shared")
        record = held["commitment"]
        row = [record["commitment_id"], held["seed"], record["sequence"], record["topic"]["attempt"]]
        os.write(1, json.dumps(row).encode() + b"\\n")

log.MAX_RECORDS = int(sys.argv[2])
if sys.argv[1] != "forks":
    sys.exit(work(int(sys.argv[1])))
for _ in sys.stdin:
    if not (child := os.fork()):
        os.write(1, b"%d\\n" % os.getpid())
        work(10_000)
    os.waitpid(child, 0)
    os.write(1, b"null\\n")
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and modes")


def assert_nothing_lost(rows):
    assert len({row[2] for row in rows}) == len({row[3] for row in rows}) == len(rows)
    assert all(reveal(name, seed=seed)["verification"]["valid"] for name, seed, _, _ in rows)
    report = audit()
    assert report["whole"]
    assert not set(report["unrevealed"]) & {row[0] for row in rows}
    return report["commitments"]


@pytest.mark.parametrize("each", quick_and_heavy(40, 500))
def test_eight_processes_across_a_rotation(log, tmp_path, each):
    outputs = [tmp_path / f"worker-{number}" for number in range(8)]
    workers = []
    for output in outputs:
        with output.open("w") as file:
            workers.append(subprocess.Popen([sys.executable, "-c", WORKER, str(each), str(3 * each)], stdout=file))
    assert [worker.wait() for worker in workers] == [0] * 8
    rows = [json.loads(line) for output in outputs for line in output.read_text().splitlines()]
    assert len(list(log.parent.glob("*.archive-*"))) == 2
    assert assert_nothing_lost(rows) == len(rows) == 8 * each


@posix
@pytest.mark.parametrize("kills", quick_and_heavy(20, 100))
def test_kills_at_random_moments(kills):
    source, rows = random.Random(1), []
    command = [sys.executable, "-c", WORKER, "forks", "7"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as parent:
        for turn in range(kills):
            parent.stdin.write(b"\n")
            child = int(parent.stdout.readline())
            if turn % 2:  # half of the kills wait for the steady state, and half may land in recovery
                rows.append(json.loads(parent.stdout.readline()))
            time.sleep(source.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            rows += iter(lambda: json.loads(parent.stdout.readline()), None)
    assert assert_nothing_lost(rows) >= len(rows) >= kills // 2
    assert commit(PICK)["commitment"]["sequence"] > len(rows)


@posix
@pytest.mark.parametrize("room", ["none", "half a record"])
def test_a_write_that_the_disk_cuts_short(log, room):
    first = commit(PICK)
    before, limit = log.read_bytes(), 0 if room == "none" else log.stat().st_size + 300
    limited = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit},) * 2)\n"
    limited += "from entropy_mcp.cli.main import main; main()"
    output = process(sys.executable, "-B", "-c", limited, "draw", "bytes", "--json", code=2)
    assert json.loads(output).keys() == {"error"}
    assert json.loads(output)["error"]["code"] == "log_unavailable"
    assert log.read_bytes() == before
    words = "reveal", first["commitment"]["commitment_id"], "--seed", first["seed"]
    assert "Valid" in process(sys.executable, "-B", "-c", limited, *words)
    assert commit(PICK)["commitment"]["sequence"] == 2


@pytest.mark.parametrize("failing", range(2))
def test_a_full_disk_at_each_flush(log, monkeypatch, failing):
    commit(PICK)
    calls = iter(range(99))

    def fsync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert "No space left" in refusal(commit, PICK).message
    assert commit(PICK)["commitment"]["sequence"] == 2
    assert audit()["whole"]


def _obey_file_modes():
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE


@posix
def test_a_read_only_folder(log):
    def run(*words):
        return subprocess.run(
            ["entropy", *words, "--json"], capture_output=True, text=True, preexec_fn=_obey_file_modes
        )

    held = commit(PICK)
    for path in *log.parent.iterdir(), log.parent:
        path.chmod(0o500)
    assert json.loads(run("draw", "bytes").stdout)["error"]["code"] == "log_unavailable"
    assert len(json.loads(run("list").stdout)["commitments"]) == 1
    revealed = run("reveal", held["commitment"]["commitment_id"], "--seed", held["seed"])
    assert json.loads(revealed.stdout)["verification"]["valid"]
    assert "not noted in the log" in revealed.stderr
    for path in log.parent, *log.parent.iterdir():
        path.chmod(0o700)
    assert commit(PICK)["commitment"]["sequence"] == 2
