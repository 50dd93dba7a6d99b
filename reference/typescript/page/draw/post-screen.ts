// A draw that is made, and whose round is still to come: what to post, and what to do next.
import { copyBox, saveFile } from "../copy.ts";
import { button, type Child, el, fold, hint, p } from "../dom.ts";
import { moment } from "../times.ts";
import type { Draw } from "./draw.ts";
import { isStored } from "./made.ts";
import { asFile, type Carrier, caption, carrierOf, fullPost, shortPost } from "./posts.ts";
import { fitsQrCode, qrCode } from "./qr.ts";
import { drawFacts } from "./review-screen.ts";

const MINUTE = 60_000;
const LONGEST_ON_DISCORD = 2000;
const THIS_DEVICE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A phone may open a saved file under a scheme of its own, such as `content:`. */
const IS_SERVED = location.protocol === "https:" || location.protocol === "http:";

export const carrierHere = (draw: Draw): Carrier =>
  carrierOf(draw, IS_SERVED ? new URL("verify.html", location.href).href : null);

function addressWarning(): Child {
  const warning = (...words: string[]) => el("p", { id: "local", className: "card box doubt" }, ...words);
  if (!IS_SERVED) {
    return warning(
      "This page was opened from a file, so a link from it would work for nobody else. The post has the draw itself ",
      "instead. Add the address of a verify page that your entrants can open.",
    );
  }
  return (
    THIS_DEVICE.test(location.hostname) && warning("This address works only on this device, and so will its links.")
  );
}

function saveButton({ commitment }: Draw, name: string, className = ""): HTMLElement {
  const content = () => new Blob([JSON.stringify(commitment), "\n"], { type: "application/json" });
  return button("Save the file", () => saveFile(name, content()), className);
}

function fileSteps(draw: Draw, name: string): Child[] {
  return [
    p(
      `The list is too long for a link, so the draw is a file, ${name}. Save it, and attach it to the post. Where you ` +
        "cannot attach one, put it where anyone can download it, and add that address to the post.",
    ),
    saveButton(draw, name, "primary wide"),
  ];
}

function shortPostFold(draw: Draw, carrier: Carrier): HTMLElement {
  const fitting = carrier.by === "code" ? asFile(draw, null) : carrier;
  const post = shortPost(draw, fitting);
  const lacksPrizes = draw.prizes !== null && !post.includes(`Prizes: ${draw.prizes}`);
  return fold(
    "short",
    "A short post, for X",
    ...copyBox("short-post", "short post", post, 4),
    lacksPrizes && hint("It has no room for the prizes, which entrants see when they open the draw."),
    fitting.by === "file" && hint("It goes with the file: say in a reply where to get that."),
    carrier.by === "code" && fitting.by === "file" && saveButton(draw, fitting.name, "wide"),
  );
}

function captionFold(draw: Draw, carrier: Carrier): HTMLElement {
  const hasPicture = carrier.by === "link" && fitsQrCode(carrier.link);
  const what = carrier.by === "link" ? "the link" : `the ${carrier.by}, or the address where it is kept,`;
  return fold(
    "no-link",
    "If a link cannot be tapped or does not fit, as on Instagram or a poster",
    p(
      `Post this caption${hasPicture ? ", with the QR code as the picture" : ""}. Put ${what} in your profile or in a ` +
        "story. A profile can be changed unseen, so the caption has the draw's id, which entrants can compare.",
    ),
    ...copyBox("caption", "caption", caption(draw, carrier), 6),
    ...(hasPicture ? qrCode(carrier.link) : []),
  );
}

/** The link, the code or the file by itself. */
export function carrierCard(draw: Draw, carrier: Carrier): HTMLElement {
  if (carrier.by === "file") return fold("carrier", "The draw's file", saveButton(draw, carrier.name, "wide"));
  if (carrier.by === "code") return fold("carrier", "The draw's code", ...copyBox("code", "code", carrier.code, 2));
  const open = el("a", { href: carrier.link, target: "_blank" }, "Open the draw as entrants see it");
  return fold("carrier", "The draw's link", ...copyBox("link", "link", carrier.link, 2), p(open));
}

function postCard(draw: Draw, carrier: Carrier): HTMLElement {
  const post = fullPost(draw, carrier);
  return el(
    "div",
    { id: "made", className: "card" },
    el("h2", {}, "The draw is made. Post this one only."),
    p(`Entrants must note it before ${moment(draw.time - MINUTE)}. Post it where posts are dated, and do not edit it.`),
    !isStored(draw) && el("p", "notice", "This browser cannot keep the draw. Copy or save it before you leave."),
    ...(carrier.by === "file" ? fileSteps(draw, carrier.name) : []),
    ...copyBox("post", "post", post, 6, "primary"),
    post.length > LONGEST_ON_DISCORD && hint("This is too long for one message on Discord."),
  );
}

const afterwardsFold = (draw: Draw, carrier: Carrier): HTMLElement =>
  fold(
    "afterwards",
    "What happens next",
    ...drawFacts(draw),
    p(`Then the same ${carrier.by} shows the result on the verify page, to everyone. You cannot stop it.`),
    p("That does not show that the list is complete, that the entries are real people, or that a prize was given."),
  );

export function postScreen(draw: Draw): Child[] {
  const carrier = carrierHere(draw);
  return [
    addressWarning(),
    postCard(draw, carrier),
    shortPostFold(draw, carrier),
    captionFold(draw, carrier),
    carrier.by !== "file" && carrierCard(draw, carrier),
    afterwardsFold(draw, carrier),
  ];
}

/** The last minute, in which a post would ask entrants for what they can no longer do. */
export function closingScreen(draw: Draw): Child[] {
  const carrier = carrierHere(draw);
  return [
    el(
      "div",
      { id: "closing", className: "card" },
      ...drawFacts(draw),
      p("The time for entrants to note this draw is over. If you posted it, there is nothing to do but wait."),
    ),
    carrierCard(draw, carrier),
  ];
}
