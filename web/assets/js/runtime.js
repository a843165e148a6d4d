// Starts Python and puts our bundles into its file system, in the page and in the worker alike.
import { loadPyodide } from "pyodide";
import { fetchAndKeep, isOnDemand } from "./on_demand.js";
import { compileEarly } from "./wasm.js";

const PACKAGES = "/lib/python3.14/site-packages";

async function download(url) {
  if (isOnDemand(url)) return fetchAndKeep(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

export class Runtime {
  #bundles = new Map();

  constructor(site, base) {
    this.url = (name) => new URL(site.files[name], base).href;
    // Pyodide would run each task on a stack of its own (JSPI), where Chromium now and then crashes
    // the tab. None of our code blocks on a promise, so it has no use for one.
    delete WebAssembly.Suspending;
    const emscripten = import(`${this.url("pyodide")}pyodide.asm.js`);
    const failure = compileEarly();
    const loading = loadPyodide({
      indexURL: this.url("pyodide"),
      stdLibURL: this.url("stdlib.bin"),
      lockFileContents: site.lock,
      createPyodideModule: async (settings) => (await emscripten).default(settings),
    });
    this.python = Promise.race([loading, failure]);
  }

  // Loading a bundle again costs nothing; after a failure it is tried again.
  load(name) {
    if (!this.#bundles.has(name)) {
      const loading = this.#mount(name);
      loading.catch(() => this.#bundles.delete(name));
      this.#bundles.set(name, loading);
    }
    return this.#bundles.get(name);
  }

  async #mount(name) {
    const bytes = new Uint8Array(await (await download(this.url(`${name}.bin`))).arrayBuffer());
    const python = await this.python;
    // A bundle is the length of its index, the index as JSON, and then each file's bytes.
    let at = 4 + new DataView(bytes.buffer).getUint32(0);
    for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)))) {
      python.FS.mkdirTree(`${PACKAGES}/${path}`.replace(/\/[^/]*$/, ""));
      python.FS.writeFile(`${PACKAGES}/${path}`, bytes.subarray(at, (at += size)));
    }
    // Clear Python's cache of folder listings by hand: importlib.invalidate_caches() needs modules that
    // we do not ship. Take the working folder off the path: PyScript's sources there would hide our bytecode.
    python.runPython("import sys; sys.path_importer_cache.clear(); sys.path = [*filter(None, sys.path)]");
  }
}
