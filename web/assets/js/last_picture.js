// Shows the last picture of the match that the address opens, until Python has its table up.
// It lies in a closed shadow root, so that nothing takes its elements for the real table's.
import { EarlyTap } from "./early_tap.js";
import { addressedMatch, currentPicture, stamp } from "./picture_store.js";

const PATIENCE = 2000; // ms; a browser's database may never answer

const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
let end = () => {};

// The Content-Security-Policy forbids style attributes, but not setting them from here.
export function applyStyles(element) {
  for (const each of element.querySelectorAll("[data-style]")) each.style.cssText = each.dataset.style;
}

function markupOf(picture, bitmap) {
  const { className, dir } = document.documentElement;
  const page = make("div", { className, dir, inert: true, innerHTML: picture.html });
  const play = page.querySelector("#play");
  play.className = picture.className;
  play.style.cssText = picture.style;
  applyStyles(page);
  const canvas = Object.assign(page.querySelector("#table"), { width: bitmap.width, height: bitmap.height });
  canvas.style.objectFit = "contain"; // the phone may have been turned
  canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
  return page;
}

async function show(key) {
  const host = make("div", { id: "last-picture", hidden: true, ariaHidden: "true" });
  const shadow = host.attachShadow({ mode: "closed" });
  let tap = null;
  end = (live) => {
    tap?.[live ? "handOver" : "drop"]();
    host.remove();
    end = () => {};
  };
  document.body.append(host);
  const style = (name) =>
    new Promise((onload, onerror) => shadow.append(make("link", { rel: "stylesheet", href: self.joodi.site.files[name], onload, onerror })));
  const decoded = currentPicture(key).then(async (picture) => [picture, await createImageBitmap(new Blob([picture.jpeg]))]);
  const [[picture, bitmap]] = await Promise.all([decoded, style("shell.css"), style("app.css")]);
  if (!host.isConnected) return;
  shadow.append(markupOf(picture, bitmap));
  host.hidden = false;
  tap = new EarlyTap(host, shadow, picture, key);
  addEventListener("storage", () => stamp(key) === picture.stamp || end());
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

// Resolves once the picture is on the screen, or none is found. Gives nothing at any other address.
export function showLastPicture() {
  const key = addressedMatch();
  if (!key) return;
  addEventListener("hashchange", () => end(), { once: true });
  return Promise.race([show(key).catch(() => end()), new Promise((done) => setTimeout(done, PATIENCE))]);
}

// Python is putting its first screen up.
export const endLastPicture = () => end(true);
