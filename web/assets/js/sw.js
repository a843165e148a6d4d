// Keeps the whole site for offline play. A new version waits until the player asks for it.
import { addPlugins, precacheAndRoute } from "workbox-precaching";
import { showPushes } from "./notifications.js";
import { dropOthers, isOnDemand, renew } from "./on_demand.js";

const listed = self.__WB_MANIFEST;
const files = listed.filter(({ url }) => !isOnDemand(url));
const onDemand = listed.filter(({ url }) => isOnDemand(url)).map((each) => ({ ...each, url: new URL(each.url, location).href }));
const folder = new URL("static/", location).href;

// Let wasm.js's request for Python pass through to the browser's HTTP cache.
self.addEventListener("fetch", (event) => event.request.cache === "only-if-cached" && event.stopImmediatePropagation());
addPlugins([
  {
    async handlerDidError({ event, request }) {
      // Our copy was evicted, and the host has a newer file that fails the integrity check. Serve that one.
      if (event.type === "fetch") return fetch(request);
      // Refresh the HTTP cache: a wrong file there would fail every later install too.
      await (await fetch(request.url, { cache: "reload" })).blob();
    },
  },
]);
precacheAndRoute(files, { ignoreURLParametersMatching: [/./] });
showPushes(files.find(({ url }) => url.startsWith("static/icon-192-"))?.url);

self.addEventListener("install", (event) => event.waitUntil(renew(onDemand, folder)));
self.addEventListener("message", (event) => event.data === "renew" && event.waitUntil(renew(onDemand, folder)));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("activate", (event) => event.waitUntil(dropOthers(onDemand, folder)));
self.addEventListener("message", ({ data }) => data === "take over" && self.skipWaiting());
