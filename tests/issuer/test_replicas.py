"""Three replicas and 50 clients, while replicas are killed, PostgreSQL crashes and commits are cut."""

import json
import os
import random
import shutil
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest

from entropy_mcp import Issuer, verify_chain
from support.clients import http_server, post, result, tool_call
from support.forge import PICK
from support.postgres import Cutter
from support.servers import HTTP, free_port

pytestmark = pytest.mark.heavy


class Replicas(ExitStack):
    """Each has its own port and its own copy of the key file, and keeps both when it restarts."""

    def __init__(self, number, url):
        super().__init__()
        self._url, self._ports, self._running = url, [free_port() for _ in range(number)], {}
        self.addresses = [SimpleNamespace(url=f"http://127.0.0.1:{port}") for port in self._ports]
        for port in self._ports:
            shutil.copy(os.environ["ENTROPY_KEY_FILE"], f"{port}.key")
        for which in range(number):
            self.restart(which)

    def restart(self, which):
        port = self._ports[which]
        if port in self._running:
            self._running[port].kill()
            self._running[port].wait()
        server = http_server(port, ENTROPY_DATABASE_URL=self._url, ENTROPY_KEY_FILE=f"{port}.key")
        self._running[port] = self.enter_context(server)


def draw_call(request_id, topic):
    return tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "topic": topic, "request_id": request_id})


def keep_drawing(client, addresses, finished):
    """Gives each request's receipt, and the id of every commitment that any reply showed for it."""
    source, answers = random.Random(client), {}
    while not finished.is_set():
        request_id, shown, reply = f"{client}/{len(answers)}", set(), {}
        deadline = time.monotonic() + 300
        while "reveal" not in reply:
            assert time.monotonic() < deadline, reply
            time.sleep(source.random() / 2)
            with suppress(httpx.TransportError):
                reply = result(post(source.choice(addresses), draw_call(request_id, f"team/{client % 5}")))
                assert "reveal" in reply or reply["error"]["code"] == "log_unavailable", reply
                shown |= {reply["commitment"]["commitment_id"]} if "commitment" in reply else set()
        answers[request_id] = reply, shown
    return answers


def test_nothing_is_lost_or_repeated(database, cluster):
    key, source, finished = Issuer().key, random.Random(1), threading.Event()
    with Cutter(cluster.port) as proxy, Replicas(3, cluster.url(database, proxy.port)) as replicas:
        proxy.decide = lambda: source.choices([None, "before", "after"], [18, 1, 1])[0]
        with ThreadPoolExecutor(50) as pool:
            clients = [pool.submit(keep_drawing, client, replicas.addresses, finished) for client in range(50)]
            try:
                for turn in range(4):
                    time.sleep(1)
                    replicas.restart(turn % 3)
                    if turn % 2:
                        cluster.crash()
                        cluster.start()
            finally:
                finished.set()
        answers = {name: answer for client in clients for name, answer in client.result().items()}
    assert set(proxy.cuts) == {"before", "after"}
    stored = [entry for entry in map(json.loads, Issuer().export()) if "sequence" in entry]
    assert all(shown == {receipt["commitment"]["commitment_id"]} for receipt, shown in answers.values())
    assert sorted(name for _, (name,) in answers.values()) == sorted(entry["commitment_id"] for entry in stored)
    assert [entry["sequence"] for entry in stored] == list(range(1, len(answers) + 1))
    attempts = Counter((entry["topic"]["name"], entry["topic"]["attempt"]) for entry in stored)
    assert set(attempts.values()) == {1}
    assert all(verify_chain(receipt, expect={"issuer": key})["valid"] for receipt, _ in answers.values())
    assert Issuer().audit({"issuer": key})["whole"]


def test_replicas_stay_stopped_on_an_older_backup_when_they_restart(database, cluster):
    Issuer().draw(PICK)
    backup = cluster.create(copy_of=database)
    with Replicas(2, cluster.url(database)) as replicas:
        assert "reveal" in result(post(replicas.addresses[0], draw_call("first", "t")))
        cluster.roll_back(database, backup)
        for which, address in enumerate(replicas.addresses):
            replicas.restart(which)
            assert HTTP.get(f"{address.url}/ready").json() == {"status": "not ready", "error": "log_damaged"}
            assert result(post(address, draw_call("second", "t")))["error"]["code"] == "log_damaged"
    assert len(Issuer().recent()["commitments"]) == 1
