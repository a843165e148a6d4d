// What works before Python has started: language, theme, text size, the rules pages, progress and faults.
const SETTINGS = "joodi.settings";
const FEW = 3; // as in ui/screens/menu.py
const HALF_DAY = 43_200_000; // ms, as in storage/tables.py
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
  fitMenu();
}

// The built menu is a first visitor's.
function fitMenu() {
  if (!byId("games")) return;
  showDigits();
  keepRoom();
  if ("large_text" in settings) byId("text-offer").remove();
}

// Python lists the matches under way above the games, which must not move when it does.
function keepRoom() {
  const count = (kind, listed) => storedOf(kind).map(([, entry]) => entry).filter((entry) => entry && listed(entry)).length;
  const saves = storedOf("open").length;
  const links = count("link", ({ turn, link }) => turn !== null || link === "unsent");
  const tables = count("table", ({ live, company, updated }) => live || (company && Date.now() - updated < HALF_DAY));
  const scorecards = count("pad", ({ over }) => !over) + count("evening", ({ over }) => !over);
  const rows = Math.min(saves, FEW) + links + tables + scorecards;
  if (!rows) return;
  byId("under-way").innerHTML = part("kept-room") + (saves > FEW ? '<span class="kept-button"></span>' : "");
  document.querySelector(".kept-room").innerHTML = "<span></span>".repeat(rows);
}

function answerTextOffer(size) {
  root.dataset.textAnswer = size;
  settings.large_text = size === "large";
  root.classList.toggle("large-text", settings.large_text);
  byId("text-offer").remove();
  try {
    // A damaged entry, or a newer version's, is left to Python.
    const latest = JSON.parse(localStorage.getItem(SETTINGS) ?? '{"format":1}');
    if (latest.format === 1) localStorage.setItem(SETTINGS, JSON.stringify({ ...latest, large_text: settings.large_text }));
  } catch {
    // Python finds the answer on <html>.
  }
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

// Null if the entry is absent or damaged, or storage is forbidden.
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

// Each entry of a kind, with the rest of its key.
function storedOf(kind) {
  const prefix = `joodi.${kind}.`;
  return storedKeys.filter((key) => key.startsWith(prefix)).map((key) => [key.slice(prefix.length), stored(key)]);
}

let storedKeys = [];
try {
  storedKeys = Object.keys(localStorage);
} catch {
  // Storage is forbidden.
}
const settings = { ...stored(SETTINGS) };
speak(settings.language);
fitMenu();
const darkByDefault = settings.theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches;
root.classList.toggle("dark", ["dark", "contrast"].includes(settings.theme) || darkByDefault);
root.classList.toggle("contrast", settings.theme === "contrast");
root.classList.toggle("large-text", settings.large_text === true);

addEventListener("hashchange", paint);
addEventListener("click", ({ target }) => {
  if (target.closest("[data-reload]")) location.reload();
  if ("ready" in root.dataset) return;
  const answer = target.closest("[data-text-size]");
  if (answer) answerTextOffer(answer.dataset.textSize);
  if (target.closest("[data-language]")) {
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

self.joodi = { site, fail, progress, stored, storedOf };
if (typeof WebAssembly === "undefined") fail("no_wasm");
paint();
