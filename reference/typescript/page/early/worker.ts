// Runs as soon as the worker's code is there, so that a worker starts up while the page's own code arrives.
const code = new Blob([document.getElementById("worker")?.textContent ?? ""], { type: "text/javascript" });
window.workerAddress = URL.createObjectURL(code);
window.spareWorker = new Worker(window.workerAddress);
// Nobody hears of this failure. An input then gets a new worker, whose failure is shown.
window.spareWorker.onerror = () => {
  window.spareWorker = undefined;
};
