// What the page and its worker say to each other. All parsing and checking happens in the worker, which answers in
// codes and data. The page makes the English.
import type { Assurance } from "../src/assurance.ts";
import type { CheckName, Findings } from "../src/checks.ts";
import type { Doubt } from "../src/doubts.ts";
import type { ErrorCode } from "../src/errors.ts";
import type { Expect } from "../src/expect.ts";
import type { HistoryCheckName } from "../src/history.ts";
import type { Mode } from "../src/operations/deal.ts";
import type { Kind } from "../src/records.ts";
import type { Break } from "../src/series.ts";
import type { Holding } from "../src/tickets/holding.ts";
import type { TicketCheckName, TicketCondition, TicketWarning } from "../src/tickets/verdict.ts";
import type { ProofCheckName } from "../src/witness/checks.ts";
import type { ProofCondition, ProofWarning } from "../src/witness/verdict.ts";

export type AnyCondition = TicketCondition | ProofCondition;
export type AnyWarning = TicketWarning | ProofWarning;
export type AnyCheckName = CheckName | HistoryCheckName | TicketCheckName | ProofCheckName;

/** The details that identify a draw, and that show whether two draws may be for the same decision. */
export type Subject = {
  id: string;
  issuer: string;
  listHash: string;
  /** The same for the same entries in any order. A draw with no list has none, nor has a note from release 1.1.0. */
  entriesHash?: string;
  /** Shows how far two lists overlap. A note from before release 1.3.0 has none. */
  entriesSample?: number[];
  description: string;
  what: string;
};

/** How the input came to the page. */
export type Medium = "link" | "file" | "text";

export type NoteTime = {
  /** The later of the device's time and that of the beacon's latest verified round. */
  notedAt: number;
  /** Whether a verified round had a part in `notedAt`. */
  timeChecked: boolean;
};
/** What this browser knew of a draw before its result. It is written once, from a commitment alone. */
export type Note = Subject & NoteTime & { phrase: string | null };
/**
 * A record that this browser held one ticket. Its `id` says which draw the ticket is for, and never goes into `expect`.
 */
export type TicketNote = NoteTime & { id: string; description: string; entry: string; number: number };

/** What the reader typed, with the draw spec, the chain and the witnesses still as text. */
export type Entered = Partial<Record<keyof Expect | "witnesses", string>>;
/** The beacon's signature for a public draw, and the time at which to date the reveal. */
export type Published = { signature: string; now: number };
export type Job = { notes: Note[]; tickets: TicketNote[]; entered: Entered; published?: Published };

/** Where `expect` came from. */
export type Basis = {
  note: Note | null;
  ticketNote: TicketNote | null;
  timeFromNote: boolean;
  /** False for a ticket, which is judged by notes alone. */
  takesAnswers: boolean;
  typed: boolean;
};

/** `name` and `text` are a committer's words. `lead` is the page's own, such as "gives to", and comes first. */
export type Cell = { lead?: string; name?: string; text?: string };
/** A part of a batch. `name` is the committer's. `draw` numbers a repetition from 1. The rest are the page's words. */
export type PartHeading = { name: string; about: string; decided?: string; draw?: number };
export type Row = {
  label: string;
  /** The part that this row belongs to. Rows of one part stand under one heading. */
  part?: PartHeading;
  /** In a table that has `columns`, the text under each. */
  values?: string[];
  /** The page's own words, before the cells. */
  sentence?: string;
  cells: Cell[];
  /** What the draw gave this entry: a prize, a group or a partner. The search does not look here. */
  gets?: Cell[];
  /** `gets` is shown only after a tap. */
  spoiler?: boolean;
  /** Cells that were left out. */
  more?: number;
  /** The page's own words about the row. */
  remarks?: string[];
  /** When the issuer says that an attempt was set up. */
  time?: number;
  /** A committer's description or label. */
  quote?: string;
  /** Another entry differs from this one only in what cannot be seen, so all of that must be shown. */
  showUnseen?: boolean;
  /** What became of an entry, such as "won". */
  fate?: string;
  won?: boolean;
  /** The number beside this entry in the result, for the search. */
  place?: number;
};
export type TableName = "result" | "entries" | "rules" | "left" | "changes";
/** Some rows of a table. A `compact` one holds short values that can share a line. A `spoiler` is shown only after a tap. */
export type Slice = {
  title: string;
  compact: boolean;
  spoiler?: boolean;
  /** The committer's names for the columns, if the whole table is shown with columns. */
  columns?: string[];
  /** Before the draw, the first screen shows these rules in place of the entries. */
  comesFirst?: boolean;
  /** How many of the last rows are alternates. */
  alternates?: number;
  length: number;
  rows: Row[];
  /** What the first screen shows in place of the rows, where one thing takes several of them. */
  overview?: { title?: string; length: number; rows: Row[] };
};
/** Part of a result as plain text, such as one team. */
export type Section = { heading: string; lines: string[] };
export const PAGE_SIZE = 25;
/** The best matches first. `exact` counts those that are written just as they were asked for. */
export type Found = {
  rows: Row[];
  matches: number;
  exact: number;
  /** Words to show in place of "In the list", for a draw that has no list. */
  answer?: string;
};
/** What the search box asks, where the draw has no winners or no names. */
export type Prompt = { question: string; placeholder: string };

