// What the box on trust says about the reader's other notes.
import { counted } from "../src/english.ts";
import type { Drawn, Waiting } from "./protocol.ts";
import { castsDoubt, type Rival } from "./rivals.ts";

function aboutDraws({ holding, basis }: Drawn | Waiting, draws: Rival[]): string {
  if (draws.some(({ answer }) => answer?.same)) return "You said that another draw is for the same thing.";
  if (holding && !basis.note) return "This ticket is not for any announcement that you noted.";
  return `You ${basis.note ? "also " : ""}noted ${counted(draws.length, "other draw")}, which may be for the same thing.`;
}

/** One sentence for each kind of rival that the reader has not cleared. */
export function rivalCautions(report: Drawn | Waiting, rivals: Rival[]): string[] {
  const standing = (kind: Rival["kind"]) => rivals.filter((rival) => rival.kind === kind && castsDoubt(rival));
  const sentences: string[] = [];
  if (standing("draw").length > 0) sentences.push(aboutDraws(report, standing("draw")));
  if (standing("ticket of another draw").length > 0) sentences.push("No ticket that you noted is for this draw.");
  if (standing("ticket of this draw").length > 0) {
    sentences.push(
      report.basis.ticketNote
        ? "You noted another ticket for this draw too."
        : "This is not the ticket that you noted for this draw.",
    );
  }
  return sentences;
}

/** An answer that was given with the result in view could be swayed by it, so the verdict names it. */
export function lateAnswers({ revealedIds }: Drawn, rivals: Rival[]): string[] {
  const isLate = ({ answer }: Rival) =>
    answer?.same === false && answer.afterResults.some((id) => revealedIds.includes(id));
  return rivals.some(isLate) ? ["This rests on what you said of your other notes after the result."] : [];
}
