import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from entropy_mcp import Issuer
from entropy_mcp.issuer import MemorySigner, MemoryStore
from support import ROOT, missing, postgres
from support.servers import NtpServer, Relay

collect_ignore = [] if os.name == "nt" else ["test_windows.py"]  # elsewhere, .ci/wine runs it

GUARD = ROOT / "tests" / "guard"
runpy.run_path(str(GUARD / "sitecustomize.py"))
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    """Every test has its own log and working folder, the local clock, and no relay."""
    for name in list(os.environ):
        if name.startswith("ENTROPY_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    path = tmp_path.resolve() / "issuer" / "commitments.jsonl"
    monkeypatch.setenv("ENTROPY_COMMITMENT_LOG", str(path))
    monkeypatch.setenv("ENTROPY_NTP_SERVER", "off")
    monkeypatch.setenv("ENTROPY_BEACON_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(GUARD), str(GUARD.parent)]))
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    monkeypatch.chdir(tmp_path)
    return path


@pytest.fixture
def relay(tmp_path, monkeypatch):
    with Relay() as running:
        monkeypatch.setenv("ENTROPY_BEACON_URL", running.url)
        monkeypatch.setenv("ENTROPY_BEACON_CHAIN", str(running.save_info(tmp_path / "chain.json")))
        yield running


@pytest.fixture
def ntp(monkeypatch):
    with NtpServer() as running:
        monkeypatch.setenv("ENTROPY_NTP_SERVER", "127.0.0.1")
        monkeypatch.setenv("TEST_NTP_PORT", str(running.port))
        yield running


@pytest.fixture
def node():
    """node(path, version) is the command for a script that `make test` installs or builds where it finds Node."""

    def command(path, version=20):
        program = shutil.which("node")
        found = program and int(subprocess.check_output([program, "-v"], text=True)[1:].split(".")[0]) >= version
        if not (found and (ROOT / path).exists()):
            missing(f"Node {version} and {path}")
        return [program, str(ROOT / path)]

    return command


@pytest.fixture(scope="session")
def cluster():
    if not postgres.programs():
        missing("PostgreSQL")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture
def database(cluster, tmp_path, monkeypatch):
    """The name of an empty database, which the settings point to."""
    name = cluster.create()
    monkeypatch.setenv("ENTROPY_DATABASE_URL", cluster.url(name))
    monkeypatch.setenv("ENTROPY_KEY_FILE", str(tmp_path / "keys" / "issuer.key"))
    yield name
    cluster.drop(name)


@pytest.fixture(params=["file", "memory", "postgres"])
def another(request):
    """Each call gives another issuer on one and the same store. A test that uses this runs on each kind of store."""
    if request.param == "memory":
        store, signer = MemoryStore(), MemorySigner()
        return lambda **parts: Issuer(store, signer=signer, **parts)
    if request.param == "postgres":
        request.getfixturevalue("database")
    return Issuer


@pytest.fixture
def uv(tmp_path_factory, monkeypatch):
    """uv fetches the dependencies from the package registry, and keeps nothing outside the test's folders."""
    if not (shutil.which("uvx") and shutil.which("python3.14")):
        missing("uv and Python 3.14")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "uv-cache"))
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path_factory.mktemp("uv-tools")))
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