export type Round = { chainHash: string; round: number; time: number };
export type AnyFindings =
  Findings<CheckName> | Findings<HistoryCheckName> | Findings<TicketCheckName> | Findings<ProofCheckName>;
/** A description that names prizes (TKT-7), in its two parts. */
export type Prizes = { caption: string; names: string };
/** What a valid proof shows beside its receipt. */
export type ProofDetails = { similarTopics: string[]; cosigners: number; witnessesChecked: number };
/** What a series shows beside its deals. A broken one does not say what is left. */
export type SeriesDetails = { broken: Break | null; changedAt: number[]; changes: Slice; left?: Slice };

type Judged = { findings: AnyFindings; basis: Basis };
type ValidReport = Judged & {
  subject: Subject;
  warnings: AnyWarning[];
  doubts: Doubt[];
  /** The number of the attempt at its topic, or 1 with no topic. */
  attempt: number;
  topic: string | null;
  /** The mode, if this is a deal of a series, or a history that ends in one. */
  deal: Mode | null;
  entries: Slice | null;
  rules: Slice | null;
  searchable: boolean;
  prompt: Prompt | null;
  prizes: Prizes | null;
  round: Round | null;
  /** The round is less than a minute after the commitment's date, so no true note can be in time (ASR-4). */
  tooSoonToNote: boolean;
  isBatch: boolean;
  /** The draw is over a sealed list. */
  sealed: boolean;
  /** What the ticket holds, if the input is one. */
  holding: Holding | null;
};

/** A commitment or a ticket with no result. */
export type Waiting = ValidReport & { type: "waiting"; kind: Kind; isPublic: boolean };

/** A valid receipt, history, proof or finished ticket. */
export type Drawn = ValidReport & {
  type: "drawn";
  form: Kind | "history";
  assurance: Exclude<Assurance, "invalid">;
  conditions: AnyCondition[];
  result: Slice;
  committedAt: string;
  /** Each draw whose result this shows. */
  revealedIds: string[];
  /** The attempts of a history whose results are not in it. */
  withheld?: { attempt: number; description: string }[];
  /** The receipt, if it was finished on this page. */
  receipt?: Blob;
  proof?: ProofDetails;
  series?: SeriesDetails;
};

/** A result whose beacon round has not been checked yet. It is not a verdict, and it has no assurance. */
export type Unchecked = Pick<Drawn, "subject" | "deal" | "warnings" | "prizes" | "holding" | "result"> & {
  type: "unchecked";
};

export type Cause =
  | "records"
  | "unknown_chain"
  | "borrowed_phrase"
  | "near_phrase"
  | "other_phrase"
  | "no_proof"
  | "not_witnessed"
  | "not_first"
  | "unexpected";
/** A report on records that fail a check. It never carries an outcome. */
export type Failed = Judged & {
  type: "failed";
  cause: Cause;
  phrases: { mine: string; used: string } | null;
  difference: string | null;
};

export type Problem =
  ErrorCode | "nothing_found" | "ambiguous" | "damaged_code" | "damaged_text" | "encoding" | "crash";
export type Refusal = { type: "refusal"; problem: Problem; detail: string; parameter: string | null };

export type Report = Waiting | Drawn | Failed | Refusal;

export const refusal = (problem: Problem, detail = "", parameter: string | null = null): Refusal => ({
  type: "refusal",
  problem,
  detail,
  parameter,
});

/** A worker serves one input, which `read` gives it. */
export type Methods = {
  read(source: Blob | string): Refusal | null;
  /** The result before its beacon round is checked, or null if there is none to show early. */
  unchecked(job: Job): Unchecked | null;
  examine(job: Job): Report;
  slice(table: TableName, offset: number): Slice | null;
  /** The whole result, to copy and to print. */
  sections(): Section[];
  search(text: string): Found;
  /** The time of a round of the draw's chain, or null if the signature does not hold. */
  verifiedTime(round: number, signature: string): number | null;
};
export type Request = { method: keyof Methods; parameters: unknown[] };
