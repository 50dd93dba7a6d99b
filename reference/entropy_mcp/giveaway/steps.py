"""Opening, closing and checking a giveaway."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.sealing import SealedList
from entropy_core.draws.spec import DrawSpec
from entropy_core.errors import EntropyError, require
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect

from ..common import links
from ..common.answer import Answer
from ..common.caller import Caller
from ..common.errors import UnfinishedError, keeping_seed
from ..lists import qr
from ..lists.lists import EntryList
from ..lists.new_files import json_file
from ..lists.writing import WINNERS_HEADER, all_ascii, write_table
from ..tools import Toolbox
from ..views import PicksView, view_of
from . import folder as names
from . import posts
from .folder import Folder
from .plan import Plan
from .posts import Placing
from .tickets import write_tickets

if TYPE_CHECKING:
    from ..issuer.orders import Order


class Opened(NamedTuple):
    commitment: Commitment
    seconds_left: float  # until its round
    post_has_link: bool
    page: str | None


def _short_form(document: Commitment | Receipt, page: str | None) -> str | None:
    """The link, or else the code. None if the list is too long even for a code."""
    try:
        return links.link(page, document.code) if page else document.code
    except EntropyError:
        return None


def is_committed(folder: Folder, plan: Plan, tools: Toolbox) -> bool:
    return folder.has(names.COMMITMENT) or tools.backend.has_request(plan.request_id, Caller())


def open_giveaway(
    folder: Folder, plan: Plan, listed: EntryList, publish_addresses: bool, tools: Toolbox, caller: Caller
) -> Answer[Opened]:
    """The folder must be locked."""
    page = tools.settings.verify_url() or folder.page()
    earlier = folder.earlier_plan()
    if earlier is not None and earlier != plan:
        problem = f"{folder.path} holds a giveaway with another list or other settings, which is never overwritten."
        require(not is_committed(folder, earlier, tools), "output", f"{problem} Choose another folder.")
    plan = plan.resuming(earlier) if earlier else plan

    sealed = plan.seal(caller)
    from ..issuer.orders import Order

    options = {
        "public": True,
        "reveal_at": plan.reveal_at,
        "description": plan.description,
        "request_id": plan.request_id,
        "topic": plan.topic,
        "witnessed": plan.witnessed,
        "publish_addresses": publish_addresses,
    }
    order = Order.read("commit", plan.spec(sealed), options)
    if earlier != plan:
        folder.start(plan)
    notices: tuple[str, ...] = () if folder.has(names.COMMITMENT) else _commit(folder, order, tools, caller)
    commitment = folder.commitment()
    _require_match(folder, commitment, order.spec)

    folder.use_page(page, (names.TICKETS,), (names.QR_CODE, names.SHORT_ANNOUNCEMENT, names.ANNOUNCEMENT))
    if sealed and not folder.has(names.TICKETS):
        notices += tuple(write_tickets(folder, commitment, sealed, listed, page, caller))
    anchored = known_round(commitment.anchor, tools.settings.beacon_chain())
    require(anchored, "folder", "This giveaway is on another beacon chain. Set ENTROPY_BEACON_CHAIN as it was.")
    assert anchored
    link = _short_form(commitment, page)
    if link and len(link) <= qr.MAX_BYTES:
        folder.write_once(names.QR_CODE, qr.image(link, "png"))
    post, has_link = posts.announcement(plan, anchored.time, commitment.id, link, page)
    if page and link and has_link:
        folder.write_once(names.SHORT_ANNOUNCEMENT, posts.short_announcement(plan, anchored.time, link).encode())
    folder.write_once(names.ANNOUNCEMENT, post.encode())
    now = time.time() * 1000
    if earlier:  # time has passed, and this machine's clock may be slow
        with suppress(EntropyError):
            now = max(now, anchored.chain.round_time(tools.backend.relay.fetch(anchored.chain).number))
    return Answer(Opened(commitment, (anchored.time - now) / 1000, has_link, page), notices)


def _commit(folder: Folder, order: "Order", tools: Toolbox, caller: Caller) -> tuple[str, ...]:
    """Gives any notices. The plan has the request id, so the way to finish is always the same command."""
    try:
        with keeping_seed(replace(caller, limits=replace(caller.limits, first_attempt_only=True))) as keeping:
            answer = tools.backend.commit(order, keeping)
    except UnfinishedError as error:
        advice = "Run the same command again to finish this giveaway."
        raise EntropyError(error.code, f"{error.refusal} {advice}") from None
    folder.write_once(names.COMMITMENT, json_file(answer.value.commitment.to_dict()))
    return tuple(answer.all_notices())


def _differences(commitment: Commitment, planned: DrawSpec) -> list[str]:
    """The parameters in which the public draw is not the plan's."""
    if commitment.spec.name != planned.name:
        return ["operation"]
    stated, wanted = commitment.spec.params, planned.params
    return sorted(name for name in stated.keys() | wanted.keys() if stated.get(name) != wanted.get(name))


