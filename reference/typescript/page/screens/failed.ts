// The screens for records that fail a check, and for input that could not be checked. Neither shows an outcome.
import { bullets, type Child, el, fold, p } from "../dom.ts";
import type { Failed, Refusal } from "../protocol.ts";
import { distrustIn } from "../trust.ts";
import { PROBLEMS } from "../wording.ts";
import { checksFold, noteSummary, trustBox } from "./parts.ts";

const MOST_FAILURES = 10;

export function failedScreen(report: Failed): Child[] {
  const { findings, basis, cause } = report;
  const messages = findings.failures.slice(0, MOST_FAILURES).map(({ message }) => message);
  const { note } = basis;
  return [
    trustBox(distrustIn(report), "invalid"),
    note && el("div", "card", el("h2", {}, "The draw that you noted"), noteSummary(note)),
    cause !== "borrowed_phrase" &&
      el("div", { id: "failures", className: "card" }, el("h2", {}, "What failed"), bullets(messages)),
    cause !== "borrowed_phrase" && checksFold(findings),
  ];
}

export function refusalScreen({ problem, detail }: Refusal): Child[] {
  const { headline, advice } = PROBLEMS[problem];
  return [
    el("div", { id: "problem", className: "card box neutral" }, el("h2", {}, headline), p(advice)),
    detail !== "" && fold("detail", "Technical detail", p(detail)),
  ];
}
