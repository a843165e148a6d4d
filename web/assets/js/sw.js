// Keeps the whole site for offline play. A new version waits until the player asks for it.
import { addPlugins, precacheAndRoute } from "workbox-precaching";

// The page asks the browser's own cache for Python first: see wasm.js.
self.addEventListener("fetch", (event) => event.request.cache === "only-if-cached" && event.stopImmediatePropagation());
addPlugins([
  {
    async handlerDidError({ event, request }) {
      // The browser has dropped our copy and the host has moved on: its version is better than none.
      if (event.type === "fetch") return fetch(request);
      // A wrong file may sit in the browser's own cache, where it would fail every later install too.
      await (await fetch(request.url, { cache: "reload" })).blob();
    },
  },
]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", ({ data }) => data === "take over" && self.skipWaiting());
