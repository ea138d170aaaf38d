// Runs before JupyterLite starts. It brings a new export's lessons to a student without touching
// her work, and adds a bar that tells her what Python is doing and whether her work is kept.

const SITE = new URL(".", import.meta.url);
const STORAGE = `JupyterLite Storage - ${SITE.pathname}`; // JupyterLite's own name for it
const SEEN = `warlab editions - ${SITE.pathname}`;
const LONG_CELL = 8; // seconds
const LONG_START = 120;

// Ask the server each time whether a lesson has changed. An unchanged one isn't sent again.
const plainFetch = window.fetch;
window.fetch = (address, options) => plainFetch(address, { cache: "no-cache", ...options });

// ---- The bar ----

const STYLE = `
body { display: flex; flex-direction: column; height: 100vh; }
body > #main { position: relative !important; flex: 1; }
#warlab-bar { order: -1; z-index: 2000; font: 14px/1.4 system-ui, sans-serif; color: #1b1b22; }
#warlab-bar p { display: flex; gap: 12px; align-items: center; margin: 0; padding: 3px 12px; }
#warlab-bar span { flex: 1; padding: 3px 0; }
#warlab-bar .wait { background: #ffe9a8; }
#warlab-bar .good { background: #d3f0dc; }
#warlab-bar .news { background: #d6eaff; }
#warlab-bar .bad { background: #ffd2cc; font-weight: 600; }
#warlab-bar button { padding: 1px 10px; border: 1px solid #666; border-radius: 5px; cursor: pointer; }
#warlab-bar button { background: #fff; color: inherit; font: inherit; }
@media print { #warlab-bar { display: none; } }`;

const bar = Object.assign(document.createElement("div"), { id: "warlab-bar", role: "status" });
document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
if (!document.body) await new Promise((done) => addEventListener("DOMContentLoaded", done));
document.body.prepend(bar);
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);
const lines = new Map();

