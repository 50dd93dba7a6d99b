"""The Merkle trees of RFC 6962 (TKT-1): roots, paths to a leaf, and proofs that one tree is the start of another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256

# The root of a full subtree, by its level and its position there. Level 0 is the leaves' own hashes.
Nodes = Callable[[int, int], bytes]

EMPTY_ROOT = sha256().digest()


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def _split(size: int) -> int:
    """The greatest power of two below a size."""
    return 1 << (size - 1).bit_length() - 1


class Tree:
    """A whole tree in memory. A node with no right sibling is carried up to the next level as it is."""

    def __init__(self, leaf_hashes: Iterable[bytes]) -> None:
        level = list(leaf_hashes)
        self._levels = [b"".join(level)]
        while len(level) > 1:
            carried = level[-1:] if len(level) % 2 else []
            level = [*map(node_hash, level[0::2], level[1::2]), *carried]
            self._levels.append(b"".join(level))
        self.root = level[0] if level else EMPTY_ROOT

    def node(self, level: int, position: int) -> bytes:
        return self._levels[level][32 * position : 32 * position + 32]

    def path(self, position: int) -> list[bytes]:
        siblings = (self.node(level, position >> level ^ 1) for level in range(len(self._levels) - 1))
        return [sibling for sibling in siblings if sibling]


def root_by_path(leaf: bytes, position: int, size: int, path: Sequence[bytes]) -> bytes | None:
    """The root that a path leads to, or None if it is of the wrong length for that place in a tree of that size."""
    if size == 1:
        return None if path else leaf
    if not path:
        return None
    left = _split(size)
    if position < left:
        below = root_by_path(leaf, position, left, path[:-1])
        return node_hash(below, path[-1]) if below else None
    below = root_by_path(leaf, position - left, size - left, path[:-1])
    return node_hash(path[-1], below) if below else None


def completed_nodes(position: int, leaf: bytes, nodes: Nodes) -> Iterator[tuple[int, int, bytes]]:
    """The level, position and root of each full subtree that a new last leaf completes."""
    level, root = 0, leaf
    yield level, position, root
    while position % 2:
        root = node_hash(nodes(level, position - 1), root)
        level, position = level + 1, position // 2
        yield level, position, root


def root_of(nodes: Nodes, end: int, start: int = 0) -> bytes:
    """The root of the leaves from `start` up to `end`, from about log n of the full subtrees."""
    size = end - start
    if size.bit_count() == 1:
        return nodes(size.bit_length() - 1, start // size)
    middle = start + _split(size)
    return node_hash(root_of(nodes, middle, start), root_of(nodes, end, middle))


def consistency_proof(nodes: Nodes, old: int, end: int, start: int = 0) -> list[bytes]:
    """What shows that the tree of `old` leaves is the start of that of `end` leaves (RFC 6962 section 2.1.2)."""
    if old in (0, end):
        return [root_of(nodes, end, start)] if start else []
    middle = start + _split(end - start)
    if old <= middle:
        return [*consistency_proof(nodes, old, middle, start), root_of(nodes, end, middle)]
    return [*consistency_proof(nodes, old, end, middle), root_of(nodes, middle, start)]


def is_consistent(old: int, old_root: bytes, new: int, new_root: bytes, proof: Sequence[bytes]) -> bool:
    """Whether a consistency proof holds, for sizes with old <= new."""
    if old == 0:
        return not proof and (new > 0 or new_root == EMPTY_ROOT)

    def roots(start: int, end: int, hashes: Sequence[bytes]) -> tuple[bytes, bytes] | None:
        """The old and the new root of this part of the tree."""
        if old == end:
            if start == 0:
                return None if hashes else (old_root, old_root)
            return (hashes[0], hashes[0]) if len(hashes) == 1 else None
        if not hashes:
            return None
        middle, sibling = start + _split(end - start), hashes[-1]
        if old <= middle:
            left = roots(start, middle, hashes[:-1])
            return (left[0], node_hash(left[1], sibling)) if left else None
        right = roots(middle, end, hashes[:-1])
        return (node_hash(sibling, right[0]), node_hash(sibling, right[1])) if right else None

    return roots(0, new, proof) == (old_root, new_root)
