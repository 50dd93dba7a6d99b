// Dealing groups in a random order: ASG-4.
import { swap } from "../lists.ts";
import type { Stream } from "../stream.ts";

/** A list of `m` groups, each as its position in `counts`. */
export function deal(counts: number[], m: number, stream: Stream): number[] {
  const deck: number[] = [];
  for (const [group, count] of counts.entries()) {
    for (let i = 0; i < count; i++) deck.push(group);
  }
  for (let i = 0; i < m; i++) swap(deck, i, i + stream.position(deck.length - i));
  return deck.slice(0, m);
}
