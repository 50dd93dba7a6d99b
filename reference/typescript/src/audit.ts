// Auditing an issuer's export: LOG-6 to LOG-8.
import * as schemas from "built:validators";
import { isLater } from "./documents.ts";
import { attempt, demand, fit } from "./errors.ts";
import { readExpectJson } from "./expect.ts";
import { readJson } from "./json.ts";
import {
  commitmentAttested,
  commitmentId,
  type Header,
  hasRealTimes,
  paramsHash,
  signed,
  wellFormed,
} from "./records.ts";
import { isRealTime } from "./times.ts";

export type AuditExpect = { issuer?: string; last_id?: string };
export type RevealNote = { commitment_id: string; revealed_at: string; challenge?: string };
type FaultName = "form" | "intact" | "issuer" | "sequence" | "attempt" | "note" | "last_id";

const LF = 0x0a;
const BLANK = [0x20, 0x09, 0x0d];

function* lines(bytes: Uint8Array): Generator<[number, Uint8Array]> {
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const found = bytes.indexOf(LF, start);
    const line = bytes.subarray(start, found < 0 ? bytes.length : found);
    if (!line.every((byte) => BLANK.includes(byte))) yield [number, line];
    start += line.length + 1;
  }
}

const intact = (c: Header): boolean =>
  commitmentId(c) === c.commitment_id &&
  commitmentAttested(c) &&
  signed(c) &&
  wellFormed(c) &&
  (!c.draw_spec || paramsHash(c.draw_spec) === c.params_hash);

/**
 * The entries of an export that have been read so far. Each `add` method either accepts an entry, or returns its fault
 * and changes nothing.
 */
class Log {
  private last: Header | null = null;
  private readonly attempts = new Map<string, number>();
  /** By commitment id, in order: the `challenge` of each of its notes. */
  readonly notes = new Map<string, Set<string | undefined>>();

  constructor(private readonly issuer?: string) {}

  addLine(line: Uint8Array): FaultName | null {
    const entry = attempt(() => readJson(line));
    if (schemas.header(entry) && hasRealTimes(entry)) return this.addCommitment(entry);
    if (schemas.revealNote(entry) && isRealTime(entry.revealed_at)) return this.addNote(entry);
    demand(!isLater(entry), "unsupported", "The export comes from a later version of Entropy.");
    demand(this.last !== null, "unreadable", "The first line is not a commitment or a reveal note.");
    return "form";
  }

  private addCommitment(c: Header): FaultName | null {
    if (!intact(c)) return "intact";
    if (c.issuer !== (this.issuer ?? (this.last ?? c).issuer)) return "issuer";
    if (c.sequence !== this.notes.size + 1 || c.previous !== (this.last?.commitment_id ?? null)) return "sequence";
    if (c.topic) {
      if (c.topic.attempt !== (this.attempts.get(c.topic.name) ?? 0) + 1) return "attempt";
      this.attempts.set(c.topic.name, c.topic.attempt);
    }
    this.notes.set(c.commitment_id, new Set());
    this.last = c;
    return null;
  }

  private addNote(note: RevealNote): FaultName | null {
    return this.notes.get(note.commitment_id)?.add(note.challenge) ? null : "note";
  }

  report(fault: { line: number | null; check: FaultName } | null) {
    const ids = (test: (challenges: (string | undefined)[]) => boolean) =>
      [...this.notes].filter(([, challenges]) => test([...challenges])).map(([id]) => id);
    return {
      whole: fault === null,
      fault,
      issuer: this.last?.issuer ?? null,
      last_id: this.last?.commitment_id ?? null,
      commitments: this.notes.size,
      unrevealed: ids((challenges) => challenges.length === 0),
      repeated_topics: Object.fromEntries([...this.attempts].filter(([, attempts]) => attempts > 1)),
      rechallenged: ids((challenges) => challenges.filter((challenge) => challenge !== undefined).length > 1),
    };
  }
}

export function audit(bytes: Uint8Array, expect?: Uint8Array) {
  const { issuer, last_id } = fit(schemas.auditExpect, readExpectJson(expect), "invalid_argument");
  const log = new Log(issuer);
  for (const [line, text] of lines(bytes)) {
    const check = log.addLine(text);
    if (check) return log.report({ line, check });
  }
  return log.report(last_id && !log.notes.has(last_id) ? { line: null, check: "last_id" } : null);
}
