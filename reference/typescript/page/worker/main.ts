// The worker: it holds one input, and answers the page's questions about it.
import { roundHolds, roundTime } from "../../src/beacon.ts";
import { attempt, EntropyError } from "../../src/errors.ts";
import { type Methods, type Request, refusal } from "../protocol.ts";
import { skipCurveTables } from "./curves.ts";
import { examine } from "./examine.ts";
import { type Document, findDocument } from "./find.ts";
import type { Examined } from "./reports.ts";
import { NOTHING_FOUND } from "./search.ts";
import { sectionsOf } from "./sections.ts";
import { uncheckedResult } from "./unchecked.ts";
import { sliceOf } from "./views/view.ts";

let held: { document: Document; garbled: boolean } | null = null;
let examined: Examined | null = null;

/** Twice the longest JSON text, because UTF-16 takes twice the bytes. */
const LARGEST_FILE = 536_870_912;

const methods: Methods = {
  read(source) {
    if (source instanceof Blob && source.size > LARGEST_FILE) return refusal("limit_exceeded");
    // The File API honours a byte-order mark, for UTF-8 and for UTF-16.
    const text = typeof source === "string" ? source : new FileReaderSync().readAsText(source);
    const found = findDocument(text);
    if (found.type === "refusal") return found;
    held = { document: found, garbled: text.includes("\ufffd") };
    return null;
  },

  unchecked(job) {
    const result = attempt(() => held && uncheckedResult(held.document, job));
    // `examine` meets the same refusal, and reports it.
    return result instanceof EntropyError ? null : result;
  },

  examine(job) {
    examined = null;
    if (!held) return refusal("nothing_found");
    const { document, garbled } = held;
    const result = attempt(() => examine(document, job));
    if (result instanceof EntropyError) return refusal(result.code, result.message, result.parameter);
    // A decoder puts U+FFFD for bytes that are not UTF-8. Such a file is unreadable (ENC-2), not forged.
    if (garbled && result.report.type === "failed" && result.report.cause === "records") return refusal("encoding");
    examined = result;
    return result.report;
  },

  slice(name, offset) {
    const table = examined?.display?.[name];
    return table ? sliceOf(table, offset) : null;
  },

  sections() {
    const result = examined?.display?.result;
    return result ? sectionsOf(result) : [];
  },

  search: (text) => examined?.display?.search?.(text) ?? NOTHING_FOUND,

  verifiedTime(round, signature) {
    const chain = examined?.chain;
    return chain && roundHolds(chain, round, signature) ? roundTime(chain, round) : null;
  },
};

skipCurveTables();
self.onmessage = ({ data }: MessageEvent<Request>) => {
  postMessage(Reflect.apply(methods[data.method], undefined, data.parameters));
};
