// Whether the deals of a history join up, and how their list changes: SER-4 to SER-6.
import { equal } from "./encoding.ts";
import type { JsonObject } from "./json.ts";
import { fromToken, less, tokenizer } from "./multisets.ts";
import { type Deal, EMPTY_STATE, fillDeal, listOf } from "./operations/deal.ts";
import { type Attempt, type Commitment, kindOf } from "./records.ts";

type Difference = { joined: unknown[]; left: unknown[] };
export type Change = Difference & { attempt: number };
export type Break = { attempt: number; cause: "kind" | "withheld" | "rules" | "state" };
export type Series = { broken_at: number | null; changes: Change[] };

/** The filled params of a commitment whose spec is accepted, or null if it is not a deal. */
export const dealIn = ({ draw_spec }: Commitment): Deal | null =>
  draw_spec.operation === "deal" ? fillDeal(draw_spec.params as JsonObject) : null;

/** Whether this is the kind of deal that a series is made of. Any other is an attempt at its topic like any draw. */
export const isSeriesDeal = (c: Commitment): boolean =>
  c.draw_spec.operation === "deal" && c.topic !== undefined && kindOf(c) === "plain" && c.seed_source === "issuer";

/** Who joined the list and who left it, or null if the two lists differ at most in their order. */
function differenceOf(earlier: Deal, later: Deal): Difference | null {
  if (earlier.n !== undefined && earlier.n === later.n) return null;
  const tokens = tokenizer();
  const [before, after] = [tokens(listOf(earlier)), tokens(listOf(later))];
  const [joined, left] = [less(after, before), less(before, after)];
  return joined.length + left.length > 0 ? { joined: joined.map(fromToken), left: left.map(fromToken) } : null;
}

const sameRules = (a: Deal, b: Deal): boolean => a.mode === b.mode && a.copies === b.copies;

/** Whether a history's first deal is the agreed one (SER-6). */
export const startsAsAgreed = (first: Deal, agreed: Deal): boolean =>
  sameRules(first, agreed) && differenceOf(agreed, first) === null;

/** The first attempt that does not follow from those before it, or null (SER-4). */
export function firstBreak(attempts: Attempt[], first: Deal): Break | null {
  let state: unknown = EMPTY_STATE;
  for (const [i, { commitment, reveal }] of attempts.entries()) {
    const deal = dealIn(commitment);
    const attempt = i + 1;
    if (!deal || !isSeriesDeal(commitment)) return { attempt, cause: "kind" };
    if (!reveal) return { attempt, cause: "withheld" };
    const keepsRules = deal.mode === "trial" ? startsAsAgreed(deal, first) : sameRules(deal, first);
    if (!keepsRules) return { attempt, cause: "rules" };
    if (!equal(deal.state, state)) return { attempt, cause: "state" };
    state = reveal.outcome.state;
  }
  return null;
}

/** The series in the attempts of a valid history, if any of them is a deal. */
export function seriesIn(attempts: Attempt[]): Series | undefined {
  const changes: Change[] = [];
  let first: Deal | undefined;
  let previous: Deal | undefined;
  for (const [i, { commitment }] of attempts.entries()) {
    const deal = dealIn(commitment);
    if (!deal) continue;
    const difference = previous && differenceOf(previous, deal);
    if (difference) changes.push({ attempt: i + 1, ...difference });
    first ??= deal;
    previous = deal;
  }
  return first && { broken_at: firstBreak(attempts, first)?.attempt ?? null, changes };
}
