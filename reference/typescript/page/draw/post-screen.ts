// A draw that is made: what to post, and what to do next.
import { heldInTime } from "../../src/times.ts";
import { copyBox, saveFile } from "../copy.ts";
import { button, type Child, el, fold, hint, p } from "../dom.ts";
import { moment } from "../times.ts";
import type { Draw } from "./draw.ts";
import { isStored } from "./made.ts";
import { asFile, type Carrier, carrierOf, fullPost, shortPost } from "./posts.ts";
import { qrCode } from "./qr.ts";
import { drawFacts } from "./review-screen.ts";

const MINUTE = 60_000;
const LONGEST_ON_DISCORD = 2000;
const THIS_DEVICE = /^(localhost|127\.[\d.]+|\[::1\])$/;

const VERIFY_PAGE = new URL("verify.html", location.href).href;
/** A phone may open a saved file under a scheme of its own, such as `content:`. */
const IS_SERVED = location.protocol === "https:" || location.protocol === "http:";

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

function shortPostCard(draw: Draw, carrier: Carrier): HTMLElement {
  const fitting = carrier.by === "code" ? asFile(draw, null) : carrier;
  const post = shortPost(draw, fitting);
  const lacksPrizes = draw.prizes !== null && !post.includes(`Prizes: ${draw.prizes}`);
  return el(
    "div",
    "card",
    ...copyBox("short-post", "short post", post, 4),
    hint(
      "This one fits X.",
      lacksPrizes && " It has no room for the prizes, which entrants see when they open the draw.",
      fitting.by === "file" && " It goes with the file: say in a reply where to get that.",
    ),
    carrier.by === "code" && fitting.by === "file" && saveButton(draw, fitting.name, "wide"),
  );
}

function carrierCard(carrier: Carrier): Child {
  if (carrier.by === "file") return null;
  if (carrier.by === "code") return el("div", "card", ...copyBox("code", "code", carrier.code, 2));
  const open = el("a", { href: carrier.link, target: "_blank" }, "Open the draw as entrants will");
  return el("div", "card", ...copyBox("link", "link", carrier.link, 2), p(open), ...qrCode(carrier.link));
}

function deadline({ time }: Draw): string {
  if (!heldInTime(Date.now(), time)) return "It is too late to post this draw: nobody could note it in time.";
  return `Entrants must note it before ${moment(time - MINUTE)}. Post it where posts are dated, and do not edit it.`;
}

export function postScreen(draw: Draw, back: () => void): Child[] {
  const carrier = carrierOf(draw, IS_SERVED ? VERIFY_PAGE : null);
  const post = fullPost(draw, carrier);
  return [
    addressWarning(),
    el(
      "div",
      { id: "made", className: "card" },
      el("h2", {}, "The draw is made. Post this one only."),
      p(deadline(draw)),
      !isStored(draw) && el("p", "notice", "This browser cannot keep the draw. Copy or save it before you leave."),
      ...(carrier.by === "file" ? fileSteps(draw, carrier.name) : []),
      ...copyBox("post", "post", post, 8, "primary"),
      post.length > LONGEST_ON_DISCORD && hint("This is too long for one message on Discord."),
    ),
    shortPostCard(draw, carrier),
    carrierCard(carrier),
    fold(
      "afterwards",
      "What happens next",
      ...drawFacts(draw),
      p(`Then the same ${carrier.by} shows the result on the verify page, to you and to everyone. You cannot stop it.`),
      p("That does not show that the list is complete, that the entries are real people, or that a prize was given."),
    ),
    el("div", "tools last", button("Back to the form", back)),
  ];
}
