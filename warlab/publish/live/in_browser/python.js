// The page's side of each notebook's Python: stopping it, and saying truly what it is doing.

import { isSaid, say, SITE, unsay } from "./bar.js";
import { workers } from "./kernels.js";
import { download, offer } from "./work.js";

const LONG_START = 120; // seconds
const LONG_CELL = 8;
const LONG_STOP = 3;

const KEPT_HERE =
  "Your work is saved in this browser only" +
  (navigator.vendor.startsWith("Apple") ? ", and Safari erases it after 7 days away" : "") +
  ". In a private or guest window, or on a shared computer, download it before you leave.";
const AFTER_RESTART = "Your code stays, but you must run the cells above it again.";
const NO_FILES =
  "Python can't see the files in the list, and files that it saves will be lost. " +
  "Load this page again. If that doesn't help, use https:// and a window that isn't private.";
const BAD_SERVER =
  "Python can't start. Tell your teacher: this web space must send .wasm files as application/wasm.";

// For each state: the line's colour, its words, and whether it offers a restart.
const LINES = {
  elsewhere: ["news", "To open a lesson, double-click it in the list of files."],
  starting: ["wait", "Python is starting. Read on, but run no cell until this line turns green."],
  slow: ["wait", "Python still hasn't started. Check the connection, and load this page again."],
  unreachable: ["bad", "Python couldn't be fetched. Check the connection, and try again.", true],
  refused: ["bad", "Python can't start in this browser. Try a recent Chrome, Edge or Firefox.", true],
  ready: ["good", `Python is ready. ${KEPT_HERE}`],
  unsaved: ["good", "Python is ready."],
  asking: ["news", "Python is waiting for you. Type in the box under the cell, and press Enter."],
  long: ["wait", "A cell is still running. If it is an endless loop, press ■ to stop it."],
  stuck: ["wait", `That cell hasn't stopped. Press ■ again, or restart Python. ${AFTER_RESTART}`, true],
  dead: ["bad", `Python has crashed. Endless recursion is one cause. Restart it. ${AFTER_RESTART}`, true],
  off: ["bad", "This notebook's Python is shut down.", true],
};

/** Follows the Python of one notebook or console. */
class Python {
  #since = Date.now(); // when its status last changed
  #started = false;
  #stoppedAt = null;

  constructor(panel) {
    this.panel = panel;
    this.session = panel.sessionContext;
    this.session.statusChanged.connect(() => this.#follow());
    this.session.kernelChanged.connect(() => this.#follow());
    this.#follow();
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  get #worker() {
    return workers.get(this.kernel?.id);
  }

  /** A box that has been answered stays, hidden, for half a second. */
  get #question() {
    return this.panel.node.querySelector(".jp-Stdin-input:not(.jp-OutputArea-stdin-hiding *)");
  }

  #follow() {
    const { kernel } = this;
    this.#since = Date.now();
    this.#stoppedAt = null;
    if (!["idle", "busy"].includes(kernel?.status)) this.#started = false;
    else if (!this.#started) {
      this.#started = true;
      this.#checkFiles();
    }
    if (kernel && !Object.hasOwn(kernel, "interrupt")) {
      const dropWaitingCells = kernel.interrupt.bind(kernel); // all that JupyterLite's ■ does
      kernel.interrupt = () => dropWaitingCells().then(() => this.#stop());
    }
  }

  async #checkFiles() {
    if (await this.#worker.ask("seesFiles").catch(() => false)) unsay("files");
    else say("files", "bad", NO_FILES);
  }

  #stop() {
    if (this.kernel.status !== "busy") return;
    this.#stoppedAt = Date.now();
    URL.revokeObjectURL(this.#worker.news.stopAddress); // see worker.js
    this.#question?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }

  get state() {
    const seconds = (since) => (Date.now() - since) / 1000;
    if (!this.kernel && this.session.hasNoKernel && this.session.isReady) return "off";
    if (this.#worker?.news.failure) return this.#worker.news.failure;
    if (!this.#started) return seconds(this.#since) < LONG_START ? "starting" : "slow";
    if (this.kernel.status === "busy") {
      if (this.#stoppedAt && seconds(this.#stoppedAt) > LONG_STOP) return "stuck";
      if (this.#question) {
        this.#since = Date.now();
        return "asking";
      }
      if (seconds(this.#since) > LONG_CELL) return "long";
    }
    return isSaid("storage") ? "unsaved" : "ready";
  }

  /** Download the notebook as one page, to hand in. Python makes it, so it must be free. */
  async downloadPage() {
    const { model, path } = this.panel.context;
    const name = path.split("/").pop();
    const close = { Close: () => unsay("page") };
    if (!["ready", "unsaved"].includes(this.state)) {
      return say("page", "bad", "Python makes the page, so try again when its line is green.", close);
    }
    say("page", "wait", "Making the page…");
    try {
      const page = await this.#worker.ask("makePage", model.toString(), name);
      offer(name.replace(/\.ipynb$/, ".html"), page, "text/html");
      unsay("page");
    } catch (error) {
      say("page", "bad", `The page couldn't be made. ${error.message}`, close);
    }
  }

  restart() {
    unsay("page");
    return this.kernel ? this.session.restartKernel() : this.session.changeKernel({ name: "python" });
  }
}

const pythons = new WeakMap();

/** `front` is the widget in front, once JupyterLab has one. */
export function sayWhatPythonDoes(front) {
  for (const panel of front ? window.jupyterapp.shell.widgets("main") : []) {
    if (panel.sessionContext && !pythons.has(panel)) pythons.set(panel, new Python(panel));
  }
  const python = pythons.get(front);
  const [kind, words, offersRestart] = LINES[python?.state ?? (front ? "elsewhere" : "starting")];
  const buttons = offersRestart ? { "Restart Python": () => python.restart() } : {};
  buttons["Download this notebook"] = download;
  if (python && front.context) buttons["Download as a page"] = () => python.downloadPage();
  say("python", kind, words, buttons);
}

export async function checkServer() {
  const answer = await fetch(new URL("pyodide/pyodide.asm.wasm", SITE), { method: "HEAD" });
  const kind = answer.headers.get("Content-Type");
  if (!answer.ok || kind !== "application/wasm") say("server", "bad", BAD_SERVER);
}
