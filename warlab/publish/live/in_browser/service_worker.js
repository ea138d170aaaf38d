// Reuses the files in the browser's cache after the site has been deployed again.
//
// Hosts such as GitHub Pages give every file a new ETag at each deployment, so the browser would
// download all 40 MB again. Instead, file-hashes.json lists the hash of every file, and a cached
// copy is used exactly when its hash matches. build.py puts this code in front of JupyterLite's own
// service worker, which still gets every request that isn't answered here.

const SITE_URL = self.registration.scope;
let fileHashes; // a promise of {path: hash}, fetched again whenever a page is loaded

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE_URL)) return;
  if (request.mode === "navigate") fileHashes = fetchFileHashes();
  else event.respondWith(fetchUnlessCached(request));
});

async function fetchFileHashes() {
  try {
    return await (await fetch(`${SITE_URL}file-hashes.json`, { cache: "no-cache" })).json();
  } catch {
    return {}; // every request then goes to the server as usual
  }
}

async function fetchUnlessCached(request) {
  fileHashes ??= fetchFileHashes(); // the browser stops an idle service worker, which resets this
  const path = new URL(request.url).pathname.slice(new URL(SITE_URL).pathname.length);
  const integrity = (await fileHashes)[decodeURIComponent(path)];
  if (!integrity) return fetch(request);
  try {
    // "force-cache" takes a cached copy however old it is, and `integrity` rejects a changed one.
    return await fetch(request.url, { cache: "force-cache", integrity });
  } catch {
    return fetch(request.url, { cache: "no-cache" });
  }
}

