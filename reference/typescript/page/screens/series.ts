// What a series shows beside its deals: who joined or left its list, and what is left.
import type { Checker } from "../checker.ts";
import { type Child, el, fold } from "../dom.ts";
import type { Drawn } from "../protocol.ts";
import { preview } from "./parts.ts";
import { pagedTable } from "./rows.ts";

export function seriesCards(checker: Checker, { series }: Drawn): Child[] {
  if (!series) return [];
  const { changes, left } = series;
  return [
    changes.length > 0 &&
      el(
        "div",
        { id: "changes", className: "card" },
        el("h2", {}, changes.title),
        pagedTable(checker, "changes", changes),
      ),
    left && el("div", { id: "left", className: "card" }, ...preview(left, "all-left")),
  ];
}

export function leftFold(checker: Checker, { series, deal }: Drawn): Child {
  if (!series?.left?.length) return null;
  return fold(
    "all-left",
    deal === "trial" ? "All the arms" : "All that is left",
    pagedTable(checker, "left", series.left),
  );
}
