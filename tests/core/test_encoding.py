import json
import sys

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from entropy_core import encoding
from entropy_core.times import read_time
from entropy_mcp import EntropyError
from support.clients import random, refusal

SCALARS = st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text() | st.text('[]{},"\\')
FLOATS = st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(
    SCALARS | FLOATS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=12
)


@given(VALUES)
def test_canonical_form_is_rfc_8785_and_survives_a_round_trip(value):
    text = encoding.canonical(encoding.normalise(value))
    assert text == rfc8785.dumps(value)
    assert encoding.canonical(encoding.parse(text)) == text


LITERALS = (
    st.from_regex(r"-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,20})?([eE][-+]?[0-9]{1,3})?", fullmatch=True)
    | st.from_regex(r'"(a|0{16}|\\\\|\\u[dD][8cC]00|\\u00e9){0,4}"', fullmatch=True)
    | st.sampled_from(["NaN", "-Infinity", "-0", "-0.0", "9007199254740991", "9007199254740992", "9007199254740993"])
)


def outcome_of(read, given):
    try:
        return repr(read(given))  # which tells 1 from 1.0
    except EntropyError as error:
        return error.code


@given(st.lists(LITERALS, max_size=3))
def test_a_text_is_read_as_its_value_would_be(literals):
    text = f'{{"a": [{", ".join(literals)}]}}'
    assert outcome_of(encoding.parse, text.encode()) == outcome_of(encoding.normalise, json.loads(text))


def by_walking(value):
    children = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(children, list):
        return 1, 0
    below = [by_walking(child) for child in children] or [(1, 0)]
    return 1 + sum(values for values, _ in below), 1 + max(depth for _, depth in below)


@given(VALUES)
def test_measuring_the_text_agrees_with_walking_the_value(value):
    assert encoding.measure(json.dumps(value).encode()) == by_walking(value)


def test_a_string_that_spans_scanning_chunks_is_not_counted():
    assert encoding.measure(b'[["' + b"[," * 1_500_000 + b'"],[[0]]]') == (6, 3)


@pytest.mark.heavy
def test_the_limits_on_a_text_are_exact():
    assert len(encoding.parse(b"[" + b'"",' * 9_999_998 + b'""]')) == 9_999_999
    assert encoding.parse(b"0".ljust(256 << 20)) == 0
    assert refusal(encoding.parse, b"0".ljust((256 << 20) + 1)).code == "limit_exceeded"


@pytest.mark.parametrize(
    "item", [9007199254740993, -(10**30) - 1, 10**5000, float("nan"), "\ud800", {1: 2}, b"x", {3}], ids=range(8)
)
def test_a_program_cannot_pass_what_json_would_change(item):
    assert refusal(random, "shuffle", items=[item]).code == "invalid_json"


def test_a_long_id_is_never_rounded_in_silence():
    assert "string" in refusal(random, "choose", items=[9007199254740993]).message
    assert random("choose", items=["9007199254740993"])["items"] == ["9007199254740993"]


def test_a_list_that_holds_itself_is_refused():
    items = []
    items.append(items)
    assert refusal(random, "shuffle", items=items).code == "limit_exceeded"


def test_the_suite_refuses_outside_sockets():
    with pytest.raises(RuntimeError, match="may not contact"):
        sys.audit("socket.connect", None, ("192.0.2.1", 80))  # the event alone: no socket exists


def test_a_fraction_of_a_second_rounds_up_to_the_millisecond():

    fractions = "5", "25", "001", "0010", "001000001"
    assert [read_time(f"1970-01-01T01:00:00.{digits}+01:00", "time") for digits in fractions] == [500, 250, 1, 1, 2]


def test_rows_of_text_are_copied_and_checked_like_any_other_list():
    rows = [["a", "b"], []]
    copied = encoding.normalise(rows)
    assert copied == rows
    assert copied[0] is not rows[0]
    assert refusal(encoding.normalise, [["a"], ["\ud800"]]).code == "invalid_json"
    for _ in range(62):
        rows = [rows]
    assert encoding.normalise(rows) == rows
    assert refusal(encoding.normalise, [rows]).code == "limit_exceeded"
