// What the verifier knew beforehand: VER-4, VER-8, TKT-5, WIT-4, WIT-8 and SER-6.
import * as schemas from "built:validators";
import { type Chain, chainHash } from "./beacon.ts";
import { accept, type Spec } from "./draw-spec.ts";
import { equal } from "./encoding.ts";
import { demand, fit, refusedAs } from "./errors.ts";
import { type JsonObject, readJson } from "./json.ts";
import type { Deal } from "./operations/deal.ts";
import { type Commitment, kindOf, type Reveal } from "./records.ts";
import { suppliedTime } from "./times.ts";
import { type Key, readWitnessKey } from "./witness/checkpoint.ts";

export type Expect = {
  issuer?: string;
  topic?: string;
  commitment_id?: string;
  held_since?: string;
  challenge?: string;
  draw_spec?: JsonObject;
  beacon_chain?: Chain;
};
/** With the members that only a ticket, a proof or a history has a use for. */
export type FullExpect = Expect & { ticket_held_since?: string; witnesses?: string[]; series?: JsonObject };
/** An `expect` that passed VER-4, with its times and keys read and its spec filled. */
export type Expectations = Omit<Expect, "held_since" | "draw_spec"> & {
  held_since?: number;
  ticket_held_since?: number;
  draw_spec?: Spec;
  witnesses?: Key[];
  series?: Deal;
};

/** The members that VER-8 compares with the records. Only a proof can match `witnesses`, and a history `series`. */
export const MATCHED_MEMBERS = [
  "issuer",
  "commitment_id",
  "topic",
  "challenge",
  "draw_spec",
  "witnesses",
  "series",
] as const;

/** Reads `expect` as JSON (VRD-5). An absent one is `{}`. */
export function readExpectJson(text?: Uint8Array): unknown {
  if (text === undefined) return {};
  return refusedAs("invalid_argument", () => readJson(text), "expect");
}

function readTime(text: string | undefined, member: string): number | undefined {
  if (text === undefined) return undefined;
  const time = suppliedTime(text);
  demand(time !== null, "invalid_argument", `${member} is not a real time with an offset.`, member);
  return time;
}

function readSeries(given: JsonObject): Deal {
  const spec = refusedAs("invalid_argument", () => accept(given), "series");
  demand(spec.operation === "deal", "invalid_argument", "series must be a deal.", "series");
  return spec.params;
}

/** Reads and checks what the verifier knew beforehand (VER-4). */
export function readExpect(text?: Uint8Array): Expectations {
  const given = fit(schemas.expect, readExpectJson(text), "invalid_argument");
  const { draw_spec, beacon_chain: chain } = given;
  const held_since = readTime(given.held_since, "held_since");
  const ticket_held_since = readTime(given.ticket_held_since, "ticket_held_since");
  const spec = draw_spec && refusedAs("invalid_argument", () => accept(draw_spec), "draw_spec");
  demand(!chain || chainHash(chain) === chain.hash, "invalid_argument", "The chain's hash is wrong.", "beacon_chain");
  const witnesses = given.witnesses?.map(readWitnessKey);
  const series = given.series && readSeries(given.series);
  return { ...given, held_since, ticket_held_since, draw_spec: spec, witnesses, series };
}

/** VER-8: each member that was given, and whether it matches. With no reveal, VER-10. */
export function matches(expect: Expectations, c: Commitment, spec: Spec | null, reveal?: Reveal) {
  const tests = {
    issuer: () => expect.issuer === c.issuer,
    commitment_id: () => expect.commitment_id === c.commitment_id,
    topic: () => expect.topic === c.topic?.name,
    challenge: () => kindOf(c) === "challenge" && (!reveal || expect.challenge === reveal.challenge),
    draw_spec: () => equal(expect.draw_spec, spec),
    witnesses: () => false,
    series: () => false,
  };
  const given = MATCHED_MEMBERS.filter((member) => expect[member] !== undefined);
  return given.map((member) => ({ member, met: tests[member]() }));
}
