// Gives the student the teacher's changes to the course, without overwriting the student's work.
//
// JupyterLite stores a file in the browser when it is saved, and from then on that copy hides the
// site's. So when the site's file changes, a saved copy without edits is deleted, and an edited one
// gets the new file beside it, as "name (version 2)".
//
// editions.json describes each file of the course: a notebook by the list of its cells' sources,
// and any other file by its SHA-256 hash.

import { SITE_URL } from "./site_url.js";
import { hideMessage, isShowing, showMessage } from "./status_bar.js";

// Students' browsers already hold data under these three names, so they must never change.
const DATABASE_NAME = `JupyterLite Storage - ${SITE_URL.pathname}`; // chosen by JupyterLite
const LAST_SEEN_KEY = `warlab editions - ${SITE_URL.pathname}`; // {path: fingerprint at last visit}
const LAST_USED_PREFIX = `warlab copy - ${SITE_URL.pathname}`; // + path: the copy last in front

const VERSION_SUFFIX = / \(version (\d+)\)(?=(\.[^./]*)?$)/;
const EXTENSION = /(\.[^./]*)?$/;

const copiesByPath = new Map(); // for each file of the course: its copies' paths, oldest first
let savedPaths = []; // the files and folders that were in the browser's storage at the start

const versionNumber = (path) => Number(path.match(VERSION_SUFFIX)?.[1] ?? 1);
const fileName = (path) => path.split("/").pop();
const openDocument = (path) => window.jupyterapp.commands.execute("docmanager:open", { path });
const readLastSeen = () => JSON.parse(localStorage.getItem(LAST_SEEN_KEY)) ?? {};
const writeLastSeen = (lastSeen) => localStorage.setItem(LAST_SEEN_KEY, JSON.stringify(lastSeen));

/** Turn an IndexedDB request into a promise of its result. */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A 32-bit hash of a file's description. It is stored in browsers, so the formula is fixed. */
function fingerprint(description) {
  let hash = 0;
  for (const character of JSON.stringify(description)) {
    hash = (Math.imul(hash, 16777619) + character.codePointAt(0)) | 0;
  }
  return hash;
}

/** Shift+Enter in the last cell adds an empty cell, which shouldn't count as an edit. */
function withoutEmptyCells(description) {
  return Array.isArray(description) ? description.filter((source) => source.trim()) : description;
}

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The fingerprints that the site's file may have had, if this saved copy of it has no edits. */
async function fingerprintsOf(saved) {
  if (saved.content?.cells) {
    const sources = saved.content.cells.map((cell) => [cell.source].flat().join(""));
    return [sources, withoutEmptyCells(sources)].map(fingerprint);
  }
  if (saved.format !== "text" || !crypto.subtle) return []; // plain http:// has no crypto.subtle
  // JupyterLite drops a byte order mark when it reads a file.
  const hashes = await Promise.all([saved.content, `\uFEFF${saved.content}`].map(sha256));
  return hashes.map(fingerprint);
}