/** Show a line about this topic, in place of the last one. `buttons` is {label: action}. */
function say(topic, kind, words, buttons = {}) {
  if (!lines.has(topic)) lines.set(topic, bar.appendChild(document.createElement("p")));
  const line = lines.get(topic);
  if (line.firstChild?.textContent === words) return;
  line.className = kind;
  line.replaceChildren(Object.assign(document.createElement("span"), { textContent: words }));
  for (const [textContent, onclick] of Object.entries(buttons)) {
    line.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
}

function unsay(topic) {
  lines.get(topic)?.remove();
  lines.delete(topic);
}

// ---- Her work ----

const command = (name, options) => window.jupyterapp.commands.execute(name, options);

/** Download the open notebook as it is on the screen, even if it can't be saved. */
function download() {
  const { context } = window.jupyterapp.shell.currentWidget ?? {};
  if (!context) return alert("Open the notebook that you want to download, and try again.");
  const href = URL.createObjectURL(new Blob([context.model.toString()]));
  Object.assign(document.createElement("a"), { href, download: context.path.split("/").pop() }).click();
}
const DOWNLOAD = { "Download this notebook": download };

function warnOfLostWork() {
  const words = "This browser can't keep your work. Download it before you close this tab.";
  say("storage", "bad", words, DOWNLOAD);
}

/** Two tabs with the same notebook would save over each other. */
function warnIfOpenTwice(notebook) {
  const name = SITE.pathname + notebook.context.path;
  const words = `${notebook.context.path} is open in another tab. Close this tab, and use that one.`;
  const warning = setTimeout(say, 2000, name, "bad", words);
  const closed = new Promise((done) => notebook.disposed.connect(done));
  function calm() {
    clearTimeout(warning);
    unsay(name);
    return closed; // the lock is ours until then
  }
  closed.then(calm);
  if (navigator.locks) navigator.locks.request(name, calm);
  else calm();
}

/** On a slow computer, JupyterLab takes a save that overlaps another for somebody else's change,
 * and counts as saved what was typed meanwhile. */
function saveOneAtATime(context) {
  const save = context.save.bind(context);
  let saving = null;
  let changed = false;
  context.model.contentChanged.connect(() => (changed = true));
  async function saveNow() {
    changed = false;
    await save().finally(() => (saving = null));
    if (changed) context.model.dirty = true;
  }
  context.save = () => (saving ??= saveNow());
}

/** JupyterLab's own autosave waits ten times as long as its last save took, so it isn't enough. */
function saveIfChanged() {
  const { context } = window.jupyterapp?.shell.currentWidget ?? {};
  const ready = context?.isReady && Object.hasOwn(context, "save") && !lines.has("storage");
  if (ready && context.model.dirty) context.save();
}
setInterval(saveIfChanged, 2000);
document.addEventListener("visibilitychange", saveIfChanged); // a hidden tab may be put to sleep

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A short number that stands for a notebook's cells, whatever their outputs. */
function fingerprint(sources) {
  let number = 0;
  for (const letter of JSON.stringify(sources)) {
    number = (Math.imul(number, 16777619) + letter.codePointAt(0)) | 0;
  }
  return number;
}

/** A saved file hides the site's. Drop it if she has only read or run it; else keep both. */
async function bringNewEditions() {
  const editions = await (await fetch(new URL("editions.json", SITE))).json();
  const seen = JSON.parse(localStorage.getItem(SEEN)) ?? {};
  const opening = indexedDB.open(STORAGE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await finished(opening);
  const files = () => database.transaction("files", "readwrite").objectStore("files");
  try {
    for (const [path, edition] of Object.entries(editions)) {
      const newest = fingerprint(edition);
      const saved = seen[path] === newest ? null : await finished(files().get(path));
      if (saved) {
        const cells = saved.content?.cells;
        const hers = cells && fingerprint(cells.map((cell) => [cell.source].flat().join("")));
        if (cells && hers === seen[path]) await finished(files().delete(path));
        else if (hers !== newest) await addBeside(saved, files);
      }
      seen[path] = newest;
      localStorage.setItem(SEEN, JSON.stringify(seen));
    }
  } finally {
    database.close();
  }
}

async function addBeside(saved, files) {
  const taken = await finished(files().getAllKeys());
  let path = saved.path;
  for (let number = 2; taken.includes(path); number += 1) {
    path = saved.path.replace(/(\.[^./]*)?$/, ` (version ${number})$1`);
  }
  const address = saved.path.split("/").map(encodeURIComponent).join("/");
  const answer = await fetch(new URL(`files/${address}`, SITE));
  if (!answer.ok) throw new Error(`Can't fetch ${saved.path}`);
  const name = path.split("/").pop();
  const copy = { ...saved, name, path, last_modified: new Date().toISOString() };
  if (saved.format === "json") copy.content = await answer.json();
  else if (saved.format === "text") copy.content = await answer.text();
  else copy.content = btoa(Array.from(await answer.bytes(), (n) => String.fromCharCode(n)).join(""));
  await finished(files().put(copy, path));
  const words = `Your teacher has changed ${saved.name}. Yours is as you left it, and the new one is “${name}”.`;
  const open = () => command("docmanager:open", { path }).then(() => unsay(path));
  say(path, "news", words, { "Open the new one": open, Later: () => unsay(path) });
}

// ---- Python ----

const STARTING = "Python is starting. Read on, but run no cell until this line turns green.";
const SLOW = "Python still hasn't started. Check the connection, and load this page again.";
const BUSY =
  "A cell is still running. If it is an endless loop, ■ can't stop it here: restart Python. " +
  "Your code stays, but you must run the cells above it again.";
const READY =
  "Python is ready. Your work is saved in this browser only" +
  (navigator.vendor.startsWith("Apple") ? ", and Safari erases it after 7 days away" : "") +
  ". In a private or guest window, or on a shared computer, download it before you leave.";
const NO_FILES =
  "Python can't see the files in the list, and files that it saves will be lost. " +
  "Load this page again. If that doesn't help, use https:// and a window that isn't private.";
const BAD_SERVER =
  "Python can't start. Tell your teacher: this web space must send .wasm files as application/wasm.";
// Her folder is slow to look in, so imports try it last. Our own load while she reads.
const PREPARE = `
import sys
sys.path.sort(key=lambda folder: folder == "")
import matplotlib.pyplot, warlab`;
const FIND_FILES = 'import os; os.listdir("/drive")';

/** Whether this code runs with no error. It leaves no name behind. */
async function runs(code, kernel) {
  const request = { code: `exec(${JSON.stringify(code)}, {})`, silent: true };
  return (await kernel.requestExecute(request).done).content.status === "ok";
}

const watched = new WeakMap(); // for each notebook: its Python's state, and since when

function watch(notebook) {
  const python = { state: "starting", since: Date.now() };
  const enter = (state) => Object.assign(python, { state, since: Date.now() });
  const session = notebook.sessionContext;
  async function follow() {
    const kernel = session.session?.kernel;
    if (!["idle", "busy"].includes(kernel?.status)) {
      if (python.state !== "starting") enter("starting");
    } else if (python.state === "starting" && kernel.status === "idle") {
      enter("testing");
      await runs(PREPARE, kernel);
      if (await runs(FIND_FILES, kernel)) unsay("files");
      else say("files", "bad", NO_FILES);
      enter("idle");
    } else if (["idle", "busy"].includes(python.state)) {
      enter(kernel.status);
    }
  }
  session.statusChanged.connect(follow);
  session.kernelChanged.connect(() => enter("starting"));
  notebook.context.saveState.connect((_, state) => {
    if (state === "failed") warnOfLostWork();
    if (state === "completed") navigator.storage?.persist?.();
  });
  warnIfOpenTwice(notebook);
  follow();
  return python;
}

function report() {
  const notebook = window.jupyterapp?.shell.currentWidget;
  if (notebook?.context && !Object.hasOwn(notebook.context, "save")) saveOneAtATime(notebook.context);
  if (!notebook?.sessionContext || !notebook.context) {
    if (notebook) say("python", "news", "To open a lesson, double-click it in the list of files.");
    return;
  }
  if (!watched.has(notebook)) watched.set(notebook, watch(notebook));
  const { state, since } = watched.get(notebook);
  const seconds = (Date.now() - since) / 1000;
  if (state === "starting" || state === "testing") {
    say("python", "wait", seconds < LONG_START ? STARTING : SLOW);
  } else if (state === "busy" && seconds > LONG_CELL) {
    say("python", "wait", BUSY, { "Restart Python": () => notebook.sessionContext.restartKernel() });
  } else if (lines.has("storage")) {
    say("python", "good", "Python is ready.");
  } else {
    say("python", "good", READY, DOWNLOAD);
  }
  // Loading the page again, or a bookmark, opens the same notebook.
  const search = `?${new URLSearchParams({ path: notebook.context.path })}`;
  if (location.search !== search) history.replaceState(null, "", search);
}

async function checkServer() {
  const answer = await fetch(new URL("pyodide/pyodide.asm.wasm", SITE), { method: "HEAD" });
  const kind = answer.headers.get("Content-Type");
  if (!answer.ok || kind !== "application/wasm") say("server", "bad", BAD_SERVER);
}

say("python", "wait", STARTING);
checkServer();
try {
  await bringNewEditions();
} catch (error) {
  console.warn(error);
  if (error instanceof DOMException || !window.indexedDB) warnOfLostWork();
}
setInterval(report, 250);
