// A brief result, which is a code with some of what it holds written out: COD-8.
import * as schemas from "built:validators";
import { utf8 } from "../encoding.ts";
import { demand, fit } from "../errors.ts";
import { isObject, type JsonObject } from "../json.ts";
import { decode } from "./decode.ts";
import { tidy } from "./text.ts";

export type Brief = { commitment_id: string; code: string; link?: string; attempt?: number; outcome?: JsonObject };

export const isBrief = (value: unknown): boolean => isObject(value) && "code" in value && !("schema" in value);

function agrees(holds: boolean, what: string): asserts holds {
  demand(holds, "unreadable", `The ${what} beside the code does not belong with it. Ask for the result again.`);
}

/**
 * Decodes a brief result's code. A stated outcome is put where a saved `draw` result has it, so that VER-7 checks it.
 */
export function documentOfBrief(value: unknown): unknown {
  const brief = fit(schemas.brief, value, "unreadable");
  const code = utf8(brief.code);
  const { form, document } = decode(code);
  demand(form !== "history", "unreadable", "A brief result cannot hold a history.");
  const commitment = form === "commitment" ? document : document.commitment;
  agrees(brief.commitment_id === commitment.commitment_id, "id");
  agrees(brief.attempt === undefined || brief.attempt === commitment.topic?.attempt, "attempt");
  agrees(brief.link === undefined || tidy(utf8(brief.link)) === tidy(code), "link");
  if (brief.outcome === undefined) return document;
  agrees("reveal" in document, "outcome");
  return { ...document, outcome: brief.outcome };
}
