// Each match's last picture, in IndexedDB, where it takes no room from the saves.
// Where storage is forbidden or full there is no picture, and nothing else is lost.
const SAVE = "joodi.open.";
const STORE = "pictures";
const DENSITY = 2; // at most
const QUALITY = 0.8;

let factory;
try {
  factory = indexedDB; // before boot.js puts its stand-in there
} catch {
  // Storage is forbidden.
}

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;
// Called ahead of the first write, since a page that is closing has no time to open it.
export function openPictures() {
  database ??= (async () => {
    const request = factory.open("joodi", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const opened = await settled(request);
    opened.onversionchange = opened.onclose = () => {
      opened.close();
      database = null;
    };
    return opened;
  })().catch(() => null);
}

async function ask(mode, question) {
  openPictures();
  try {
    const transaction = (await database).transaction(STORE, mode);
    const request = question(transaction.objectStore(STORE));
    transaction.commit();
    return await settled(request);
  } catch {
    return null;
  }
}

const { stored, storedOf } = self.joodi;
const underWay = (key) => (stored(`joodi.done.${key}`) ? null : stored(SAVE + key));

// The key of the match that the address opens, as ui/screens/table.py chooses it.
export function addressedMatch() {
  const [, game, named] = location.hash.match(/^#\/(\w+)\/play(?:\/([\w-]+))?$/) ?? [];
  if (!game) return null;
  const fits = (key) => underWay(key)?.game === game;
  const noted = named ?? history.state;
  if (fits(noted)) return noted;
  if (named || stored(`joodi.done.${noted}`)) return null;
  const saves = storedOf("open").filter(([key]) => fits(key));
  return saves.sort(([, a], [, b]) => b.updated - a.updated)[0]?.[0];
}

// A checksum of all that a picture depends on: the save, the settings and the styles.
export function stamp(key) {
  const save = underWay(key);
  if (!save || save.pending) return null;
  const { lang, classList } = document.documentElement;
  const settings = Object.entries(stored("joodi.settings") ?? {}).filter(([, value]) => typeof value !== "object");
  const text = JSON.stringify([save.code, settings, lang, classList.contains("dark"), self.joodi.site.files["app.css"]]);
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 65_599 + text.charCodeAt(at)) % 100_000_000_003;
  return `${text.length} ${sum}`;
}

// Not `toBlob`, which a closing page would not wait for.
function encode(layers, width, height) {
  const fine = Math.min(devicePixelRatio, DENSITY);
  const canvas = Object.assign(document.createElement("canvas"), { width: width * fine, height: height * fine });
  const ctx = canvas.getContext("2d");
  ctx.fillStyle = getComputedStyle(document.body).backgroundColor;
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  for (const layer of layers) ctx.drawImage(layer, 0, 0, canvas.width, canvas.height);
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// `handless` is a canvas to take in the place of the table's own, where that shows a hand.
export function keepPicture(key, code, step, html, handless) {
  if (underWay(key)?.code !== code) return; // storage is full, or another tab has played
  const { className, style } = document.getElementById("play");
  const { clientWidth: width, clientHeight: height } = document.getElementById("table");
  try {
    const jpeg = encode(handless ? [handless] : document.querySelectorAll("#stage > canvas"), width, height);
    const picture = { stamp: stamp(key), step, html, className, style: style.cssText, width, height, jpeg, whole: !handless };
    ask("readwrite", (store) => store.put(picture, key));
  } catch {
    // The browser forbids reading a canvas.
  }
}

export async function currentPicture(key) {
  const picture = await ask("readonly", (store) => store.get(key));
  return picture?.stamp && picture.stamp === stamp(key) ? picture : null;
}

// For any key that is removed from localStorage.
export function forgetPicture(storageKey) {
  if (storageKey.startsWith(SAVE)) ask("readwrite", (store) => store.delete(storageKey.slice(SAVE.length)));
}
