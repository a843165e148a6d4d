// A tap on the last picture is marked, and made again on the real table once that is at rest.
// It is dropped unless what it lands on is what the player saw.
const SLIP = 10; // px that a finger may move in a tap
const POLL = 20; // ms

const holds = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;
const wording = (element) =>
  element && [element.getAttribute("aria-label"), element.getAttribute("aria-pressed"), element.textContent].join("|");
const live = (key) => document.querySelector(`#play [data-key="${CSS.escape(key)}"]`);

// Some controls, such as billiards' Shoot, are hidden until the keyboard reaches them.
function inSight(element) {
  for (let each = element; each; each = each.parentElement) if (getComputedStyle(each).clipPath !== "none") return false;
  return true;
}

export class EarlyTap {
  #host;
  #shadow;
  #picture;
  #match;
  #targets = null; // as they lay when the picture went
  #seenUntil = Infinity;
  #pressed = null;
  #early = false; // the latest gesture
  #kept = null;
  #listening = new AbortController();

  constructor(host, shadow, picture, match) {
    [this.#host, this.#shadow, this.#picture, this.#match] = [host, shadow, picture, match];
    const hear = (kind, listener) => addEventListener(kind, listener, { capture: true, signal: this.#listening.signal });
    hear("pointerdown", (event) => this.#down(event));
    hear("pointerup", (event) => this.#up(event));
    hear("click", (event) => this.#early && event.detail && this.#ignore(event));
    hear("resize", () => this.#keep(null));
  }

  drop() {
    this.#kept = null;
    this.#listening.abort();
  }

  // The real screen is about to take the picture's place.
  handOver() {
    this.#targets = this.#measure();
    requestAnimationFrame(() => (this.#seenUntil = performance.now()));
    this.#deliver();
  }

  #ignore(event) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  // A busy phone handles a tap long after it was made, and the real table may be up by then.
  #down(event) {
    if (!event.isTrusted) return;
    if (event.timeStamp > this.#seenUntil) return this.drop();
    this.#early = event.target === this.#host || Boolean(this.#targets);
    this.#pressed = this.#early ? event : null;
    if (this.#early) this.#ignore(event);
  }

  #up({ clientX, clientY, pointerId, isTrusted }) {
    const { clientX: x, clientY: y, pointerId: id, button } = this.#pressed ?? {};
    if (!isTrusted || id !== pointerId) return;
    this.#pressed = null;
    if (button || Math.hypot(clientX - x, clientY - y) > SLIP) return;
    const target = (this.#targets ?? this.#measure()).findLast(({ box }) => holds(box, x, y));
    if (target?.route) location.hash = target.route;
    else if (target && !this.#follows(target)) this.#keep({ ...target, x, y });
  }

  // With no answer to the first tap, a second one is often its destination. Alone it would do
  // nothing, or in tawli move a checker from there.
  #follows({ acts, onCanvas }) {
    return this.#kept?.acts && (!acts || (onCanvas && this.#kept.onCanvas));
  }

  #keep(tap) {
    this.#kept = tap;
    this.#host.toggleAttribute("data-tapped", Boolean(tap));
    this.#host.style.cssText = tap ? `--x:${tap.x}px;--y:${tap.y}px` : "";
    if (tap && this.#targets) this.#deliver();
  }

  // What can be tapped, the topmost last.
  #measure() {
    const all = (selector) => [...this.#shadow.querySelectorAll(selector)];
    const [canvas] = all("#table");
    const { width, height, whole } = this.#picture;
    const asPictured = canvas.clientWidth === width && canvas.clientHeight === height;
    const surface = asPictured ? all(whole ? "#table, .spot" : ".spot") : [];
    const covered = all("#cover button").length;
    const controls = all(`:is(#bar, ${covered ? "#cover" : "#controls"}) :is(a, button):not(:disabled)`).filter(inSight);
    return [...(covered ? [] : surface), ...controls].map((element) => ({
      key: element.dataset.key,
      box: element.getBoundingClientRect(),
      route: element.getAttribute("href"),
      onCanvas: surface.includes(element),
      onTable: !element.closest("#bar, #cover"),
      acts: element.matches("[data-live], button:not(.spot)"),
      wording: wording(element),
    }));
  }

  async #deliver() {
    const state = () => document.getElementById("play")?.dataset ?? {};
    const mayCome = () => history.state === this.#match && !document.querySelector("#sheet[open]");
    do await new Promise((done) => setTimeout(done, POLL));
    while (this.#kept && mayCome() && state().state === "moving");
    const tap = this.#kept;
    this.#kept = null;
    if (!tap || !mayCome() || state().step !== String(this.#picture.step)) return;
    // A chosen piece or a half-built turn is not saved, and a tap means something else without it.
    const seen = tap.onTable ? this.#targets.filter(({ key, onTable }) => key && onTable) : [tap];
    if (seen.every((each) => wording(live(each.key)) === each.wording)) this.#make(tap);
  }

  #make({ key, box, onCanvas, x, y }) {
    const canvas = document.getElementById("table");
    const anchor = key ? live(key) : canvas;
    const now = anchor.getBoundingClientRect();
    if (anchor.closest("[inert]") || (!key && (now.width !== box.width || now.height !== box.height))) return;
    const clientX = now.left + ((x - box.left) / box.width) * now.width;
    const clientY = now.top + ((y - box.top) / box.height) * now.height;
    // The first tells taps.js that this is not the second tap of a double tap.
    for (const kind of ["pointercancel", "pointerdown", "pointerup"]) {
      (onCanvas ? canvas : anchor).dispatchEvent(new PointerEvent(kind, { bubbles: true, isPrimary: true, clientX, clientY }));
    }
    if (!onCanvas) anchor.click();
  }
}
