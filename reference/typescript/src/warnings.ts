// What a reader should notice about a valid record: VRD-2 and VRD-3.

import { isRepeat } from "./assurance.ts";
import { onOtherChain } from "./beacon.ts";
import { operationOf, type Spec } from "./draw-spec.ts";
import type { Expectations } from "./expect.ts";
import { compare } from "./likeness.ts";
import { type Commitment, kindOf } from "./records.ts";
import { heldInTime } from "./times.ts";

/** In the order of VRD-2, and then the two that HIS-5 adds. */
export const WARNINGS = [
  "later_attempt",
  "one_outcome",
  "all_chosen",
  "unequal_weights",
  "duplicate_entries",
  "similar_entries",
  "caller_seed",
  "other_chain",
  "held_before_commitment",
  "held_too_late",
  "list_not_compared",
  "unrevealed_attempts",
  "cut_tail_unseen",
] as const;
export type Warning = (typeof WARNINGS)[number];

const CLOCK_TOLERANCE = 300_000;

/** Whether a time is too far before the commitment's date to be right. */
export const heldBeforeCommitment = (held: number | undefined, c: Commitment): boolean =>
  held !== undefined && held < Date.parse(c.committed_at) - CLOCK_TOLERANCE;

const unequal = (weights: number[]): boolean => weights.some((weight) => weight !== weights[0]);

/** `roundTime` is null unless it is a beacon draw. */
export function warningsOf(c: Commitment, spec: Spec, expect: Expectations, roundTime: number | null): Warning[] {
  const traits = operationOf(spec).traits(spec.params);
  const entries = traits.entryLists.flatMap(compare);
  const held = expect.held_since;
  const applies: Record<Warning, boolean> = {
    later_attempt: isRepeat(c),
    one_outcome: traits.oneOutcome,
    all_chosen: traits.allChosen && !traits.oneOutcome,
    unequal_weights: traits.weightLists.some(unequal),
    duplicate_entries: entries.some(({ copies }) => copies > 1),
    similar_entries: entries.some(({ alike }) => alike),
    caller_seed: kindOf(c) === "plain" && c.seed_source === "caller",
    other_chain: onOtherChain(c),
    held_before_commitment: heldBeforeCommitment(held, c),
    held_too_late: held !== undefined && roundTime !== null && !heldInTime(held, roundTime),
    list_not_compared: expect.draw_spec === undefined,
    unrevealed_attempts: false,
    cut_tail_unseen: false,
  };
  return WARNINGS.filter((warning) => applies[warning]);
}
