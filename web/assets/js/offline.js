// The service worker, as the page sees it. `state` is none, saving, ready, failed or update.
const FIRST_RETRY_MS = 30_000;

// Whether the service worker cached this page's version. On a first visit, the host may have
// published a new one between serving the page and serving the service worker.
async function isCachedVersion() {
  const kept = await (await fetch("index.html")).text();
  return kept.includes(document.getElementById("site").textContent);
}

export const offline = {
  state: "none",
  installPrompt: null,
  outdated: false, // the service worker has a newer version, and this page's own files may be gone

  renew() {}, // has a version that is waiting fetch its own of the bundles that were used

  watch(changed) {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    let registration = {};
    let controlled = Boolean(workers.controller);
    let retryTimer;
    let retryMs = FIRST_RETRY_MS;

    const refresh = (event) => {
      const { installing, waiting, active } = registration;
      for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", refresh);
      if (active?.state === "activated") this.state = waiting || this.outdated ? "update" : "ready";
      else this.state = installing || waiting || active ? "saving" : "failed";
      changed(this.state);
      // An install fails while the host still serves files of two versions.
      if (event?.target.state === "redundant") {
        clearTimeout(retryTimer);
        retryTimer = setTimeout(lookForUpdate, retryMs);
        retryMs *= 2;
      }
    };
    const register = async () => {
      try {
        const found = await workers.register("sw.js");
        found.addEventListener("updatefound", refresh);
        registration = found;
      } catch {
        // No network, or no storage: `refresh` finds no worker, and says so.
      }
      refresh();
    };
    // When the first install fails, the browser drops the registration, so register again.
    const lookForUpdate = () => (registration.active ? registration.update().catch(() => {}) : register());

    workers.addEventListener("controllerchange", async () => {
      const replaced = controlled;
      controlled = true;
      this.outdated ||= replaced || !(await isCachedVersion().catch(() => true));
      refresh();
    });
    // An installed app may stay open for weeks, so check whenever it comes to the front.
    document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
    addEventListener("online", lookForUpdate);
    this.renew = () => registration.waiting?.postMessage("renew");
    this.update = () => {
      workers.addEventListener("controllerchange", () => location.reload());
      registration.waiting ? registration.waiting.postMessage("take over") : location.reload();
    };
    register();
  },
};

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offline.installPrompt = event;
});
