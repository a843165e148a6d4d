// A second tap never acts on a control that has just appeared under the finger, nor does a held key.
// After each tap, the controls around the finger are compared again and again. This is JavaScript
// because it would cost Python hundreds of calls each time.
const NEAR = 32; // px between two taps of one finger
const GUARD = 450; // ms for which a new control ignores that finger, and again after each such tap
const LONGEST_GUARD = 2000; // ms, so that someone who keeps tapping gets through
const WATCH = 2000; // ms after a tap, in which the finger counts as still there
const POLL = 40; // ms; by a timer, since a table at rest asks for no frames
const CONTROLS = "a, button:not(.spot), input, label, select, summary, #table";
const BESIDE = 1;
const UNDER = 2;

let finger = null; // { x, y, until }
let around = new Map(); // by identity: { element, place, appeared, until }
let ignoring = false; // the rest of a gesture whose start was ignored
let timer = 0;

const isSpot = (element) => element.matches(".spot");
const isSurface = (element) => element.matches("#table, #sheet");

function distance(element, { x, y }) {
  // A tap outside a sheet closes it, so the sheet counts as covering the whole window.
  if (element.id === "sheet") return 0;
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  return width ? Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)) : Infinity;
}

// A redrawn control is still the same one, unless it says something else, or is another
// screen's or another player's.
function identity(element) {
  const viewer = element.closest("#spots, #controls") && element.closest("#play").dataset.viewer;
  const sheet = element.closest("[data-sheet]")?.dataset.sheet;
  const words = element.matches("a, button") ? element.textContent : "";
  const key = element.dataset.key ?? (element.id || element.querySelector("[data-key]")?.dataset.key);
  return [location.hash, viewer, sheet, key, words].join("|");
}

function liveControls() {
  const sheet = document.querySelector("#sheet[open]");
  const found = [...(sheet ?? document).querySelectorAll(`${CONTROLS}, .spot`)];
  return [...(sheet ? [sheet] : []), ...found.filter((each) => !each.closest("[inert]"))];
}

function compare(now, isNew = true) {
  const before = around;
  around = new Map();
  for (const element of finger ? liveControls() : []) {
    const away = distance(element, finger);
    if (away > NEAR) continue;
    const key = identity(element);
    const place = away ? BESIDE : UNDER;
    const known = before.get(key);
    const arrived = isNew && place > (known?.place ?? 0);
    const times = arrived ? { appeared: now, until: now + GUARD } : (known ?? { until: 0 });
    around.set(key, { ...times, element, place });
  }
  // The attribute tells tests to wait, and keeps a guarded button from looking pressed.
  for (const { element } of before.values()) element.removeAttribute("data-guarded");
  for (const { element } of guarded(now)) element.setAttribute("data-guarded", "");
}

const guarded = (now) => [...around.values()].filter(({ until }) => now < until);

function watch() {
  const now = performance.now();
  if (finger && now > finger.until && !guarded(now).length) finger = null;
  compare(now);
  clearTimeout(timer);
  if (finger) timer = setTimeout(watch, POLL);
}

function forgetFinger() {
  finger = null;
  watch();
}

const point = (event) => ({ x: event.clientX, y: event.clientY });
const isNear = (event) => finger && Math.hypot(event.clientX - finger.x, event.clientY - finger.y) <= NEAR;

// Uses the event's own time stamp, since a busy phone handles it long after the finger came down.
function hitsGuarded(event) {
  if (!isNear(event)) return false;
  compare(performance.now());
  const under = [...around.values()].filter(({ element }) => !distance(element, point(event)));
  const topSpot = under.findLast(({ element }) => isSpot(element));
  const hit = ({ element }) => {
    if (isSpot(element)) return element === topSpot.element;
    return isSurface(element) ? event.target === element : true;
  };
  return under.some((control) => event.timeStamp < control.until && hit(control));
}

function ignore(event) {
  event.stopImmediatePropagation();
  event.preventDefault();
}

function down(event) {
  if (!event.isPrimary) return;
  const now = performance.now();
  ignoring = hitsGuarded(event);
  if (ignoring) ignore(event);
  for (const each of guarded(event.timeStamp)) {
    each.until = isNear(event) ? Math.min(now + GUARD, each.appeared + LONGEST_GUARD) : 0;
  }
  finger = { ...point(event), until: now + WATCH };
  compare(now, false);
  watch();
}

// A control may also appear between the press and the click.
function click(event) {
  if (event.detail && (ignoring || hitsGuarded(event))) ignore(event);
  ignoring = false;
}

// Ignores the repeats of a held key that acts. Keys that move, aim, type or scroll still repeat.
function key(event) {
  const acts = /^(Enter| |Escape|Backspace|\p{Nd})$/u.test(event.key);
  const typing = event.target.matches("textarea, input.input") && event.key !== "Enter";
  const scrolling = event.key === " " && !event.target.matches("button, input, summary") && !document.getElementById("play");
  if (event.repeat && acts && !typing && !scrolling) ignore(event);
}

const hear = (kind, listener) => addEventListener(kind, listener, true);
hear("pointerdown", down);
hear("pointermove", (event) => finger && !isNear(event) && forgetFinger());
hear("pointercancel", forgetFinger);
hear("click", click);
hear("keydown", key);
// A control may go and come back between two polls.
new MutationObserver(() => finger && compare(performance.now())).observe(document.body, { subtree: true, childList: true });
