"""The English of a verdict, made from its codes (VER-9, VRD-4).

It quotes nothing that a committer wrote, so a receipt cannot speak through it.
"""

from collections.abc import Callable
from typing import Any

from ..verify.history import HistoryVerification
from ..verify.proof import ProofVerification
from ..verify.series import deal_in
from ..verify.ticket import TicketVerification
from ..verify.verdicts import Inspection, Judgement, Report, Verification
from . import documents, receipts, sentences
from .explanation import Explanation

_INVALID = Explanation(
    "A check failed, so do not rely on this.",
    remarks=[
        "A copying slip looks the same as tampering: "
        "check what you expected, and ask for the original file, before you accuse anyone."
    ],
)
_EXPLAINERS: dict[type, Callable[[Any], Explanation]] = {
    Verification: receipts.of_receipt,
    Inspection: receipts.of_inspection,
    HistoryVerification: documents.of_history,
    TicketVerification: documents.of_ticket,
    ProofVerification: documents.of_proof,
}


def explain(report: Report[Any]) -> Explanation:
    if not report.valid:
        return _INVALID
    conditions = report.conditions if isinstance(report, Judgement) else []
    is_deal = isinstance(report, Verification | Inspection) and deal_in(report.document)
    doubts = sentences.DEAL_DOUBTS if is_deal else sentences.DOUBTS
    return _EXPLAINERS[type(report)](report)._replace(
        doubts=[doubts[code] for code in report.doubts],
        conditions=[sentences.CONDITIONS[code] for code in conditions],
    )
