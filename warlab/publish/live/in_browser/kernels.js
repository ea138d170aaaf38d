// The page's side of the workers that hold Python. worker.js is the other side.

const WORKER = new URL("worker_entry.js", import.meta.url);
const GATHER_PRINTS = 30; // milliseconds

export const workers = new Map(); // by their kernels' ids

class PythonWorker extends Worker {
  news = {}; // what worker.js has told us
  #joined;
  #kernelId;
  #printed;

  constructor() {
    super(WORKER, { type: "module" });
    this.addEventListener("message", (event) => {
      Object.assign(this.news, event.data?.warlab);
      if (event.isTrusted) this.#gatherPrints(event);
    });
  }

  /** Have worker.js do one of its TASKS. */
  async ask(...task) {
    const { port1, port2 } = new MessageChannel();
    super.postMessage({ warlab: task }, [port2]);
    const { data } = await new Promise((done) => (port1.onmessage = done));
    if ("error" in data) throw new Error(data.error);
    return data.result;
  }

  /** Add JupyterLite's script to the worker. JupyterLite's messages wait until it is there. */
  join(script) {
    this.#joined = this.ask("join", String(script));
    this.#joined.catch(() => (this.news.failure = "unreachable"));
    return this;
  }

  postMessage(message, ...rest) {
    this.#kernelId ??= JSON.stringify(message).match(/"kernelId":"(.+?)"/)?.[1];
    workers.set(this.#kernelId, this);
    this.#joined.then(() => super.postMessage(message, ...rest));
  }

  /** Each word of a print comes as a message, and JupyterLab would draw the output again for each. */
  #gatherPrints(event) {
    const message = event.data?._kernelMessage;
    const isPrint = message?.type === "stream";
    if (!isPrint || message.bundle.name !== this.#printed?.bundle.name) this.#passPrintsOn();
    if (!isPrint) return;
    event.stopImmediatePropagation();
    if (this.#printed) {
      this.#printed.bundle.text += message.bundle.text;
    } else {
      this.#printed = message;
      setTimeout(() => this.#passPrintsOn(), GATHER_PRINTS);
    }
  }

  #passPrintsOn() {
    const data = { _kernelMessage: this.#printed };
    if (this.#printed) this.dispatchEvent(new MessageEvent("message", { data }));
    this.#printed = undefined;
  }
}

// The first Python starts while JupyterLab does. But it reaches the student's files through
// JupyterLite's service worker, so on a first visit it waits until JupyterLite asks for it.
let early = navigator.serviceWorker?.controller ? new PythonWorker() : null;

// On a second visit JupyterLite would throw away every service worker that it finds, and make a new
// one. That waits for the busy Python, which on a slow computer then starts without her files.
if (early) navigator.serviceWorker.getRegistrations = async () => [];

window.Worker = new Proxy(Worker, {
  construct(PlainWorker, [script, options]) {
    if (!String(script).includes("pyodide-kernel")) return new PlainWorker(script, options);
    const worker = early ?? new PythonWorker();
    early = null;
    return worker.join(script);
  },
});
