import os
import time
from pathlib import Path

import pytest
from stamp_mcp.server import verify as stamp_verify

from entropy_mcp import Issuer, commit, draw, reveal
from entropy_mcp.issuer import StampClock
from support.clients import level, process
from support.forge import PICK, utc
from support.servers import free_port, listening


def patient(log, **options):
    """An issuer that waits for the test's NTP server, however busy the machine is."""
    clock = StampClock(
        "127.0.0.1", os.environ.get("ENTROPY_STAMP_URL"), Path(f"{log}.clock"), wait_seconds=60, **options
    )
    issuer = Issuer(log, clock=clock)
    return lambda spec: issuer.draw(spec).to_dict()


def source(result):
    return result["commitment"]["attestation"]["time_source"]


def test_ntp_is_asked_once_and_its_offset_used(ntp, log):
    draw = patient(log)
    ntp.ahead = 7200
    result = draw(PICK)
    assert '"time_source": "ntp"' in process("entropy", "draw", "bytes", "--json")
    assert (source(result), ntp.queries) == ("ntp", 1)
    assert utc(time.time() + 7000) < result["commitment"]["committed_at"] < utc(time.time() + 7300)
    assert all(stamp_verify(result[name]["attestation"])["valid"] for name in ("commitment", "reveal"))


def test_a_silent_server_is_waited_for_only_once(ntp, log):
    ntp.silent = 99
    assert source(draw(PICK)) == "local"
    ntp.silent, ntp.ahead = 0, 7200  # an issuer that waited would now get this time
    assert source(patient(log)(PICK)) == "local"
    assert StampClock("127.0.0.1", None, Path(f"{log}.clock"), wait_seconds=60).source() is None
    assert ntp.queries == 1


@pytest.mark.parametrize("stratum", [0, 16])
def test_a_refusal_is_not_a_time(ntp, stratum):
    ntp.stratum, ntp.ahead = stratum, -10_000
    assert source(draw(PICK)) == "local"


def test_a_clock_that_steps_back_keeps_a_receipt_valid(monkeypatch):
    held, real = commit(PICK), time.time
    monkeypatch.setattr(time, "time", lambda: real() - 3600)
    assert level(reveal(held["commitment"], seed=held["seed"])) == "consistent"


def test_a_step_of_the_clock_voids_the_offset(ntp, monkeypatch, log):
    draw = patient(log)
    draw(PICK)
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + 30)
    draw(PICK)
    assert ntp.queries == 2


def test_the_remote_stamp_serves_when_the_local_one_cannot(ntp, monkeypatch, tmp_path, log):
    port = free_port()
    env = os.environ | {"STAMP_PORT": str(port), "STAMP_DRIFT_LOG": str(tmp_path / "drift")}
    ntp.ahead, ntp.silent = 7200, 1
    with listening(["stamp-mcp-http"], port, tmp_path / "stamp.log", env=env) as stamp:
        monkeypatch.setenv("ENTROPY_STAMP_URL", stamp.url)
        attestation = patient(log)(PICK)["commitment"]["attestation"]
        assert attestation["clock_offset_ms"] == pytest.approx(7_200_000, rel=0.01)
        assert (attestation["time_server"], stamp_verify(attestation)["valid"]) == ("127.0.0.1", True)
        monkeypatch.setenv("ENTROPY_NTP_SERVER", "off")
        assert source(draw(PICK)) == "local"
    assert len((tmp_path / "drift").read_text().splitlines()) == 1
