"""The benchmarks of an issuer that teams share: over HTTP, and on a PostgreSQL server that flushes to disk."""

import http.client
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

from entropy_mcp import Issuer
from entropy_mcp.issuer.signer import KeyFile
from support import ROOT, forge
from support.clients import bearer, cli, http_server, tool_call
from support.postgres import Cluster

from .timing import medians, row

DRAW = tool_call("commitment", {"operation": "draw", "draw_spec": forge.SHUFFLE})
RELEASE_1_1 = "90c4acd"
_ENTRY_POINT = "from entropy_mcp.server.main import main; main()"
HEADERS = {"Content-Type": "application/json", "Accept": "application/json"}

# Copies of the first commitment under new keys. They make the tables large, and only their attempts are read.
FILL = """
    INSERT INTO entropy_commitments (sequence, id, topic, attempt, committed_at, summary, record)
    SELECT n, encode(sha256(n::text::bytea), 'hex'), 'team/' || n % 50, n / 50 + 1, committed_at, summary,
        convert_to(regexp_replace(convert_from(record, 'UTF8'), '"attempt": ?1', '"attempt":' || n / 50 + 1), 'UTF8')
    FROM generate_series(2, {size}) AS n, entropy_commitments WHERE sequence = 1;
    UPDATE entropy_chain SET sequence = {size}, last_id = encode(sha256('{size}'), 'hex');
    ANALYZE;
"""


def _client(server, message, calls, token=None, may_be_refused=False):
    """The seconds that each answered call took, on one connection."""
    connection, taken = http.client.HTTPConnection(server.url.removeprefix("http://")), []
    for _ in range(calls):
        start = time.perf_counter()
        connection.request("POST", "/mcp", json.dumps(message), HEADERS | bearer(token))
        result = json.load(connection.getresponse())["result"]
        if result.get("isError"):
            assert may_be_refused, result
            assert "too many calls waiting" in result["structuredContent"]["error"]["message"], result
        else:
            taken.append(time.perf_counter() - start)
    connection.close()
    return taken


def _load(servers, message, clients, calls):
    with ThreadPoolExecutor(clients) as pool:
        runs = pool.map(lambda n: _client(servers[n % len(servers)], message, calls // clients), range(clients))
        return [seconds for run in runs for seconds in run]


def _release_1_1():
    """The settings that make `entropy-mcp` run that release, from this repository's history."""
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE_1_1, "reference", "schemas"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall("1.1.0", filter="data")
    (script := Path("1.1.0/entropy-mcp")).write_text(f"#!{sys.executable}\n{_ENTRY_POINT}\n")
    script.chmod(0o755)
    folder = Path("1.1.0").resolve()
    return {"PYTHONPATH": str(folder / "reference"), "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def over_http():
    """The two versions take turns, each with a database of its own."""
    with Cluster(durable=True) as cluster, ExitStack() as stack:
        servers = {}
        for name, env in ("now", {}), ("1.1.0", _release_1_1()):
            own = env | {"ENTROPY_DATABASE_URL": cluster.url(cluster.create()), "ENTROPY_KEY_FILE": f"{name}.key"}
            servers[name] = [stack.enter_context(http_server(**own)) for _ in range(2)]
        for number in 1, 2:
            ours, theirs = medians(5, *(partial(_load, each[:number], DRAW, 50, 500) for each in servers.values()))
            print(f"Replicas: {number}, with 50 clients: {500 / ours:.0f} draws a second. 1.1.0: {500 / theirs:.0f}")


def noisy_neighbour():
    """One team keeps 200 heavy `random` calls going, while another draws."""
    heavy = tool_call("random", {"operation": "sample", "params": {"distribution": "gamma", "params": {"shape": 0.5}}})
    heavy["params"]["arguments"]["params"]["n"] = 1500
    env = {"ENTROPY_CALLERS": str(Path("callers.json").resolve())}
    with patch.dict(os.environ, env):
        loud, quiet = (cli("callers", "add", name, "--all-topics").stdout.strip() for name in ("loud", "quiet"))
    with http_server(**env) as server, ThreadPoolExecutor(200) as pool:
        alone = _client(server, DRAW, 21, quiet)[1:]
        load = [pool.submit(_client, server, heavy, 3, loud, may_be_refused=True) for _ in range(200)]
        beside = []
        while not all(each.done() for each in load):
            beside += _client(server, DRAW, 1, quiet)
        answered = [seconds for each in load for seconds in each.result()]
    print(
        f"A draw takes {statistics.median(alone):.2f} s alone. Of 600 heavy calls, {len(answered)} were answered, "
        f"in up to {max(answered):.0f} s, and the rest refused. Beside them, {len(beside)} draws took "
        f"{statistics.median(beside):.2f} s, and {max(beside):.2f} s at worst. Target: 1 s"
    )


def large_database():
    def filled(size):
        issuer = Issuer(cluster.url(name := cluster.create()), signer=KeyFile(f"{size}.key"))
        first = issuer.commit(forge.PICK, topic="first")
        cluster.sql(FILL.format(size=size), name)
        cluster.sql("CHECKPOINT")
        return issuer, first

    with Cluster(durable=True) as cluster:
        both = filled(1_000_000), filled(100)
        for work, function in [
            ("commit under a topic", lambda issuer, _: issuer.commit(forge.PICK, topic="team/7")),
            ("reveal by id", lambda issuer, first: issuer.reveal(first.id, seed=first.seed)),
            ("`list` by a topic prefix", lambda issuer, _: issuer.recent(topic_prefix="team/")),
        ]:
            ours, theirs = medians(101, *(lambda each=each, function=function: function(*each) for each in both))
            row(f"{work}, 1,000,000 in PostgreSQL", ours, "100 stored", theirs, 1.25)
