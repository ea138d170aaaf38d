// Runs before JupyterLite starts, and then keeps an eye on every open document.

import { bringNewEditions, lastCopyOf, sayWhichCopy } from "./lesson_updates.js";
import { checkServer, sayWhatPythonDoes } from "./python.js";
import { inFront, keepSaved, warnOfLostWork } from "./work.js";

// Ask the server each time whether a lesson has changed. An unchanged one isn't sent again.
const plainFetch = window.fetch;
window.fetch = (address, options) => plainFetch(address, { cache: "no-cache", ...options });

function look() {
  const front = inFront();
  if (!front) return;
  keepSaved();
  sayWhatPythonDoes(front);
  sayWhichCopy(front.context?.path);
  if (front.context) goTo(front.context.path);
}

/** Loading the page again, or a bookmark, then opens this document. */
function goTo(path) {
  const search = `?${new URLSearchParams({ path })}`;
  if (location.search !== search) history.replaceState(null, "", search);
}

sayWhatPythonDoes();
checkServer();
try {
  await bringNewEditions();
  const linked = new URLSearchParams(location.search).get("path");
  if (linked) goTo(lastCopyOf(linked));
} catch (error) {
  console.warn(error);
  if (error instanceof DOMException || !window.indexedDB) warnOfLostWork();
}
setInterval(look, 250);
