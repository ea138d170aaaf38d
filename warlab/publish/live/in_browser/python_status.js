// Shows the state of the current notebook's Python in the status bar, and handles the buttons that
// depend on it: stop (■), restart, and downloading a page to hand in.

import { workersByKernelId } from "./kernel_workers.js";
import { RUNTIME_FOLDER } from "./runtime_folder.js"; // written by build.py
import { downloadCurrentDocument, downloadText } from "./saving.js";
import { SITE_URL } from "./site_url.js";
import { hideMessage, isShowing, showMessage } from "./status_bar.js";

// How long each of these may take before the status bar mentions it.
const SLOW_START_SECONDS = 120;
const SLOW_CELL_SECONDS = 8;
const SLOW_STOP_SECONDS = 3;

const SAVED_IN_BROWSER =
  "Your work is saved in this browser only" +
  (navigator.vendor.startsWith("Apple") ? ", and Safari erases it after 7 days away" : "") +
  ". In a private or guest window, or on a shared computer, download it before you leave.";
const AFTER_RESTART = "Your code stays, but you must run the cells above it again.";
const NO_FILES =
  "Python can't see the files in the list, and files that it saves will be lost. " +
  "Load this page again. If that doesn't help, use https:// and a window that isn't private.";
const WRONG_CONTENT_TYPE =
  "Python can't start. Tell your teacher: this web space must send .wasm files as application/wasm.";

// For each state: the message's kind, its text, and whether it has a "Restart Python" button.
const MESSAGES = {
  noNotebook: ["info", "To open a lesson, double-click it in the list of files."],
  starting: ["wait", "Python is starting. Read on, but run no cell until this line turns green."],
  slowStart: ["wait", "Python still hasn't started. Check the connection, and load this page again."],
  unreachable: ["bad", "Python couldn't be fetched. Check the connection, and try again.", true],
  unsupported: ["bad", "Python can't start in this browser. Try a recent Chrome, Edge or Firefox.", true],
  ready: ["good", `Python is ready. ${SAVED_IN_BROWSER}`],
  readyWithoutStorage: ["good", "Python is ready."],
  waitingForInput: ["info", "Python is waiting for you. Type in the box under the cell, and press Enter."],
  slowCell: ["wait", "A cell is still running. If it is an endless loop, press ■ to stop it."],
  notStopping: ["wait", `That cell hasn't stopped. Press ■ again, or restart Python. ${AFTER_RESTART}`, true],
  // A loop with a bare `except:` around input() catches the KeyboardInterrupt, and asks again.
  notStoppingAtInput: [
    "wait",
    "That cell hasn't stopped, and is asking again. To end it, type a valid answer in the box under " +
      "the cell and press Enter, or restart Python.",
    true,
  ],
  crashed: ["bad", `Python has crashed. Endless recursion is one cause. Restart it. ${AFTER_RESTART}`, true],
  shutDown: ["bad", "This notebook's Python is shut down.", true],
};

const secondsSince = (time) => (Date.now() - time) / 1000;

/** Tracks the Python kernel of one notebook or console. */
class KernelMonitor {
  #statusChangedAt = Date.now();
  #stopPressedAt = null;
  #hasStarted = false;

  constructor(panel) {
    this.panel = panel;
    this.session = panel.sessionContext;
    this.session.statusChanged.connect(() => this.#onStatusChange());
    this.session.kernelChanged.connect(() => this.#onStatusChange());
    this.#onStatusChange();
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  get #worker() {
    return workersByKernelId.get(this.kernel?.id);
  }

  /** The box of a waiting input(). JupyterLab keeps an answered one, hidden, for half a second. */
  get #inputBox() {
    return this.panel.node.querySelector(".jp-Stdin-input:not(.jp-OutputArea-stdin-hiding *)");
  }

  #onStatusChange() {
    const { kernel } = this;
    this.#statusChangedAt = Date.now();
    this.#stopPressedAt = null;
    if (!["idle", "busy"].includes(kernel?.status)) this.#hasStarted = false;
    else if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.#checkFileAccess();
    }
    if (kernel && !Object.hasOwn(kernel, "interrupt")) {
      // JupyterLite's own interrupt only cancels the queued cells, so add stopping the running one.
      const cancelQueuedCells = kernel.interrupt.bind(kernel);
      kernel.interrupt = () => cancelQueuedCells().then(() => this.#stopRunningCell());
    }
  }

