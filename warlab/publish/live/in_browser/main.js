// The entry point on the page. It runs before JupyterLite starts, and then polls the open documents
// to keep the status bar and the address up to date.

import { resolveLink, showWhichCopy, updateLessons } from "./lesson_updates.js";
import { checkWasmContentType, showPythonStatus } from "./python_status.js";
import { autosaveOpenDocuments, currentWidget, warnThatSavingFails } from "./saving.js";

const POLL_MS = 250;

// Without a service worker, as on a first visit, the browser might use a cached lesson that has
// since changed. "no-cache" makes it ask the server first.
const originalFetch = window.fetch;
window.fetch = (url, options) => originalFetch(url, { cache: "no-cache", ...options });

function poll() {
  const widget = currentWidget();
  if (!widget) return;
  autosaveOpenDocuments();
  showPythonStatus(widget);
  showWhichCopy(widget.context?.path);
  if (widget.context) putInAddress(widget.context.path);
}

/** Name a document (or none) in the page's address, so that a reload or a bookmark opens it. */
function putInAddress(path) {
  const search = path ? `?${new URLSearchParams({ path })}` : "";
  if (location.search !== search) history.replaceState(null, "", location.pathname + search);
}

showPythonStatus();
checkWasmContentType();
try {
  await updateLessons();
  const linkedPath = new URLSearchParams(location.search).get("path");
  if (linkedPath) putInAddress(resolveLink(linkedPath));
} catch (error) {
  console.warn(error);
  if (error instanceof DOMException || !window.indexedDB) warnThatSavingFails();
}
setInterval(poll, POLL_MS);
