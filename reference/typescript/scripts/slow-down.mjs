// A thread that lets some processes run for only part of the time. Chromium's own CPU throttling slows a page's main
// thread alone, and this page does its work in a worker.
import { workerData } from "node:worker_threads";

const { processIds, factor, done } = workerData;
const RUN = 2;

function signalAll(signal) {
  for (const id of processIds) {
    try {
      process.kill(id, signal);
    } catch {
      // Chromium has ended a spare process.
    }
  }
}

const sleep = (milliseconds) => Atomics.wait(done, 0, 0, milliseconds);

while (Atomics.load(done, 0) === 0) {
  signalAll("SIGSTOP");
  sleep(RUN * (factor - 1));
  signalAll("SIGCONT");
  sleep(RUN);
}