  async #checkFileAccess() {
    if (await this.#worker.runTask("canListFiles").catch(() => false)) hideMessage("files");
    else showMessage("files", "bad", NO_FILES);
  }

  #stopRunningCell() {
    if (this.kernel.status !== "busy") return;
    this.#stopPressedAt = Date.now();
    URL.revokeObjectURL(this.#worker.status.stopUrl); // worker.js explains this signal
    // A waiting input() must return before Python can notice the signal.
    this.#inputBox?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }

  /** One of the keys of MESSAGES. */
  get state() {
    if (!this.kernel && this.session.hasNoKernel && this.session.isReady) return "shutDown";
    if (this.#worker?.status.failure) return this.#worker.status.failure;
    if (!this.#hasStarted) {
      return secondsSince(this.#statusChangedAt) < SLOW_START_SECONDS ? "starting" : "slowStart";
    }
    if (this.kernel.status === "busy") {
      if (this.#stopPressedAt && secondsSince(this.#stopPressedAt) > SLOW_STOP_SECONDS) {
        return this.#inputBox ? "notStoppingAtInput" : "notStopping";
      }
      if (this.#inputBox) {
        this.#statusChangedAt = Date.now(); // time spent typing doesn't make the cell slow
        return "waitingForInput";
      }
      if (secondsSince(this.#statusChangedAt) > SLOW_CELL_SECONDS) return "slowCell";
    }
    return isShowing("storage") ? "readyWithoutStorage" : "ready";
  }

  /** Download the notebook as one HTML page, to hand in. Python makes it, so it must be idle. */
  async downloadPage() {
    const { model, path } = this.panel.context;
    const buttons = { Close: () => hideMessage("page") };
    if (!["ready", "readyWithoutStorage"].includes(this.state)) {
      return showMessage("page", "bad", "Python makes the page, so try again when its line is green.", buttons);
    }
    showMessage("page", "wait", "Making the page…");
    try {
      const page = await this.#worker.runTask("makeHandInPage", model.toString(), path);
      downloadText(path.replace(/\.ipynb$/, ".html"), page, "text/html");
      hideMessage("page");
    } catch (error) {
      showMessage("page", "bad", `The page couldn't be made. ${error.message}`, buttons);
    }
  }

  restart() {
    hideMessage("page");
    return this.kernel ? this.session.restartKernel() : this.session.changeKernel({ name: "python" });
  }
}

const monitors = new WeakMap(); // by notebook or console

/** Show the state of this widget's Python. `widget` is undefined until JupyterLab has started. */
export function showPythonStatus(widget) {
  for (const panel of widget ? window.jupyterapp.shell.widgets("main") : []) {
    if (panel.sessionContext && !monitors.has(panel)) monitors.set(panel, new KernelMonitor(panel));
  }
  const monitor = monitors.get(widget);
  const [kind, text, offersRestart] = MESSAGES[monitor?.state ?? (widget ? "noNotebook" : "starting")];
  const buttons = offersRestart ? { "Restart Python": () => monitor.restart() } : {};
  buttons["Download this notebook"] = downloadCurrentDocument;
  if (monitor && widget.context) buttons["Download as a page"] = () => monitor.downloadPage();
  showMessage("python", kind, text, buttons);
}

/** Browsers run WebAssembly only if the server labels it correctly, and many servers don't. */
export async function checkWasmContentType() {
  const url = new URL(`${RUNTIME_FOLDER}pyodide.asm.wasm`, SITE_URL);
  // Bypass the cache, or a new ETag in the response would make the browser drop its copy of the file.
  const response = await fetch(url, { method: "HEAD", cache: "no-store" });
  if (!response.ok || response.headers.get("Content-Type") !== "application/wasm") {
    showMessage("server", "bad", WRONG_CONTENT_TYPE);
  }
}
