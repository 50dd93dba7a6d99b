// The page's side of the worker that reads and judges an input.
import { byId } from "./dom.ts";
import type { Methods, Request } from "./protocol.ts";

/** The worker's code is in the page as text, so that the page is one file. */
const WORKER_ADDRESS = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

/** The worker for one input. It answers in order, and once stopped it answers nothing. */
export class Checker {
  private readonly worker = new Worker(WORKER_ADDRESS);
  private waiting: ((reply: never) => void)[] = [];

  constructor(onCrash: () => void) {
    this.worker.onmessage = ({ data }) => this.waiting.shift()?.(data as never);
    this.worker.onerror = onCrash;
  }

  ask<Name extends keyof Methods>(
    method: Name,
    ...parameters: Parameters<Methods[Name]>
  ): Promise<ReturnType<Methods[Name]>> {
    this.worker.postMessage({ method, parameters } satisfies Request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  stop(): void {
    this.waiting = [];
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
  }
}
