// Level 6's bundles are no part of the offline copy. Each is kept from when it is first used.
const CACHE = "joodi on demand";
const bundleOf = (url) => url.match(/([^/]+-deep)-[^/]+\.bin$/)?.[1];

export const isOnDemand = (url) => Boolean(bundleOf(url));

// Where storage is forbidden or full, the bundle still works, but not offline.
export async function fetchAndKeep(url) {
  const cache = await self.caches?.open(CACHE).catch(() => {});
  const kept = await cache?.match(url).catch(() => {});
  if (kept) return kept;
  const response = await fetch(url);
  // Some hosts answer with the home page for a file that they lack.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(`${url}: not a bundle`);
  const bytes = await response.arrayBuffer();
  await cache?.put(url, new Response(bytes)).catch(() => {});
  return new Response(bytes);
}

async function keptUnder(folder) {
  const requests = await (await caches.open(CACHE)).keys();
  return requests.map(({ url }) => url).filter((url) => url.startsWith(folder));
}

// For a new version's `urls`, in `folder`: fetch those of the games that were used.
export async function renew(urls, folder) {
  const used = (await keptUnder(folder)).map(bundleOf);
  await Promise.all(urls.filter((url) => used.includes(bundleOf(url))).map(fetchAndKeep));
}

export async function dropOthers(urls, folder) {
  const cache = await caches.open(CACHE);
  for (const url of await keptUnder(folder)) if (!urls.includes(url)) await cache.delete(url);
}
