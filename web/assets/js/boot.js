// Starts Python and PyScript side by side, with real progress and a message for each fault.
import * as page from "./page.js";
import { showLastPicture } from "./last_picture.js";
import { offline } from "./offline.js";
import { Runtime } from "./runtime.js";

const { site, fail, progress } = self.joodi;
const plainFetch = self.fetch.bind(self);
const sizes = new Map(Object.entries(site.sizes).map(([at, size]) => [new URL(at, location).href, size]));
const total = [...sizes.values()].reduce((sum, size) => sum + size);
const DOWNLOADED = 0.9; // the rest of the bar is Python's start
let received = 0;
const advance = (bytes) => progress((DOWNLOADED * (received += bytes)) / total);

// Pyodide reports no progress, so count the bytes of its fetches.
async function watchedFetch(url, options) {
  if (!sizes.has(String(url))) return plainFetch(url, options);
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    // What the service worker holds arrives at once, and reading it twice would only cost time.
    if (navigator.serviceWorker?.controller) progress(DOWNLOADED);
    else count(response.clone().body.getReader(), sizes.get(String(url))).catch(() => fail("download"));
    return response;
  } catch (error) {
    fail("download");
    throw error;
  }
}

async function count(reader, left) {
  for (let read; !(read = await reader.read()).done; left -= read.value.length) advance(read.value.length);
  if (left) throw new Error("not the file that was built");
}

// PyScript waits for a package cache in IndexedDB, for ever where storage is forbidden. We load no
// packages, so it gets an empty stand-in. Returns the function that restores the real one.
function stubIndexedDB() {
  const real = Object.getOwnPropertyDescriptor(self, "indexedDB") ?? { value: undefined };
  const succeed = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(self, "indexedDB", { configurable: true, value: { open: () => succeed(database) } });
  return () => Object.defineProperty(self, "indexedDB", real);
}

function faultOf(error) {
  if (error instanceof WebAssembly.CompileError) return "no_wasm"; // a browser that is too old
  return error instanceof TypeError ? "download" : "start";
}

const link = (fields) => document.head.append(Object.assign(document.createElement("link"), fields));
const styles = (href) => new Promise((onload, onerror) => link({ rel: "stylesheet", href, onload, onerror }));

function boot() {
  self.fetch = watchedFetch;
  const runtime = new Runtime(site, location.href);
  const needed = Promise.all([runtime.load("core"), styles(runtime.url("app.css"))]);
  runtime.python.catch((error) => fail(faultOf(error)));
  Object.assign(self.joodi, page, {
    offline,
    url: runtime.url,
    load: (name) => runtime.load(name),
    keep: (name) => runtime.keep(name).then(() => offline.renew()),
    module: (name) => import(runtime.url(name)),
    python: needed.then(() => runtime.python),
  });
  // Fetch PyScript's modules side by side; left alone, it would ask for them one after another.
  for (const href of site.modules) link({ rel: "modulepreload", href });
  const restoreIndexedDB = stubIndexedDB();
  const pyscript = import(`${runtime.url("pyscript")}core.js`);
  Promise.all([needed, pyscript]).catch(() => fail("download"));
  addEventListener("py:done", () => {
    self.fetch = plainFetch;
    restoreIndexedDB();
    if (!("ready" in document.documentElement.dataset)) fail("start");
  });
}

if (typeof WebAssembly !== "undefined") {
  // The picture goes first, since Python's start takes every core and blocks the page.
  const picture = showLastPicture();
  if (picture) picture.then(boot);
  else boot();
}
