import type { Methods, Request } from "./protocol.ts";

/** A worker that has served no input. */
function freshWorker(): Worker {
  const worker = window.spareWorker ?? new Worker(window.workerAddress);
  window.spareWorker = undefined;
  return worker;
}

/** The worker for one input. It answers in order, and once stopped it answers nothing. */
export class Checker {
  private readonly worker = freshWorker();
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
