// What a proof shows beside its result.
import { bullets, type Child, el, p, untrusted } from "../dom.ts";
import type { ProofDetails } from "../protocol.ts";

export function similarTopicsCard({ similarTopics }: ProofDetails): Child {
  if (similarTopics.length === 0) return null;
  return el(
    "div",
    { id: "similar-topics", className: "card box doubt" },
    el("h2", {}, "Other topics look like this one"),
    p("The issuer's list also has these. Someone could draw at each, and then say that the best was the agreed one."),
    bullets(similarTopics.map((topic) => el("code", {}, untrusted(topic)))),
  );
}
