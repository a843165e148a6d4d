// Starts Python and hands it our bundles, in the page and in the worker alike.
import { loadPyodide } from "pyodide";
import { fetchAndKeep } from "./on_demand.js";
import { compileEarly } from "./wasm.js";

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

export class Runtime {
  #bundles = new Map();

  constructor(site, base) {
    this.url = (name) => new URL(site.files[name], base).href;
    this.keep = (name) => site.onDemand[name] && fetchAndKeep({ url: this.url(name), integrity: site.onDemand[name] });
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
    const response = await (this.keep(`${name}.bin`) ?? download(this.url(`${name}.bin`)));
    const bytes = new Uint8Array(await response.arrayBuffer());
    const importer = (await this.python).pyimport("sitecustomize"); // tools/site/importer.py
    importer.mount(bytes);
    importer.destroy();
  }
}
