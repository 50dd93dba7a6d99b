// How much a valid receipt proves, and on what conditions: ASR-1 to ASR-7, and VRD-1.
import { onOtherChain } from "./beacon.ts";
import type { Expectations } from "./expect.ts";
import { type Commitment, kindOf } from "./records.ts";
import { heldInTime } from "./times.ts";

/** From the lowest to the highest. */
export const ASSURANCES = ["invalid", "consistent", "unpredictable", "fair"] as const;
export type Assurance = (typeof ASSURANCES)[number];
export type Route = "challenge" | "beacon" | "topic" | "issuer";

/** Says when each condition applies, in the order of VRD-1. */
const APPLIES = {
  phrase_after_id: (route) => route === "challenge",
  id_held_early: (route) => route === "beacon",
  topic_settled: (route) => route === "topic",
  issuer_honest: (route) => route === "topic" || route === "issuer",
  list_agreed: () => true,
  only_draw: (route) => route !== "issuer",
  beacon_honest: (_, c) => kindOf(c) === "beacon",
  chain_trusted: (_, c) => onOtherChain(c),
} satisfies Record<string, (route: Route, c: Commitment) => boolean>;

export type Condition = keyof typeof APPLIES;
export const CONDITIONS = Object.keys(APPLIES) as Condition[];
export type Standing = { assurance: Assurance; route: Route | null; conditions: Condition[] };

/** Whether there was an earlier attempt under the same topic (ASR-2). */
export const isRepeat = (c: Commitment): boolean => (c.topic?.attempt ?? 1) > 1;

/** ASR-6: whether trust in the issuer says anything about this draw. */
const issuerCounts = (c: Commitment): boolean =>
  kindOf(c) === "beacon" || (kindOf(c) === "plain" && c.seed_source === "issuer");

function routeOf(c: Commitment, expect: Expectations, roundTime: number | null): Route | null {
  const trusted = expect.issuer !== undefined && issuerCounts(c);
  const early = roundTime !== null && expect.held_since !== undefined && heldInTime(expect.held_since, roundTime);
  if (!isRepeat(c)) {
    if (kindOf(c) === "challenge" && expect.commitment_id && expect.challenge) return "challenge";
    if (early && expect.commitment_id) return "beacon";
    if (trusted && expect.topic) return "topic";
  }
  return trusted ? "issuer" : null;
}

/** Works out the level, route and conditions of a valid receipt. `roundTime` is null unless it is a beacon draw. */
export function assess(c: Commitment, expect: Expectations, roundTime: number | null): Standing {
  const route = routeOf(c, expect, roundTime);
  if (route === null) return { assurance: "consistent", route, conditions: [] };
  const conditions = CONDITIONS.filter((condition) => APPLIES[condition](route, c));
  return { assurance: route === "issuer" ? "unpredictable" : "fair", route, conditions };
}
