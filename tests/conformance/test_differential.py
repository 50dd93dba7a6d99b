"""The two implementations agree on every byte and verdict. DIFFERENTIAL_CASES sets the length of the long run."""

import os

import pytest

from support import quick_and_heavy
from support.differential import compare


@pytest.mark.parametrize("cases", quick_and_heavy(800, int(os.environ.get("DIFFERENTIAL_CASES", 4000))))
def test_python_and_typescript_agree(node, cases):
    seen = compare(node("reference/typescript/dist/adapter.mjs"), cases, seed=1)
    print(*sorted(seen.items()), sep="\n")
    answers = {"unreadable", "invalid_argument", "invalid", "consistent", "unpredictable", "fair"}
    assert answers <= {answer for op, answer in seen if op == "verify"}
    assert seen["random", "result"] > seen["random", "invalid_argument"] > 0
