import { NO_ENTRANTS, numbered, type ViewOf } from "./view.ts";

const LINE = /.{1,64}/g;

export const bytes: ViewOf<"bytes"> = {
  entrants: () => NO_ENTRANTS,
  result: (_, outcome) => numbered("The bytes", outcome.bytes.match(LINE) ?? []),
};
