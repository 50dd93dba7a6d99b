import { button } from "../dom.ts";

/** A committer's text is clipped so that the verdict stays in sight. Where that hides any, one tap shows it all. */
export function offerWhatIsCutOff(card: HTMLElement): void {
  const clipped = [...card.querySelectorAll(".description, .preview, .value")];
  // A tall glyph can stand out of its line by a few pixels without anything being lost.
  if (!clipped.some(({ scrollHeight, clientHeight }) => scrollHeight > clientHeight + 8)) return;
  const tap = button("Show what is cut off", showAll, "link");
  function showAll(): void {
    card.classList.add("whole");
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
    tap.remove();
  }
  card.append(tap);
}
