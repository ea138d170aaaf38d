// Saves every open document in the browser as the student types, and handles uploads and downloads.

import { SITE_URL } from "./site_url.js";
import { hideMessage, isShowing, showMessage } from "./status_bar.js";

const AUTOSAVE_MS = 2000;
const SECOND_TAB_WARNING_MS = 2000; // long enough for a reloaded tab to release its lock
const PERSISTENCE_REQUESTED_KEY = "warlab asked for lasting storage"; // stored in browsers: keep it

// For each open document's context (JupyterLab's handle on a file): the promise of the save or
// upload in progress, or null.
const pendingWrites = new Map();

/** The tab in front. JupyterLab has no `currentWidget` until its window has had the focus. */
export function currentWidget() {
  const shell = window.jupyterapp?.shell;
  return shell?.currentWidget ?? [...(shell?.widgets("main") ?? [])].find((one) => one.isVisible);
}

/** Start autosaving the documents that have been opened since the last call. */
export function autosaveOpenDocuments() {
  for (const { context } of window.jupyterapp.shell.widgets("main")) {
    if (!context || pendingWrites.has(context)) continue;
    pendingWrites.set(context, null);
    context.disposed.connect(() => pendingWrites.delete(context));
    context.saveState.connect((_, state) => {
      if (state === "failed") warnThatSavingFails();
      if (state === "completed") requestPersistentStorage();
    });
    preventOverlappingSaves(context);
    warnIfOpenInAnotherTab(context);
  }
  handleUploads(window.jupyterapp.serviceManager.contents);
}

/** JupyterLab's own autosave is too rare: it waits ten times as long as its last save took. */
function saveChangedDocuments() {
  if (isShowing("storage")) return; // each failed save would open an error dialog
  for (const context of pendingWrites.keys()) {
    if (context.isReady && context.model.dirty) context.save();
  }
}
setInterval(saveChangedDocuments, AUTOSAVE_MS);
document.addEventListener("visibilitychange", saveChangedDocuments); // a hidden tab may be frozen

/**
 * Avoid two faults of slow saves. JupyterLab mistakes a save that overlaps another for somebody
 * else's change to the file. It also marks text that was typed during a save as saved.
 */
function preventOverlappingSaves(context) {
  const originalSave = context.save.bind(context);
  let changedDuringSave = false;
  context.model.contentChanged.connect(() => (changedDuringSave = true));
  async function save() {
    changedDuringSave = false;
    await originalSave();
    if (changedDuringSave) context.model.dirty = true;
  }
  context.save = () => pendingWrites.get(context) ?? blockSavesDuring(context, save());
}

/** Let no other save of this document start until the promise `write` has settled. */
function blockSavesDuring(context, write) {
  pendingWrites.set(context, write);
  return write.finally(() => {
    if (pendingWrites.get(context) === write) pendingWrites.set(context, null);
  });
}

/**
 * Prepare an uploaded notebook for JupyterLab. If an upload overwrites an open document, show the
 * new contents, because the next autosave would otherwise put the old ones back.
 */
function handleUploads(contents) {
  if (Object.hasOwn(contents, "save")) return; // already done
  const originalSave = contents.save.bind(contents);
  contents.save = (path, file) => {
    if (file?.format !== "base64") return originalSave(path, file); // uploads come in base64
    const context = [...pendingWrites.keys()].find((open) => open.path === path);
    async function upload(earlierWrite) {
      await earlierWrite;
      if (context) context.model.dirty = false;
      const saved = await originalSave(path, file);
      if (file.chunk > 0) return saved; // a large file comes in chunks, and the last is number -1
      if (saved.type === "notebook") {
        // A damaged notebook is left as it is. JupyterLab reports it when it is opened.
        const { content } = await contents.get(path, { content: true, format: "json" }).catch(() => ({}));
        if (joinOutputLines(content)) await originalSave(path, { type: "notebook", format: "json", content });
      }
      await context?.revert();
      return saved;
    }
    return context ? blockSavesDuring(context, upload(pendingWrites.get(context))) : upload();
  };
}

/**
 * Join the outputs that a notebook file stores as lists of lines, and return whether there were any.
 * JupyterLab relies on its server for this. JupyterLite has none, so each printed line would start
 * with a comma, and a Markdown output would break the table of contents.
 */
function joinOutputLines(notebook) {
  let hasJoined = false;
  function join(holder, key) {
    if (!Array.isArray(holder[key]) || key.endsWith("json")) return; // a JSON output may be a list
    holder[key] = holder[key].join("");
    hasJoined = true;
  }
  for (const output of notebook?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
    join(output, "text");
    for (const mimeType of Object.keys(output.data ?? {})) join(output.data, mimeType);
  }
  return hasJoined;
}

/** Ask the browser not to evict the saved work. Only once, because Firefox prompts the student. */
function requestPersistentStorage() {
  if (localStorage.getItem(PERSISTENCE_REQUESTED_KEY)) return;
  localStorage.setItem(PERSISTENCE_REQUESTED_KEY, "yes");
  navigator.storage?.persist?.();
}

export function warnThatSavingFails() {
  showMessage("storage", "bad", "This browser can't keep your work. Download it before you close this tab.");
}

/**
 * With a document open in two tabs, JupyterLab keeps asking which tab's version to overwrite.
 * Each tab requests a Web Lock on the document, and the one that has to wait shows a warning.
 */
function warnIfOpenInAnotherTab(context) {
  const lockName = SITE_URL.pathname + context.path;
  const text = `${context.path} is open in another tab. Close this tab, and use that one.`;
  const timer = setTimeout(showMessage, SECOND_TAB_WARNING_MS, lockName, "bad", text);
  const documentClosed = new Promise((resolve) => context.disposed.connect(resolve));
  function cancelWarning() {
    clearTimeout(timer);
    hideMessage(lockName);
    return documentClosed; // a lock is held until its callback's promise settles
  }
  documentClosed.then(cancelWarning);
  if (navigator.locks) navigator.locks.request(lockName, cancelWarning);
  else cancelWarning();
}

/** Make the browser download some text, as a file named after the last part of `path`. */
export function downloadText(path, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
}

/** Download the document in front as it is on the screen, even if it can't be saved. */
export function downloadCurrentDocument() {
  const { context } = currentWidget() ?? {};
  if (context?.isReady) downloadText(context.path, context.model.toString());
  else alert("Open the notebook that you want to download, and try again.");
}
