// Creates the web workers in which Python runs, and passes messages to and from them.
// This file runs on the page; worker.js runs inside each worker.

const WORKER_SCRIPT = new URL("worker_entry.js", import.meta.url);
const PRINT_BATCH_MS = 30;

export const workersByKernelId = new Map();

class PythonWorker extends Worker {
  status = {}; // the latest that worker.js has reported: {failure, stopUrl}
  #kernelScriptLoaded; // a promise
  #kernelId;
  #pendingPrint;

  constructor() {
    super(WORKER_SCRIPT, { type: "module" });
    this.addEventListener("message", (event) => {
      Object.assign(this.status, event.data?.warlab);
      if (event.isTrusted) this.#batchPrints(event); // the events of #flushPrints aren't trusted
    });
  }

  /** Run one of the TASKS in worker.js, and return its result. */
  async runTask(name, ...args) {
    const { port1, port2 } = new MessageChannel();
    super.postMessage({ warlab: [name, ...args] }, [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    if ("error" in data) throw new Error(data.error);
    return data.result;
  }

  /** Load JupyterLite's kernel into the worker. JupyterLite's messages wait until it is there. */
  loadKernelScript(url) {
    this.#kernelScriptLoaded = this.runTask("importScript", String(url));
    this.#kernelScriptLoaded.catch(() => (this.status.failure = "unreachable"));
  }

  postMessage(message, ...rest) {
    // JupyterLite's first message says which kernel this worker belongs to.
    this.#kernelId ??= JSON.stringify(message).match(/"kernelId":"(.+?)"/)?.[1];
    workersByKernelId.set(this.#kernelId, this);
    this.#kernelScriptLoaded.then(() => super.postMessage(message, ...rest));
  }

  /**
   * Merge printed text that arrives close together. Each argument of print() comes as a message of
   * its own, and JupyterLab would redraw the output for every one.
   */
  #batchPrints(event) {
    const message = event.data?._kernelMessage;
    const isPrint = message?.type === "stream";
    if (!isPrint || message.bundle.name !== this.#pendingPrint?.bundle.name) this.#flushPrints();
    if (!isPrint) return;
    event.stopImmediatePropagation();
    if (this.#pendingPrint) {
      this.#pendingPrint.bundle.text += message.bundle.text;
    } else {
      this.#pendingPrint = message;
      setTimeout(() => this.#flushPrints(), PRINT_BATCH_MS);
    }
  }

  #flushPrints() {
    const data = { _kernelMessage: this.#pendingPrint };
    if (this.#pendingPrint) this.dispatchEvent(new MessageEvent("message", { data }));
    this.#pendingPrint = undefined;
  }
}

// To save time, the first Python starts while JupyterLab is still loading. Python reaches the
// student's files through the service worker, though, and on a first visit there is none yet.
// Python then starts only when JupyterLite asks for it.
let prestartedWorker = navigator.serviceWorker?.controller ? new PythonWorker() : null;

// On a second visit, JupyterLite would unregister every service worker that it finds, and register
// a new one. On a slow computer that one comes too late, and Python starts without the student's
// files. So JupyterLite is shown an empty list.
if (prestartedWorker) navigator.serviceWorker.getRegistrations = async () => [];

// When JupyterLite creates a worker for a Python kernel, it gets a PythonWorker instead.
window.Worker = new Proxy(Worker, {
  construct(OriginalWorker, [script, options]) {
    if (!String(script).includes("pyodide-kernel")) return new OriginalWorker(script, options);
    const worker = prestartedWorker ?? new PythonWorker();
    prestartedWorker = null;
    worker.loadKernelScript(script);
    return worker;
  },
});
