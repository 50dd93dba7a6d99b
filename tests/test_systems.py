"""What Windows and macOS need, as far as any system can show it, and both forms of a drand chain's info."""

import errno
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from entropy_core.documents.beacon import QUICKNET
from entropy_mcp.cli.main import main
from entropy_mcp.cli.terminal import for_windows
from entropy_mcp.common import durable
from entropy_mcp.common.settings import Settings
from entropy_mcp.lists.new_files import write_new
from entropy_mcp.main import main as server
from support.clients import cli, refusal, saved

QUICKNET_V2 = {
    "public_key": QUICKNET.json["public_key"],
    "period": 3,
    "genesis_time": 1692803367,
    "genesis_seed": "f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e",
    "chain_hash": "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
    "scheme": "bls-unchained-g1-rfc9380",
    "beacon_id": "quicknet",
}


@pytest.mark.parametrize("program", [main, server])
def test_click_is_told_not_to_expand_words(program, monkeypatch):
    monkeypatch.setattr(click.Command, "main", lambda _, **options: options)
    assert program() == {"windows_expand_args": False}


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("--seed", "--seed"),
        ("draws/receipt-1.json", "draws/receipt-1.json"),
        ("", '""'),
        ("R&D", '"R&D"'),
        ("red,green", '"red,green"'),
        ("-a.b", '"-a.b"'),
        (r"C:\my draws\Ann's", r'''"C:\my draws\Ann's"'''),
        ("Ann's $100", "'Ann''s $100'"),
    ],
)
def test_a_word_for_the_shells_of_windows(word, written):
    assert for_windows(word) == written


@pytest.mark.parametrize(("seconds", "refusals", "kept"), [(60, 3, b"new"), (0.02, 10_000, b"old"), (0, 1, b"old")])
def test_a_busy_file_is_waited_for_but_not_for_ever(monkeypatch, seconds, refusals, kept):
    old, new, replace, tries = Path("old"), Path("new"), os.replace, iter(range(100_000))
    old.write_bytes(b"old")
    new.write_bytes(b"new")

    def busy(*paths):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(durable, "_BUSY_SECONDS", seconds)
    if kept == b"new":
        durable.move(new, old)
    else:
        with pytest.raises(PermissionError):
            durable.move(new, old)
    assert old.read_bytes() == kept


@pytest.fixture
def mac(monkeypatch):
    """Notes the file of each full flush, and then fails with `error` if that is set."""
    drive = SimpleNamespace(flushed=[], error=None)

    def fcntl(descriptor, request):
        assert request == "full"
        drive.flushed.append(os.fstat(descriptor).st_ino)
        if drive.error:
            raise OSError(drive.error, os.strerror(drive.error))

    monkeypatch.setattr(durable, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    return drive


def test_a_mac_flushes_its_drive(mac):
    durable.write_durably(Path("log"), b"line", "ab")
    write_new(Path("receipt"), b"{}")
    durable.sync_folder(Path())
    names = ["log", "receipt", "."] if os.name == "posix" else ["log", "receipt"]
    assert mac.flushed == [os.stat(name).st_ino for name in names]


def test_a_drive_may_lack_the_full_flush_but_not_fail_it(mac):
    mac.error = errno.ENOTSUP
    durable.write_durably(Path("log"), b"kept", "ab")
    mac.error = errno.EIO
    with pytest.raises(OSError):
        durable.write_durably(Path("log"), b"lost", "ab")
    assert Path("log").read_bytes() == b"kept"


def test_the_setting_takes_the_v2_form_of_a_chain(monkeypatch):
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", saved("chain.json", QUICKNET_V2))
    assert Settings.from_env().beacon_chain() == QUICKNET


@pytest.mark.parametrize(
    "change",
    [{"period": 4}, {"beacon_id": "other"}, {"beacon_id": 1}, {"scheme": "x"}, {"hash": QUICKNET.hash}, {"x": 1}],
)
def test_the_v2_form_is_checked_as_strictly(monkeypatch, change):
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", saved("chain.json", QUICKNET_V2 | change))
    assert refusal(Settings.from_env().beacon_chain).code == "invalid_setting"


def test_verify_takes_the_v2_form_of_a_chain(relay, monkeypatch):
    cli("commit", "int", 1, 6, "--public", "--reveal-at", "+1h", "-o", "held.json")
    relay.ahead = 3700
    cli("reveal", "held.json", "-o", "receipt.json")
    monkeypatch.delenv("ENTROPY_BEACON_CHAIN")
    info = relay.info
    v2 = QUICKNET_V2 | {name: info[name] for name in ("public_key", "period", "genesis_time")}
    v2 |= {"genesis_seed": info["groupHash"], "chain_hash": info["hash"], "beacon_id": "loopback"}
    verdicts = [cli("verify", "receipt.json", "--beacon-chain", json.dumps(info)).stdout]
    verdicts.append(cli("verify", "receipt.json", "--beacon-chain", saved("v2.json", v2)).stdout)
    assert verdicts[0] == verdicts[1]
    assert "Valid" in verdicts[1]
