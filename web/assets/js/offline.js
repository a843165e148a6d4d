// The service worker, as the page sees it. `state` is none, saving, ready, failed or update.
const FIRST_RETRY_MS = 30_000;

// On a first visit, the host may move to a new version between the page and its service worker.
async function isKeptVersion() {
  const kept = await (await fetch("index.html")).text();
  return kept.includes(document.getElementById("site").textContent);
}

export const offline = {
  state: "none",
  installPrompt: null,
  outdated: false, // the service worker has a newer version, and this page's own files may be gone

  watch(changed) {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    let registration = {};
    let controlled = Boolean(workers.controller);
    let retryTimer;
    let retryMs = FIRST_RETRY_MS;

    const look = (event) => {
      const { installing, waiting, active } = registration;
      for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", look);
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
        found.addEventListener("updatefound", look);
        registration = found;
      } catch {
        // No network, or no storage: `look` finds no worker, and says so.
      }
      look();
    };
    // A first install that fails takes its registration with it.
    const lookForUpdate = () => (registration.active ? registration.update().catch(() => {}) : register());

    workers.addEventListener("controllerchange", async () => {
      const replaced = controlled;
      controlled = true;
      this.outdated ||= replaced || !(await isKeptVersion().catch(() => true));
      look();
    });
    // An installed app may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
    addEventListener("online", lookForUpdate);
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
