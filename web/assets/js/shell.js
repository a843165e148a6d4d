// What works before Python has started: language, theme, the rules pages, progress and faults.
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const site = JSON.parse(byId("site").textContent);
const arabicMenu = byId("screen").innerHTML;
const part = (name) => byId(`${name}-${root.lang}`)?.innerHTML ?? arabicMenu;
let painted = "menu ar";
let fault = null;
let loaded = 0;
const progress = (share) => (byId("progress").value = loaded = share);

function speak(language) {
  root.lang = language === "en" ? "en" : "ar";
  root.dir = root.lang === "en" ? "ltr" : "rtl";
}

async function paint() {
  if ("ready" in root.dataset) return;
  const rules = site.files[`rules-${location.hash.match(/^#\/rules\/(\w+)/)?.[1]}-${root.lang}.html`];
  const page = fault ?? rules ?? (location.hash.length > 2 ? "waiting" : "menu");
  const wanted = `${page} ${root.lang}`;
  root.dataset.shell = page === rules ? "rules" : page;
  if (byId("loading").lang !== root.lang) {
    byId("loading").lang = root.lang;
    byId("loading").innerHTML = part("loading");
    progress(loaded);
  }
  if (wanted === painted) return;
  painted = wanted;
  const html = page === rules ? await (await fetch(rules)).text() : page === "waiting" ? "" : part(page);
  if (painted !== wanted || "ready" in root.dataset) return;
  byId("screen").innerHTML = html;
  showDigits();
}

// The built menu has Latin digits, and Python does not redraw it, so convert them here.
function showDigits() {
  if (settings.digits !== "arabic" || root.lang !== "ar") return;
  for (const words of document.querySelectorAll("#games b, #games small")) {
    words.textContent = words.textContent.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]);
  }
}

function fail(kind) {
  if (fault) return;
  fault = `fault-${kind}`;
  paint();
}

let settings = {};
try {
  settings = JSON.parse(localStorage.getItem("joodi.settings")) ?? {};
} catch {
  // No storage, or a damaged entry: the defaults stand.
}
speak(settings.language);
showDigits();
const darkByDefault = settings.theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches;
root.classList.toggle("dark", ["dark", "contrast"].includes(settings.theme) || darkByDefault);
root.classList.toggle("contrast", settings.theme === "contrast");
root.classList.toggle("large-text", settings.large_text === true);

addEventListener("hashchange", paint);
addEventListener("click", ({ target }) => {
  if (target.closest("[data-reload]")) location.reload();
  if (target.closest("[data-language]") && !("ready" in root.dataset)) {
    speak(root.lang === "ar" ? "en" : "ar");
    paint();
  }
});
// This event is the only sign that a script could not be fetched or parsed. Ignore it for scripts
// that an app's built-in browser, an extension or the host has added to the page.
const isOurs = (url) => Object.values(site.files).some((at) => String(url).startsWith(new URL(at, location).href));
addEventListener(
  "error",
  ({ target, error, filename }) => {
    if (target.tagName === "SCRIPT" && isOurs(target.src)) fail("download");
    else if (error instanceof SyntaxError && isOurs(filename)) fail("no_wasm");
  },
  true,
);

self.joodi = { site, fail, progress };
if (typeof WebAssembly === "undefined") fail("no_wasm");
paint();
