"""Seeds and the stream."""

import hashlib
import re
import struct
from collections.abc import Callable, Iterator
from itertools import chain, count, islice

from ..encoding import sha256, tag, tagged_hash
from ..stopping import check_for_stop

BLOCK_BYTES = 1024
WORD_RANGE = 1 << 64
UNIT = 1 / (1 << 53)

Tick = Callable[[int], None]

_BLOCKS_A_TICK = 512
_WORDS_OF_BLOCK = struct.Struct(f">{BLOCK_BYTES // 8}Q").unpack


def seed_bytes(seed: str | int) -> bytes:
    """The 32 bytes that a seed's text stands for (STR-1)."""
    text = str(seed)
    return bytes.fromhex(text) if re.fullmatch("[0-9a-fA-F]{64}", text) else sha256(text.encode())


def _blocks(seed: bytes, tick: Tick | None) -> Iterator[bytes]:
    """The stream, a block at a time (STR-2)."""
    prefix = tag("stream") + seed
    for counter in count():
        check_for_stop()
        if tick and counter and counter % _BLOCKS_A_TICK == 0:
            tick(counter * BLOCK_BYTES // 8)
        yield hashlib.shake_256(prefix + counter.to_bytes(8)).digest(BLOCK_BYTES)


def words_below(n: int) -> int:
    """How many words one try of below(n) reads (STR-3)."""
    return max(1, ((n - 1).bit_length() + 63) // 64)


class Stream:
    """The words of one seed. The iterators read lazily, so they can share it.

    In a long draw, `tick` hears now and then how many words have been read.
    """

    def __init__(self, seed: bytes, tick: Tick | None = None) -> None:
        self._seed, self._tick = seed, tick
        self._blocks = _blocks(seed, tick)
        self.words: Iterator[int] = chain.from_iterable(map(_WORDS_OF_BLOCK, self._blocks))

    def for_repetition(self, part: int, repetition: int) -> "Stream":
        """The stream of one repetition of one part of a batch (BAT-2)."""
        check_for_stop()
        if self._tick and repetition % _BLOCKS_A_TICK == _BLOCKS_A_TICK - 1:
            self._tick(repetition)
        return Stream(tagged_hash("batch", self._seed + part.to_bytes(4) + repetition.to_bytes(4)), self._tick)

    def first_bytes(self, length: int) -> bytes:
        """The start of a stream from which nothing has been read."""
        return b"".join(islice(self._blocks, length // BLOCK_BYTES + 1))[:length]

    def integers(self, n: int) -> Iterator[int]:
        """below(n), again and again (STR-3)."""
        k = words_below(n)
        limit = (1 << 64 * k) // n * n
        joined = self.words if k == 1 else iter(lambda: self._join(k), None)
        return (x % n for x in joined if x < limit)

    def _join(self, k: int) -> int:
        return int.from_bytes(struct.pack(f">{k}Q", *islice(self.words, k)))

    def below(self, n: int) -> int:
        """One integer, uniform from 0 to n - 1 (STR-3). One word is nearly always enough, and is quick to try."""
        if n <= WORD_RANGE:
            word = next(self.words)
            if word < WORD_RANGE - WORD_RANGE % n:
                return word % n
        return next(self.integers(n))

    def unit(self) -> float:
        """A float strictly between 0 and 1 (STR-4)."""
        return (next(self.words) >> 11 | 1) * UNIT

    def permutation(self, n: int, length: int) -> list[int]:
        """The first `length` places of a shuffle of n (DRW-6)."""
        order = list(range(n))
        for i in range(length):
            j = i + self.below(n - i)
            order[i], order[j] = order[j], order[i]
        return order[:length]
