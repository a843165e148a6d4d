// The few things that Python would need many slow calls for.
import { applyStyles, endLastPicture } from "./last_picture.js";
import "./taps.js";

export { forgetPicture, keepPicture, openPictures } from "./picture_store.js";

const SLID = /(?<=type="range"[^>]* value=")[^"]*/g;

// Redraws an element if its markup changed, keeping the focus and any scroll positions.
export function fill(id, html) {
  if (id === "screen") endLastPicture();
  const element = document.getElementById(id);
  if (!element || element.filledWith === html) return;
  // Where only sliders moved, the rest need not be styled and laid out again.
  if (element.filledWith?.replace(SLID, "") === html.replace(SLID, "")) {
    const values = (element.filledWith = html).match(SLID);
    element.querySelectorAll("[type=range]").forEach((each, index) => (each.value = each.defaultValue = values[index]));
    return;
  }
  const focus = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = [...element.querySelectorAll("[data-scroll]")].map((each) => each.scrollTop);
  element.innerHTML = element.filledWith = html;
  applyStyles(element);
  element.querySelectorAll("[data-scroll]").forEach((each, index) => (each.scrollTop = scrolled[index] ?? 0));
  if (focus) element.querySelector(`[data-key="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
}

export const storedKeys = (prefix) => JSON.stringify(Object.keys(localStorage).filter((key) => key.startsWith(prefix)));

// These two run in every frame of a drag, where wrapping an event or a method for Python takes too long.
export const askFrame = (draw) => requestAnimationFrame(draw);
export const hearMoves = (hear) => addEventListener("pointermove", (move) => hear(move.pointerId, move.clientX, move.clientY), true);

// Turns off the browser's own handling of touches on the table. It would take a quick drag for a
// fling and swallow the next tap, and its click after a touch would land on a sheet that the touch opened.
export function claimTouches(canvas) {
  for (const kind of ["touchmove", "touchend"]) {
    canvas.addEventListener(kind, (event) => event.cancelable && event.preventDefault(), { passive: false });
  }
}
