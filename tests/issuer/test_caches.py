"""Damage to a cache never repeats a number."""

import random
import shutil
import sqlite3
import time
from pathlib import Path

import pytest

from entropy_mcp import Issuer
from entropy_mcp.issuer import StampClock
from entropy_mcp.issuer.stores.file import index
from support import quick_and_heavy
from support.forge import PICK


@pytest.fixture
def filled(log, monkeypatch):
    """A log whose index is up to date, so that every answer comes from the cache. Gives its first draw."""
    monkeypatch.setattr(index, "_UNSAVED_ENTRIES", 1)
    issuer = Issuer(log)
    first = issuer.draw(PICK, topic="t", request_id="first")
    for topic in "t", "u", "t":
        issuer.commit(PICK, topic=topic)
    return first


def flipped(data, place, bit):
    return data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def assert_right(log, first):
    issuer = Issuer(log)
    assert [row["revealed"] for row in issuer.recent()["commitments"]] == [False, False, False, True]
    assert Issuer(log).draw(PICK, topic="t", request_id="first").id == first.id
    commitment = Issuer(log).commit(PICK, topic="t").commitment
    assert (commitment.sequence, commitment.topic.attempt) == (5, 4)


@pytest.mark.parametrize("flips", quick_and_heavy(250, 3000))
def test_flipping_bits_throughout_the_index(log, filled, flips):
    files = {path: path.read_bytes() for path in log.parent.iterdir()}
    cache, source = Path(f"{log}.index"), random.Random(1)
    used = [place for place, byte in enumerate(files[cache]) if byte]  # most of the file is zeros
    for turn in range(flips):
        for path, data in files.items():
            path.write_bytes(data)
        place = source.choice(used) if turn % 5 else source.randrange(len(files[cache]))
        cache.write_bytes(flipped(files[cache], place, source.randrange(8)))
        assert_right(log, filled)


@pytest.mark.parametrize("change", ["DELETE FROM pages", "UPDATE pages SET data = substr(data, 1, length(data) / 2)"])
def test_pages_that_are_missing_or_out_of_date(log, filled, change):
    database = sqlite3.connect(f"{log}.index")
    with database:
        assert database.execute(f"{change} WHERE name != 'root'").rowcount > 3
    database.close()
    assert_right(log, filled)


def test_the_index_of_another_log(log, filled, tmp_path):
    Issuer(tmp_path / "other").draw(PICK, topic="t")
    shutil.copy(tmp_path / "other.index", f"{log}.index")
    assert_right(log, filled)


def test_flipping_every_bit_of_the_clocks_cache(tmp_path, ntp):
    cache = tmp_path / "clock"
    ntp.ahead = 7200
    right = StampClock("127.0.0.1", None, cache, wait_seconds=60).source()
    data = cache.read_bytes()
    for place in range(len(data)):
        cache.write_bytes(flipped(data, place, place % 8))
        clock = StampClock("127.0.0.1", None, cache, wait_seconds=60)
        source = clock.source()
        assert source.server == right.server
        assert clock.now(source) / 1000 == pytest.approx(time.time() + 7200, abs=5)
