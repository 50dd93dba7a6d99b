// What the beacon has published, as far as the page has verified it.
import type { Checker } from "./checker.ts";
import type { Round, Stamp } from "./protocol.ts";
import { type Answer, ask, roundAddresses } from "./relay.ts";

export class Beacon {
  /** How far a verified round has shown the device's clock to be behind. */
  private lag = 0;
  /** By address, requests whose answers have not been used yet. */
  private readonly askedAhead = new Map<string, Promise<Answer | null>>();

  constructor(private readonly checker: Checker) {}

  /** The later of the device's time and the beacon's. */
  now(): number {
    return Date.now() + this.lag;
  }

  /** Corrects `now` by the latest round that holds, and says whether there was one. A relay can be stale, so all are heard. */
  async checkClock({ chainHash }: Round): Promise<boolean> {
    const answers = await Promise.all(roundAddresses(chainHash, "latest").map(ask));
    const latestFirst = answers.filter((answer) => answer !== null).sort((a, b) => b.round - a.round);
    for (const { round, signature } of latestFirst) {
      const time = await this.checker.ask("verifiedTime", round, signature);
      if (time === null) continue;
      this.lag = Math.max(this.lag, time - Date.now());
      return true;
    }
    return false;
  }

  /** The time for a note that is made now. */
  async stamp(round: Round): Promise<Stamp> {
    const timeChecked = await this.checkClock(round);
    return { notedAt: this.now(), timeChecked };
  }

  async holds({ round }: Round, signature: string): Promise<boolean> {
    return (await this.checker.ask("verifiedTime", round, signature)) !== null;
  }

  /** Asks for a round that is due, so that the relays answer while the draw is being checked. */
  askAhead({ chainHash, round, time }: Round): void {
    if (this.now() < time) return;
    for (const address of roundAddresses(chainHash, round)) this.askedAhead.set(address, ask(address));
  }

  private answerFrom(address: string): Promise<Answer | null> {
    const answer = this.askedAhead.get(address) ?? ask(address);
    this.askedAhead.delete(address);
    return answer;
  }

  /** The round's signature from the first relay to give one that holds, or null. */
  fetchSignature(round: Round): Promise<string | null> {
    void this.checker.ask("prepare", round.round);
    const attempts = roundAddresses(round.chainHash, round.round).map(async (address) => {
      const answer = await this.answerFrom(address);
      if (answer && (await this.holds(round, answer.signature))) return answer.signature;
      throw new Error("The relay gave no signature that holds.");
    });
    return Promise.any(attempts).catch(() => null);
  }
}