def _require_match(folder: Folder, commitment: Commitment, planned: DrawSpec) -> None:
    if _differences(commitment, planned):
        problem = f"{names.PLAN} is not the list that {names.COMMITMENT} stands for, in {folder.path}."
        raise EntropyError("invalid_commitment", f"{problem} Restore the file that was changed.")


def close_giveaway(
    folder: Folder, tools: Toolbox, caller: Caller, beacon_signature: str | None
) -> Answer[tuple[Receipt, list[Placing]]]:
    """The result comes from the round alone, so closing again gives the same one."""
    plan, commitment = folder.plan(), folder.commitment()
    sealed = plan.seal(caller)
    _require_match(folder, commitment, plan.spec(sealed))
    if folder.has(names.RECEIPT) and beacon_signature is None:  # closing again needs no relay
        beacon_signature = Receipt.from_json((folder.path / names.RECEIPT).read_bytes()).reveal.get("beacon_signature")
    revealed = tools.backend.reveal(commitment, {"beacon_signature": beacon_signature}, caller)
    receipt = revealed.value
    placings = list(_placings(plan, sealed, receipt))

    with folder.locked():
        _write_results(folder, receipt, placings, plan.sealed, folder.page() or tools.settings.verify_url())
        notices = revealed.notices + _write_proof(folder, receipt, tools, caller)
    return Answer((receipt, placings), notices)


def _write_results(folder: Folder, receipt: Receipt, placings: list[Placing], sealed: bool, page: str | None) -> None:
    commitment = receipt.commitment
    folder.write_once(names.RECEIPT, json_file(receipt.to_dict()))
    if not folder.has(names.WINNERS):
        rows = [[each.label, each.entry, str(each.number or "")] for each in placings]
        with folder.writing(names.WINNERS) as file:
            write_table(file, ".csv", WINNERS_HEADER, rows, all_ascii(rows))
    folder.use_page(page, (names.FULL_RESULT, names.RESULT))
    post, in_full = posts.result(commitment.description, sealed, placings, _short_form(receipt, page), page)
    if in_full:
        folder.write_once(names.FULL_RESULT, in_full.encode())
    folder.write_once(names.RESULT, post.encode())


def _write_proof(folder: Folder, receipt: Receipt, tools: Toolbox, caller: Caller) -> tuple[str, ...]:
    """Gives any notices. The winners stand without a proof, so a failure is only one of those."""
    if not receipt.commitment.witnessed or folder.has(names.PROOF):
        return ()
    arguments = {"topic": receipt.commitment.topic_name, "beacon_signature": receipt.reveal["beacon_signature"]}
    try:
        proved = tools.backend.prove(arguments, caller)
        is_this_draw = proved.value.receipt.id == receipt.id
        require(is_this_draw, "topic", "An earlier witnessed draw has this topic, and only it counts.")
    except EntropyError as error:
        return (f"No proof was written. {error}",)
    folder.write_once(names.PROOF, json_file(proved.value.to_dict()))
    return proved.notices


def _placings(plan: Plan, sealed: SealedList | None, receipt: Receipt) -> Iterator[Placing]:
    view = view_of(receipt.commitment.spec, receipt.commitment.description)
    assert isinstance(view, PicksView)
    for pick in view.picks(receipt.outcome):
        entry = plan.entries[sealed.row_of(pick.key) if sealed else pick.key]
        yield Placing(pick.prize or pick.result.capitalize(), entry, pick.key if sealed else None, pick.is_winner)


class Audit(NamedTuple):
    plan: Plan
    commitment: Commitment
    problems: list[str]


def check_giveaway(folder: Folder, expect: Expect, caller: Caller) -> Audit:
    """Seal the private list again, and compare it with the signed commitment."""
    plan, commitment = folder.plan(), folder.commitment()
    problems = [failure.message for failure in verify(commitment, expect).failures]
    if not problems:
        words = {"max": "count", "k": "number of winners", "items": "list"}
        for name in _differences(commitment, plan.spec(plan.seal(caller))):
            problems.append(f"The private list does not give the commitment's {words.get(name, name)}.")
        stated = {
            "description": commitment.description,
            "topic": commitment.topic_name,
            "witnessed": commitment.witnessed,
        }
        for name, value in stated.items():
            if getattr(plan, name) != value:
                problems.append(f"{names.PLAN} does not have the commitment's {name}.")
    return Audit(plan, commitment, problems)
