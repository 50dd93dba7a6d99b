// A bottom-k sketch of a list: the smallest hashes of its entries. Two sketches show how far their lists overlap.

const SIZE = 128;

/** FNV-1a, and then a round of mixing so that ticket numbers spread evenly. Stored notes depend on it. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

export function sampleOf(entries: string[]): number[] {
  const sample = new Set<number>();
  for (const hash of Uint32Array.from(entries, hashOf).sort()) {
    if (sample.add(hash).size === SIZE) break;
  }
  return [...sample];
}

/** A full sample says nothing of the hashes above its last. */
const reach = (sample: number[]): number => sample[SIZE - 1] ?? Number.POSITIVE_INFINITY;

/**
 * Whether over half of the shorter list is in the longer. That is exact up to 128 entries, and an estimate above. A note
 * from before release 1.3.0 has no sample.
 */
export function sharesMostEntries(a: number[] | undefined, b: number[] | undefined): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return false;
  const limit = Math.min(reach(a), reach(b));
  const ours = a.filter((hash) => hash <= limit);
  const theirs = new Set(b.filter((hash) => hash <= limit));
  const shared = ours.filter((hash) => theirs.has(hash));
  return 2 * shared.length > Math.min(ours.length, theirs.size);
}
