"""The two implementations agree on every byte and verdict. DIFFERENTIAL_CASES sets the length of the long run."""

import json
import os
import random
import subprocess

import pytest

from entropy_mcp import Commitment, Issuer
from support import ROOT, quick_and_heavy
from support.differential import compare
from support.forge import utc
from support.requests import valid_spec


@pytest.mark.parametrize("cases", quick_and_heavy(800, int(os.environ.get("DIFFERENTIAL_CASES", 4000))))
def test_python_and_typescript_agree(node, cases):
    seen = compare(node("reference/typescript/dist/adapter.mjs"), cases, seed=1)
    print(*sorted(seen.items()), sep="\n")
    answers = {"unreadable", "invalid_argument", "invalid", "consistent", "unpredictable", "fair"}
    assert answers <= {answer for op, answer in seen if op == "verify"}
    assert seen["random", "result"] > seen["random", "invalid_argument"] > 0


def test_python_verifies_and_finishes_what_the_draw_page_issues(node):
    """The round is a real one of quicknet, so the draws are dated an hour before it."""
    real, source = json.loads((ROOT / "tests/support/quicknet.json").read_bytes()), random.Random(2)
    number, signature = 31089008, real["rounds"]["31089008"]["signature"]
    made_at = real["chain"]["genesis_time"] + 3 * (number - 1) - 3600
    requests = [
        {"draw_spec": valid_spec(source), "description": f"Caf\u00e9 {n}", "now": made_at * 1000, "round": number}
        for n in range(40)
    ]
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    command = node("reference/typescript/dist/issuer.mjs")
    replies = subprocess.run(command, input=lines.encode(), capture_output=True, check=True).stdout.splitlines()
    made = list(zip(requests, map(json.loads, replies), strict=True))
    assert sum("code" in reply for _, reply in made) >= 30
    for request, reply in made:
        if "code" in reply:
            commitment = Commitment.from_json(reply["code"])
            assert commitment.to_dict() == reply["commitment"]
            assert {name: reply["commitment"][name] for name in ("draw_spec", "description")}.items() <= request.items()
            receipt = Issuer.in_memory().reveal(commitment, beacon_signature=signature)
            assert receipt.verify(commitment_id=commitment.id, held_since=utc(made_at)).assurance == "fair"
