"""The next deal of a series, which the issuer completes from the last one while it holds the lock (SER-1 to SER-3)."""

import re
from collections import Counter
from dataclasses import replace
from math import gcd
from typing import Any

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.history import MAX_ATTEMPTS
from entropy_core.draws.operations import Deal
from entropy_core.draws.operations.deal import less
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, equal, identity, without
from entropy_core.english import plural, quote
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.verify.series import deal_in, may_follow, same_list

from ..common.answer import Answer
from ..common.caller import Caller, ignore
from ..intent.addresses import has_address
from ..intent.reading import NextDeal
from .orders import Order
from .services import Services

_MOST_NAMES = 5
_SAME_DESCRIPTION = "The last deal had this same description. This is a new deal, and the history will show both."


def is_trial(order: Order, last: Commitment | None) -> bool:
    if not isinstance(order.wanted, NextDeal):
        return False
    earlier = deal_in(last) if last else None
    return (earlier.mode if earlier else order.wanted.params.get("mode")) == "trial"


def as_stored(order: Order, stored: Commitment) -> Order:
    """An order that may repeat a stored one. If it is a deal, it takes what it left out from that."""
    if not isinstance(order.wanted, NextDeal):
        return order
    try:
        return replace(order, wanted=_merged(order.wanted.params, stored))
    except EntropyError:
        raise EntropyError("conflict", "This deal is not the one that the same request made before.") from None


def _merged(given: Object, earlier: Commitment | None) -> DrawSpec:
    inherited = without(earlier.spec.to_dict().get("params", {}), "k") if earlier else {}
    if given.keys() & {"items", "n"}:
        inherited = without(inherited, "items", "n")
    return DrawSpec.accept({"operation": "deal", "params": inherited | given})


def require_no_series(order: Order, last: Commitment | None) -> None:
    """For any order but the next deal of a series."""
    problem = "This topic is a series of deals, and takes nothing else. Use another topic."
    require(last is None or last.operation_name != "deal", "topic", problem)
    require(not (order.topic and order.spec.name == "deal"), "topic", "A deal under a topic must be a plain draw.")


def completed(
    order: Order, last: Commitment | None, services: Services, caller: Caller, has_link: bool
) -> Answer[Order]:
    """The order with its whole spec, reviewed. `last` is the topic's latest commitment."""
    assert isinstance(order.wanted, NextDeal)
    given = order.wanted.params
    if is_trial(order, last):
        _require_one_participant(order, given)
    if last is None:
        _require_start(order, given, services)
    state = _state_after(last, services) if last else {"out": [], "last": []}
    problem = "That is not the state of this topic's series. Leave it out, and the issuer supplies it."
    require(equal(given.get("state", state), state), "params.state", problem)
    order = replace(order, wanted=_merged(given | {"state": state}, last))
    deal, earlier = order.spec.operation, deal_in(last) if last else None
    assert isinstance(deal, Deal)

    caller = replace(caller, on_cost=ignore)  # it may wait, and this holds the lock
    if earlier is None:
        _require_lowest_ratio(deal)
        starts = f"This starts a new series, under the topic {order.topic}."
        return Answer(order, (starts, *order.review(caller, has_link)))
    problem = "A series keeps its mode and its copies, and a trial its arms. For others, start a new topic."
    require(may_follow(earlier, deal), "draw_spec", problem)
    if same_list(earlier, deal):  # which was reviewed when it was first given
        order.allow(caller, has_link)
        order.require_consent(has_address(order.description))
        is_redone = order.description and last and order.description == last.description
        return Answer(order, (_SAME_DESCRIPTION,) if is_redone else ())
    change = _change(earlier, deal)
    advice = "If that is meant, give change_list (--change-list). Otherwise leave the list out."
    require(order.change_list, "change_list", f"{change} {advice}")
    return Answer(order, (f"{change} The topic's history will show it.", *order.review(caller, has_link)))


def _require_one_participant(order: Order, given: Object) -> None:
    """A code that differed from an earlier one only in ways that nobody sees would get a second arm."""
    problem = "Each deal of a trial needs the participant's code as its description, such as P017"
    is_plain = re.fullmatch(r"[A-Za-z0-9 ._/-]*[A-Za-z0-9] *", order.description)
    require(is_plain, "description", f"{problem}, in the letters A to Z, digits and . _ / -.")
    require(given.get("k", 1) == 1, "params.k", "A participant gets one arm, so a trial's k is 1.")


def _require_start(order: Order, given: Object, services: Services) -> None:
    for store, _ in services.store.retired():
        with store.opened() as ledger:
            earlier = ledger.last_under(str(order.topic))
        if earlier and earlier.operation_name == "deal":
            problem = "This topic's series was dealt under a key that is now set aside, and cannot go on."
            raise invalid("topic", f"{problem} Its history shows what is left. Deal that under a new topic.")
    if not given.keys() & {"items", "n"}:
        problem = f"This issuer has no series under the topic {order.topic}."
        advice = "Check the spelling, and that this is the right issuer. To start a series, give its list."
        raise EntropyError("not_found", f"{problem} {advice}", "topic")


def _state_after(last: Commitment, services: Services) -> Object:
    seed = services.guard.derived_seed(last, "draw")
    problem = "This topic has other draws, and a series holds only deals. Use a new topic."
    require(last.operation_name == "deal" and seed, "topic", problem)
    assert seed and last.topic
    if last.topic.attempt >= MAX_ATTEMPTS:
        problem = f"A series has at most {MAX_ATTEMPTS:,} deals, which is what a history can hold."
        raise EntropyError("limit_exceeded", f"{problem} Go on under a new topic.", "topic")
    state: Object = last.spec.draw(seed)["state"]
    return state


def _require_lowest_ratio(deal: Deal) -> None:
    """Arms listed twice over come back only in double sets, which is another design than `copies` says."""
    common = gcd(*Counter(map(identity, deal.items)).values())
    problem = "List a trial's arms in their lowest ratio, such as drug, drug, placebo. For more sets, raise copies."
    require(deal.mode != "trial" or common == 1, "params.items", problem)


def _change(earlier: Deal, later: Deal) -> str:
    changes = {"joined": less(later.items, earlier.items), "left": less(earlier.items, later.items)}
    told = [f"{_names(values)} {verb}" for verb, values in changes.items() if values]
    return f"The list differs from that of the last deal: {', and '.join(told)}."


def _names(values: list[Any]) -> str:
    names = ", ".join(map(quote, values[:_MOST_NAMES]))
    return names if len(values) <= _MOST_NAMES else f"{names} and {plural(len(values) - _MOST_NAMES, 'other')}"
