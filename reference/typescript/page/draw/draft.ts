// The form as it was left, so that a reload or Back loses nothing. A pasted table may hold addresses, so it is kept
// only until its tab is closed.
import type { Form } from "./plan.ts";

export type Draft = { form: Partial<Form>; answers: [string, number][] };

const DRAFT = "entropy/draft";

export function savedDraft(): Draft {
  try {
    const { form, answers } = JSON.parse(sessionStorage.getItem(DRAFT) ?? "");
    return { form: { ...form }, answers: [...new Map<string, number>(answers)] };
  } catch {
    return { form: {}, answers: [] };
  }
}

export function saveDraft(draft: Draft): void {
  try {
    // If the new draft does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(DRAFT);
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch {
    // The form still works in a browser that stores nothing.
  }
}
