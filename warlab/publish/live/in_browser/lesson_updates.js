// Brings a new export's lessons to a student without touching her work.

import { isSaid, say, SITE, unsay } from "./bar.js";

const STORAGE = `JupyterLite Storage - ${SITE.pathname}`; // JupyterLite's own name for it
const SEEN = `warlab editions - ${SITE.pathname}`; // {path: the fingerprint of its last edition}
const LAST_USED = `warlab copy - ${SITE.pathname}`; // with a lesson's path: the copy that she used
const VERSION = / \(version (\d+)\)(?=(\.[^./]*)?$)/;

const copies = new Map(); // for each file of the site: the paths of its copies, oldest first

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A short number that stands for an edition: a notebook's cells, or another file's digest. */
function fingerprint(edition) {
  let number = 0;
  for (const letter of JSON.stringify(edition)) {
    number = (Math.imul(number, 16777619) + letter.codePointAt(0)) | 0;
  }
  return number;
}

/** Shift+Enter in the last cell adds an empty one, which is no edit. */
function withoutEmptyCells(edition) {
  return Array.isArray(edition) ? edition.filter((source) => source.trim()) : edition;
}

/** Whether a saved notebook has just the cells of this fingerprint, whatever their outputs. */
function matches(saved, wanted) {
  const sources = saved.content?.cells?.map((cell) => [cell.source].flat().join(""));
  return sources && [sources, withoutEmptyCells(sources)].map(fingerprint).includes(wanted);
}

const versionOf = (path) => Number(path.match(VERSION)?.[1] ?? 1);
const nameOf = (path) => path.split("/").pop();

/** A saved file hides the site's. Drop it if she has only read or run it; else keep both. */
export async function bringNewEditions() {
  const editions = await (await fetch(new URL("editions.json", SITE))).json();
  const seen = JSON.parse(localStorage.getItem(SEEN)) ?? {};
  const opening = indexedDB.open(STORAGE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await finished(opening);
  const files = () => database.transaction("files", "readwrite").objectStore("files");
  try {
    const savedPaths = await finished(files().getAllKeys());
    for (const [path, edition] of Object.entries(editions)) {
      const later = savedPaths.filter((one) => one !== path && one.replace(VERSION, "") === path);
      copies.set(path, [path, ...later.sort((a, b) => versionOf(a) - versionOf(b))]);
      const newest = fingerprint(withoutEmptyCells(edition));
      if (![newest, fingerprint(edition)].includes(seen[path])) {
        await renew(path, seen[path], newest, files);
      }
      seen[path] = newest;
      localStorage.setItem(SEEN, JSON.stringify(seen));
    }
  } finally {
    database.close();
  }
}

async function renew(path, seen, newest, files) {
  const last = copies.get(path).at(-1);
  const saved = await finished(files().get(last));
  if (!saved || matches(saved, newest)) return;
  const untouched = matches(saved, seen);
  if (untouched && last === path) return finished(files().delete(path));
  const next = path.replace(/(\.[^./]*)?$/, ` (version ${versionOf(last) + 1})$1`);
  const place = untouched ? last : next;
  const content = await fetchContent(path, saved.format);
  const copy = { name: nameOf(place), path: place, last_modified: new Date().toISOString() };
  await finished(files().put({ ...saved, ...copy, content }, place));
  if (!untouched) copies.get(path).push(place);
  const words = `Your teacher has changed ${nameOf(path)}. Yours is as you left it, and the new one is “${copy.name}”.`;
  const openIt = () => open(place).then(() => unsay(path));
  say(path, "news", words, { "Open the new one": openIt, Later: () => unsay(path) });
}

async function fetchContent(path, format) {
  const address = path.split("/").map(encodeURIComponent).join("/");
  const answer = await fetch(new URL(`files/${address}`, SITE));
  if (!answer.ok) throw new Error(`Can't fetch ${path}`);
  if (format === "json") return answer.json();
  if (format === "text") return answer.text();
  return btoa(Array.from(await answer.bytes(), (byte) => String.fromCharCode(byte)).join(""));
}

const open = (path) => window.jupyterapp.commands.execute("docmanager:open", { path });

/** Where a link to this lesson should lead. */
export function lastCopyOf(lesson) {
  const used = localStorage.getItem(LAST_USED + lesson);
  return copies.get(lesson)?.includes(used) ? used : lesson;
}

/** Copies of a lesson look alike, so say which one is in front, and remember it. */
export function sayWhichCopy(path = "") {
  const lesson = path.replace(VERSION, "");
  const all = copies.get(lesson) ?? [];
  if (all.length < 2 || !all.includes(path)) return unsay("copy");
  if (lastCopyOf(lesson) !== path) localStorage.setItem(LAST_USED + lesson, path);
  if (isSaid(lesson)) return unsay("copy");
  if (path === all.at(-1)) {
    const words = `This is version ${versionOf(path)}, your teacher's newest. Your earlier work is in “${nameOf(all.at(-2))}”.`;
    say("copy", "news", words, { "Open the earlier one": () => open(all.at(-2)) });
  } else {
    const words = `This is an earlier copy, with your work. Your teacher's newest is “${nameOf(all.at(-1))}”.`;
    say("copy", "news", words, { "Open the new one": () => open(all.at(-1)) });
  }
}
