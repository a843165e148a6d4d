// Python's WebAssembly, compiled as soon and as cheaply as the browser can.
const browserFetch = self.fetch.bind(self);

function compile(response) {
  if (!response.ok) throw new TypeError(`${response.url}: ${response.status}`);
  // Not every host knows the file's type.
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

// Chromium caches compiled code with the file in its HTTP cache, not with the service worker's copy,
// so try that file first. Gives null if it is gone or damaged.
async function compileBrowsersCopy(url) {
  if (!navigator.serviceWorker?.controller) return null;
  return browserFetch(url, { cache: "only-if-cached", mode: "same-origin" })
    .then(compile)
    .catch(() => null);
}

// Pyodide would begin to compile only once its script has loaded, and would hang after a failure.
// So intercept its fetch of the .wasm file. The returned promise only ever rejects, on a failure.
export function compileEarly() {
  const pageFetch = self.fetch;
  return new Promise((_, reject) => {
    self.fetch = (url, options) => {
      if (!String(url).endsWith(".wasm")) return pageFetch(url, options);
      self.fetch = pageFetch;
      const compiling = compileBrowsersCopy(url).then((module) => module ?? pageFetch(url, options).then(compile));
      compiling.catch(reject);
      return compiling;
    };
    WebAssembly.instantiateStreaming = (compiling, imports) => {
      const starting = compiling.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      starting.catch(reject);
      return starting;
    };
  });
}
