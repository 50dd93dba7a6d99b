// The attempts of a history whose results are not in it. The box on trust has room for the description of only one.
import { grouped } from "../../src/english.ts";
import { bullets, type Child, el, untrusted } from "../dom.ts";
import type { Drawn } from "../protocol.ts";

export function withheldCard({ withheld = [] }: Drawn): Child {
  if (withheld.length < 2) return null;
  const lines = withheld.map(({ attempt, description }) =>
    el("p", "quoted", `Attempt ${grouped(attempt)} `, description !== "" && el("q", {}, untrusted(description))),
  );
  return el(
    "div",
    { id: "withheld", className: "card box doubt" },
    el("h2", {}, "These results are missing"),
    bullets(lines),
  );
}