/** Compare the course with the one of the last visit, and bring the saved files up to date. */
export async function updateLessons() {
  const course = await (await fetch(new URL("editions.json", SITE_URL))).json();
  const lastSeen = readLastSeen();
  const opening = indexedDB.open(DATABASE_NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  const store = () => database.transaction("files", "readwrite").objectStore("files");
  try {
    savedPaths = await resultOf(store().getAllKeys());
    for (const [path, description] of Object.entries(course)) {
      copiesByPath.set(path, [path, ...savedCopiesOf(path).filter((copy) => copy !== path)]);
      const newest = fingerprint(withoutEmptyCells(description));
      // warlab 1.0 stored a fingerprint that included the empty cells.
      if (![newest, fingerprint(description)].includes(lastSeen[path])) {
        await updateFile(path, lastSeen[path], newest, store);
      }
      lastSeen[path] = newest;
      writeLastSeen(lastSeen);
    }
    for (const path of Object.keys(lastSeen).filter((path) => !copiesByPath.has(path))) {
      await pointToWorkOnRemovedFile(path, lastSeen[path], store);
    }
  } finally {
    database.close();
  }
}

/** The paths under which the browser has saved a file of the course, oldest first. */
function savedCopiesOf(path) {
  const copies = savedPaths.filter((one) => one === path || one.replace(VERSION_SUFFIX, "") === path);
  return copies.sort((a, b) => versionNumber(a) - versionNumber(b));
}

/** Update the student's latest copy of a file that the teacher has changed, or add another. */
async function updateFile(path, previousFingerprint, newFingerprint, store) {
  const latestPath = copiesByPath.get(path).at(-1);
  const saved = await resultOf(store().get(latestPath));
  if (!saved) return;
  const fingerprints = await fingerprintsOf(saved);
  if (fingerprints.includes(newFingerprint)) return;
  const isEdited = !fingerprints.includes(previousFingerprint);
  if (!isEdited && latestPath === path) return resultOf(store().delete(path));

  const nextPath = path.replace(EXTENSION, ` (version ${versionNumber(latestPath) + 1})$1`);
  const newPath = isEdited ? nextPath : latestPath;
  const content = await fetchCourseFile(path, saved.format);
  const details = { name: fileName(newPath), path: newPath, last_modified: new Date().toISOString() };
  await resultOf(store().put({ ...saved, ...details, content }, newPath));
  if (isEdited) copiesByPath.get(path).push(newPath);

  let text = `Your teacher has changed ${fileName(path)}. Yours is as you left it, and the new one is “${details.name}”.`;
  if (!path.endsWith(".ipynb")) {
    text += " Python still reads yours. To use the new one, rename or delete yours, and restart Python.";
  }
  showMessage(path, "info", text, {
    "Open the new one": () => openDocument(newPath).then(() => hideMessage(path)),
    Later: () => hideMessage(path),
  });
}

/** The site's copy of a file, in one of JupyterLab's formats: "json", "text" or "base64". */
async function fetchCourseFile(path, format) {
  const encodedPath = path.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(new URL(`files/${encodedPath}`, SITE_URL));
  if (!response.ok) throw new Error(`Can't fetch ${path}`);
  if (format === "json") return response.json();
  if (format === "text") return response.text();
  return btoa(Array.from(await response.bytes(), (byte) => String.fromCharCode(byte)).join(""));
}

/** If the student edited a file that has left the course, say so at each visit until dismissed. */
async function pointToWorkOnRemovedFile(path, lastFingerprint, store) {
  const editedCopies = [];
  for (const copy of savedCopiesOf(path)) {
    const fingerprints = await fingerprintsOf(await resultOf(store().get(copy)));
    if (!fingerprints.includes(lastFingerprint)) editedCopies.push(copy);
  }
  if (!editedCopies.length) return;
  const names = editedCopies.map((copy) => `“${copy}”`).join(" and ");
  const text = `Your teacher has renamed or withdrawn ${fileName(path)}. Your work is still in the list of files, as ${names}.`;
  function dismiss() {
    writeLastSeen({ ...readLastSeen(), [path]: undefined });
    hideMessage(path);
  }
  showMessage(path, "info", text, { "Open my work": () => openDocument(editedCopies.at(-1)), "Got it": dismiss });
}

/** The document that a link should open: the copy last used, or null if there is no such file. */
export function resolveLink(path) {
  const lastUsed = localStorage.getItem(LAST_USED_PREFIX + path);
  if (copiesByPath.get(path)?.includes(lastUsed)) return lastUsed;
  const knownPaths = [...[...copiesByPath.values()].flat(), ...savedPaths];
  if (knownPaths.some((known) => known === path || known.startsWith(`${path}/`))) return path;
  const text = `There is no ${fileName(path)} here. It may have been renamed or withdrawn, so look in the list of files.`;
  showMessage("link", "info", text, { Close: () => hideMessage("link") });
  return null;
}

/** Copies of a lesson look alike, so say which one is in front, and remember it for resolveLink. */
export function showWhichCopy(path = "") {
  const lesson = path.replace(VERSION_SUFFIX, "");
  const copies = copiesByPath.get(lesson) ?? [];
  if (copies.length < 2 || !copies.includes(path)) return hideMessage("copy");
  const key = LAST_USED_PREFIX + lesson;
  if (localStorage.getItem(key) !== path) localStorage.setItem(key, path);
  if (isShowing(lesson)) return hideMessage("copy"); // updateFile's message says as much
  if (path === copies.at(-1)) {
    const text = `This is version ${versionNumber(path)}, your teacher's newest. Your earlier work is in “${fileName(copies.at(-2))}”.`;
    showMessage("copy", "info", text, { "Open the earlier one": () => openDocument(copies.at(-2)) });
  } else {
    const text = `This is an earlier copy, with your work. Your teacher's newest is “${fileName(copies.at(-1))}”.`;
    showMessage("copy", "info", text, { "Open the new one": () => openDocument(copies.at(-1)) });
  }
}
