"""Dice, against the exact laws of icepool and the rules of rpg-dice-roller."""

import json
from collections import Counter

import icepool
import pytest
from icepool import d
from scipy import stats

from support.clients import process, random, refusal

LAWS = {
    "4d6kh3": lambda: d(6).pool(4).highest(3).sum(),
    "2d20kl1+5": lambda: d(20).pool(2).lowest(1).sum() + 5,
    "4d6dl1": lambda: d(6).pool(4).highest(3).sum(),
    "4d6dh2": lambda: d(6).pool(4).lowest(2).sum(),
    "3d6!": lambda: 3 @ d(6).explode(depth=20),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "8d10>=7": lambda: 8 @ d(10).map(lambda face: int(face >= 7)),
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ icepool.Die([-1, 0, 1]),
    "2d4ro1!-d6": lambda: 2 @ d(4).reroll([1], depth=1).explode(depth=20) - d(6),
}


@pytest.mark.parametrize("notation", LAWS)
def test_totals_follow_the_exact_law(notation):
    law, rolls = LAWS[notation](), 12_000
    seen = Counter(random("dice", notation=notation, count=rolls)["totals"])
    assert seen.keys() <= set(law.outcomes())
    expected = {total: rolls * ways / law.denominator() for total, ways in law.items()}
    cells = [[total] for total in expected if expected[total] >= 5]
    cells[-1] += [total for total in expected if expected[total] < 5]
    observed, wanted = ([sum(counts[total] for total in cell) for cell in cells] for counts in (seen, expected))
    assert stats.chisquare(observed, wanted).pvalue > 0.001


def test_another_roller_gets_the_same_totals_from_the_same_faces(node):
    node("tests/node/node_modules")
    rolled = []
    for notation in (
        "4d6kh3",
        "2d20kl1+5",
        "4d6dl1",
        "5d6dh2",
        "1d6!",
        "1d6ro<3",
        "8d10>=7",
        "d%",
        "2d8-1d4+3",
        "4d6kh3>3",
    ):
        outcome = random("dice", notation=notation, count=200)
        rolled += [
            (notation, [die["face"] for die in dice], total)
            for dice, total in zip(outcome["rolls"], outcome["totals"], strict=True)
        ]
    theirs = json.loads(process(*node("tests/node/dice.mjs"), stdin=json.dumps([each[:2] for each in rolled])))
    assert theirs == [[total, 0] for _, _, total in rolled]


def test_more_rolls_extend_fewer():
    few, many = (random("dice", notation="3d6!kh2-d4ro1", count=count) for count in (5, 50))
    assert many["rolls"][:5] == few["rolls"]


@pytest.mark.parametrize(
    ("notation", "shown"),
    [
        ("4d6x3", "4 of the dice notation, '4d6[here]x3'"),
        ("2d", "'2d[here]'"),
        ("d6+2d6kh3", "'d6+2d6[here]kh3'"),
        ("8d10!>7", "8d10>=7!"),
    ],
)
def test_a_mistake_is_shown_at_its_position(notation, shown):
    assert shown in refusal(random, "dice", notation=notation).message
