"""Every front end renders one view of a draw."""

import json
from pathlib import Path
from random import Random

import pytest

from entropy_core.draws.operations import OPERATIONS
from entropy_mcp import DrawSpec, Issuer, specs
from entropy_mcp.views import view_of
from entropy_mcp.views.text import asked_lines, result_lines
from support import requests
from support.clients import Stdio, cli


def test_every_operation_has_words_and_rows_and_no_rule_is_json():
    source, seen = Random(1), set()
    for _ in range(400):
        spec = DrawSpec.read(requests.valid_spec(source))
        if spec.cost.values < 500:
            view, outcome = view_of(spec), spec.draw(bytes(32))
            header, rows = view.table(outcome)
            assert list(result_lines(view, outcome))
            assert {len(row) for row in rows} == {len(header)}
            seen.add(spec.name)
    assert seen == OPERATIONS.keys()
    spec = specs.match(["Elena", "Frank", "Gus", "a, b"], forbid=[("Elena", "Frank")], apart=[["Gus", "a, b"]])
    assert list(asked_lines(view_of(spec), 50))[1:] == [
        'Gus and "a, b" do not give to one another.',
        "Elena does not give to Frank.",
    ]


def test_a_preview_starts_with_the_winner(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    with Stdio(ENTROPY_FOLDER=str(folder)) as server:
        params = {"items": list(range(30)), "alternates": 9}
        rows = server.call("random", operation="choose", params=params, save_to="a.csv")["first_rows"]
    assert [result for _, result in rows[1:3]] == ["winner 1", "alternate 1"]


def test_a_history_has_a_split_on_one_line():
    groups = (
        Issuer().draw(specs.split(["Ann", "Bob", "Cy"], {"seer": 1, "villager": 2}), topic="t").outcome["assignments"]
    )
    seer, *others = (name for _, name in sorted(zip(groups, ["Ann", "Bob", "Cy"], strict=True)))
    assert f"Attempt 1: seer: {seer}; villager: {', '.join(others)}\n" in cli("history", "t").stdout


@pytest.mark.parametrize("topic", [(), ("--topic", "t")])
def test_quiet_prints_only_the_result_and_loses_no_receipt(topic):
    winners = cli("draw", "choose", "ann", "bob", "cy", "-k", 2, "--quiet", *topic).stdout
    kept = (
        Issuer().history("t").attempts[0].to_dict() if topic else json.loads(next(Path().glob("receipt-*")).read_text())
    )
    assert winners.splitlines() == kept["reveal"]["outcome"]["items"]
