// One input, from the moment that it is handed over until another replaces it. Nothing carries over to the next.
import { Beacon } from "./beacon.ts";
import { Checker } from "./checker.ts";
import type { Child } from "./dom.ts";
import { closeNotes, keepNote, keptNotes } from "./notes.ts";
import { type Drawn, type Entered, type Job, type Medium, type Published, type Report, refusal } from "./protocol.ts";
import { rivalsOf } from "./rivals.ts";
import { drawnScreen } from "./screens/drawn.ts";
import { failedScreen, refusalScreen } from "./screens/failed.ts";
import type { Actions } from "./screens/step.ts";
import { uncheckedScreen } from "./screens/unchecked.ts";
import { waitingScreen } from "./screens/waiting.ts";
import { keepTicket, keptTickets } from "./ticket-notes.ts";

export type Stage = {
  busy(): void;
  /** Shows a result that has no verdict yet, until the next report. An empty screen takes it away. */
  showUnchecked(screen: Child[]): void;
  /** `entered` is what the report was made with, or null if the input could not be read. */
  present(report: Report, screen: Child[], entered: Entered | null): void;
  notesChanged(): void;
};

export class Visit {
  private readonly checker = new Checker(() => this.present(refusal("crash"), null));
  private readonly beacon = new Beacon((round, signature) => this.checker.ask("verifiedTime", round, signature), {
    beforeCheck: (signature) => this.showFirstOffer(signature),
    refused: (signature) => {
      if (signature === this.firstOffer) this.stage.showUnchecked([]);
    },
  });
  private screen = new AbortController();
  private isRead = false;
  private entered: Entered = {};
  private published?: Published;
  /** The first signature that a relay or the reader gave for a public draw's round. */
  private firstOffer?: string;

  constructor(
    private readonly stage: Stage,
    private readonly medium: Medium,
  ) {}

  async open(source: Blob | string): Promise<void> {
    this.stage.busy();
    const problem = await this.checker.ask("read", source);
    if (problem) return this.present(problem, null);
    this.isRead = true;
    void this.showUnchecked(this.job());
    void this.examine();
  }

  /** Judges the input with the notes as they are now. */
  async examine(entered = this.entered): Promise<void> {
    if (!this.isRead) return;
    this.entered = entered;
    this.screen.abort();
    this.stage.busy();
    const report = await this.checker.ask("examine", this.job());
    this.present(report, entered);
  }

  close(): void {
    this.isRead = false;
    this.screen.abort();
    this.checker.stop();
  }

  private job(published = this.published): Job {
    return { notes: keptNotes().map(({ note }) => note), tickets: keptTickets(), entered: this.entered, published };
  }

  /** The worker answers in order, so this is shown before the answer to any check that is asked for after it. */
  private async showUnchecked(job: Job): Promise<void> {
    const result = await this.checker.ask("unchecked", job);
    if (result) this.stage.showUnchecked(uncheckedScreen(result));
  }

  /** Only the first offer is shown early, so that a relay that lies cannot keep putting false results on the screen. */
  private showFirstOffer(signature: string): void {
    if (this.firstOffer !== undefined) return;
    this.firstOffer = signature;
    void this.showUnchecked(this.job({ signature, now: this.beacon.now() }));
  }

  private present(report: Report, entered: Entered | null): void {
    this.screen.abort();
    this.screen = new AbortController();
    this.stage.present(report, this.screenFor(report), entered);
    if (report.type === "drawn") this.closeNotesOnceSeen(report);
  }

  private screenFor(report: Report): Child[] {
    switch (report.type) {
      case "refusal":
        return refusalScreen(report);
      case "failed":
        return failedScreen(report);
      case "waiting":
        return waitingScreen(report, rivalsOf(report, keptNotes(), keptTickets()), this.actions());
      case "drawn":
        return drawnScreen(report, rivalsOf(report, keptNotes(), keptTickets()), this.actions());
    }
  }

  private actions(): Actions {
    return {
      checker: this.checker,
      beacon: this.beacon,
      medium: this.medium,
      answered: () => void this.examine(),
      signal: this.screen.signal,
      keep: (note) => this.afterNoting(keepNote(note)),
      keepTicket: (note) => this.afterNoting(keepTicket(note)),
      finish: (signature) => {
        this.published = { signature, now: this.beacon.now() };
        void this.examine();
      },
    };
  }

  private afterNoting(wasKept: boolean): boolean {
    if (!wasKept) return false;
    this.stage.notesChanged();
    void this.examine();
    return true;
  }

  /** A result in a hidden tab has not been seen, so its note stays open. */
  private closeNotesOnceSeen({ revealedIds }: Drawn): void {
    const closeIfVisible = () => {
      if (document.hidden) return;
      closeNotes(revealedIds);
      this.stage.notesChanged();
    };
    closeIfVisible();
    document.addEventListener("visibilitychange", closeIfVisible, { signal: this.screen.signal });
  }
}
