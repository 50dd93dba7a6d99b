// What the beacon has published, as far as the page has verified it.
import type { NoteTime, Round } from "./protocol.ts";
import { ask, latestAnswers, roundAddresses } from "./relay.ts";

/** Is told of each signature that is offered for the draw's own round. */
export type Listener = { beforeCheck(signature: string): void; refused(signature: string): void };

export class Beacon {
  /** How far a verified round has shown the device's clock to be behind. */
  private lag = 0;

  constructor(
    /** Gives the time of a round, or null if the signature does not hold. */
    private readonly verifiedTime: (round: number, signature: string) => Promise<number | null>,
    private readonly listener?: Listener,
  ) {}

  /** The later of the device's time and the beacon's. */
  now(): number {
    return Date.now() + this.lag;
  }

  /** Corrects `now` by the latest round that verifies, and gives that round's time, or null if there is none. */
  async checkClock({ chainHash }: Round): Promise<number | null> {
    for (const { round, signature } of await latestAnswers(chainHash)) {
      const time = await this.verifiedTime(round, signature);
      if (time === null) continue;
      this.lag = Math.max(this.lag, time - Date.now());
      return time;
    }
    return null;
  }

  /** The time for a note that is made now. */
  async noteTime(round: Round): Promise<NoteTime> {
    const timeChecked = (await this.checkClock(round)) !== null;
    return { notedAt: this.now(), timeChecked };
  }

  /** Whether this is the beacon's signature for the draw's round. */
  async holds({ round }: Round, signature: string): Promise<boolean> {
    this.listener?.beforeCheck(signature);
    const time = await this.verifiedTime(round, signature);
    if (time === null) this.listener?.refused(signature);
    return time !== null;
  }

  /** The round's signature from the first relay to give one that holds, or null. */
  fetchSignature(round: Round): Promise<string | null> {
    const attempts = roundAddresses(round.chainHash, round.round).map(async (address) => {
      const answer = await ask(address);
      if (answer && (await this.holds(round, answer.signature))) return answer.signature;
      throw new Error("The relay gave no signature that holds.");
    });
    return Promise.any(attempts).catch(() => null);
  }
}
