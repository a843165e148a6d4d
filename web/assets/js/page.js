// The few things that Python would need many slow calls for.
import "./taps.js";

// Redraws an element if its markup changed, keeping the keyboard's place and any scrolling.
export function fill(id, html) {
  const element = document.getElementById(id);
  if (!element || element.filledWith === html) return;
  const focus = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = [...element.querySelectorAll("[data-scroll]")].map((each) => each.scrollTop);
  element.innerHTML = element.filledWith = html;
  // The Content-Security-Policy forbids style attributes, but not setting them from here.
  for (const each of element.querySelectorAll("[data-style]")) each.style.cssText = each.dataset.style;
  element.querySelectorAll("[data-scroll]").forEach((each, index) => (each.scrollTop = scrolled[index] ?? 0));
  if (focus) element.querySelector(`[data-key="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
}

export const storedKeys = (prefix) => JSON.stringify(Object.keys(localStorage).filter((key) => key.startsWith(prefix)));

// On the table, a quick drag would count as a fling, which swallows the next tap. And the click
// that follows a touch would land on any sheet that the touch opened.
export function claimTouches(canvas) {
  for (const kind of ["touchmove", "touchend"]) {
    canvas.addEventListener(kind, (event) => event.cancelable && event.preventDefault(), { passive: false });
  }
}
