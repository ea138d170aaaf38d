// Saves every open document as a student types, and gets her work out of the browser and back in.

import { isSaid, say, SITE, unsay } from "./bar.js";

const SAVE_EVERY = 2000; // milliseconds
const ASKED_TO_KEEP = "warlab asked for lasting storage";

const documents = new Map(); // for each open document's context: its saving or upload under way

/** JupyterLab names no current widget until its window has had the focus. */
export function inFront() {
  const shell = window.jupyterapp?.shell;
  return shell?.currentWidget ?? [...(shell?.widgets("main") ?? [])].find((one) => one.isVisible);
}

/** Take charge of the documents that have been opened since the last call. */
export function keepSaved() {
  for (const { context } of window.jupyterapp.shell.widgets("main")) {
    if (!context || documents.has(context)) continue;
    documents.set(context, null);
    context.disposed.connect(() => documents.delete(context));
    context.saveState.connect((_, state) => {
      if (state === "failed") warnOfLostWork();
      if (state === "completed") askToKeep();
    });
    saveOneAtATime(context);
    warnIfOpenTwice(context);
  }
  showUploads(window.jupyterapp.serviceManager.contents);
}

/** JupyterLab's own autosave waits ten times as long as its last save took, so it isn't enough. */
function saveWhatChanged() {
  if (isSaid("storage")) return;
  for (const context of documents.keys()) {
    if (context.isReady && context.model.dirty) context.save();
  }
}
setInterval(saveWhatChanged, SAVE_EVERY);
document.addEventListener("visibilitychange", saveWhatChanged); // a hidden tab may be put to sleep

/** On a slow computer, JupyterLab takes a save that overlaps another for somebody else's change,
 * and counts as saved what was typed meanwhile. */
function saveOneAtATime(context) {
  const save = context.save.bind(context);
  let changed = false;
  context.model.contentChanged.connect(() => (changed = true));
  async function saveNow() {
    changed = false;
    await save();
    if (changed) context.model.dirty = true;
  }
  context.save = () => documents.get(context) ?? occupy(context, saveNow());
}

/** No other save of this document starts until this task is over. */
function occupy(context, task) {
  documents.set(context, task);
  return task.finally(() => {
    if (documents.get(context) === task) documents.set(context, null);
  });
}

/** An upload over an open document takes its place on the screen, or the next save would undo it. */
function showUploads(contents) {
  if (Object.hasOwn(contents, "save")) return;
  const save = contents.save.bind(contents);
  contents.save = (path, file) => {
    const context = [...documents.keys()].find((open) => open.path === path);
    if (!context || file?.format !== "base64") return save(path, file);
    async function upload(earlierSave) {
      await earlierSave;
      context.model.dirty = false;
      const saved = await save(path, file);
      if (!(file.chunk > 0)) await context.revert(); // a large file's last chunk is number -1
      return saved;
    }
    return occupy(context, upload(documents.get(context)));
  };
}

/** Only once, because Firefox puts the question to the student. */
function askToKeep() {
  if (localStorage.getItem(ASKED_TO_KEEP)) return;
  localStorage.setItem(ASKED_TO_KEEP, "yes");
  navigator.storage?.persist?.();
}

export function warnOfLostWork() {
  say("storage", "bad", "This browser can't keep your work. Download it before you close this tab.");
}

/** Two tabs with the same document would save over each other. */
function warnIfOpenTwice(context) {
  const name = SITE.pathname + context.path;
  const words = `${context.path} is open in another tab. Close this tab, and use that one.`;
  const warning = setTimeout(say, 2000, name, "bad", words);
  const closed = new Promise((done) => context.disposed.connect(done));
  function calm() {
    clearTimeout(warning);
    unsay(name);
    return closed; // the lock is ours until then
  }
  closed.then(calm);
  if (navigator.locks) navigator.locks.request(name, calm);
  else calm();
}

export function offer(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").pop() }).click();
}

/** Download the document in front as it is on the screen, even if it can't be saved. */
export function download() {
  const { context } = inFront() ?? {};
  if (context?.isReady) offer(context.path, context.model.toString());
  else alert("Open the notebook that you want to download, and try again.");
}
