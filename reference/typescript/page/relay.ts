// Asking drand's relays for a round. Nothing that they say is trusted: the caller verifies it.

export type Answer = { round: number; signature: string };

const DEADLINE = 4000;
const MOST_BYTES = 4096;
const SIGNATURE = /^[0-9a-f]{96}$/;

export const roundAddresses = (chainHash: string, round: number | "latest"): string[] =>
  RELAYS.map((relay) => `${relay}/${chainHash}/public/${round}`);

/** A relay's JSON, or null if the text is anything else. */
export function readAnswer(text: string): Answer | null {
  try {
    const { round, signature } = JSON.parse(text);
    const wellFormed = Number.isSafeInteger(round) && round > 0 && typeof signature === "string";
    return wellFormed && SIGNATURE.test(signature) ? { round, signature } : null;
  } catch {
    return null;
  }
}

async function boundedText(body: ReadableStream<Uint8Array>): Promise<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let length = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return text;
    length += value.length;
    if (length > MOST_BYTES) {
      await reader.cancel();
      return "";
    }
    text += decoder.decode(value, { stream: true });
  }
}

/** Null for any failure. The deadline covers the whole body. */
export async function ask(address: string): Promise<Answer | null> {
  try {
    const response = await fetch(address, {
      signal: AbortSignal.timeout(DEADLINE),
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
    });
    if (!response.ok || !response.body) return null;
    return readAnswer(await boundedText(response.body));
  } catch {
    return null;
  }
}

/** What the relays say is their latest round, the latest first. It waits for all, because any one can be out of date. */
export async function latestAnswers(chainHash: string): Promise<Answer[]> {
  const answers = await Promise.all(roundAddresses(chainHash, "latest").map(ask));
  return answers.filter((answer) => answer !== null).sort((a, b) => b.round - a.round);
}
