// How a note gets lost, and what the reader can do about that before the draw.
import { copyBox } from "../copy.ts";
import { type Child, el, fold, p } from "../dom.ts";
import type { Round, Waiting } from "../protocol.ts";
import type { Actions } from "./step.ts";

/** Safari clears a site's storage after seven days of use with no visit, and the reader may come back a day late. */
const DISTANT = 6 * 86_400_000;

const SAFARI =
  "This draw is a long way off. Safari, and any browser on an iPhone, may delete notes after seven days with no " +
  "visit. Come back to this page every few days, and tap something on it.";

export const isDistant = (round: Round, { beacon }: Actions): boolean => round.time - beacon.now() > DISTANT;

export const distantDrawWarning = (round: Round, actions: Actions): Child =>
  isDistant(round, actions) && el("p", { id: "distant", className: "notice" }, SAFARI);

export function oneBrowserFold({ kind, sealed, isPublic }: Waiting, { medium }: Actions): Child {
  if (medium !== "link" || kind === "plain") return null;
  let advice =
    "If the result's link opens in another app, copy it, and paste it into the box at the foot of this page.";
  if (isPublic) advice = "Copy this link into your usual browser, such as Safari or Chrome, and note the draw there.";
  if (sealed) {
    advice =
      "Both notes must be in one browser. Copy this link into your usual one, such as Safari or Chrome, and make the " +
      "note there. Then copy the other link into that browser too, and note it.";
  }
  return fold(
    "one-browser",
    "Opened this in a chat or mail app?",
    p("Such an app has a browser of its own, which does not share its notes and may lose them."),
    p(advice),
    ...(isPublic || sealed ? copyBox("own-link", "link", location.href, 2) : []),
  );
}
