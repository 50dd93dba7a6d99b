// The page's samples, which are cases in vectors/.
import { readFileSync } from "node:fs";

export function vector(id) {
  const file = new URL(`../../../vectors/${id.split("/")[0]}.json`, import.meta.url);
  const found = JSON.parse(readFileSync(file, "utf8")).cases.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`No vector has the id ${id}.`);
  return found;
}

const sample = (title, id) => ({ title, text: JSON.stringify(vector(id).input) });

export const samples = [
  sample("A receipt", "receipts/shuffle"),
  sample("A forged one", "faults/outcome-order-reversed"),
];
