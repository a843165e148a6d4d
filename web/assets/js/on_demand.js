// Level 6's bundles are no part of the offline copy. Each is kept from when it is first used.
const CACHE = "joodi on demand";
const PATIENCE = 40_000; // ms, since a silent network would hold the request for minutes
const bundleOf = (url) => url.match(/([^/]+-deep)-[^/]+\.bin$/)?.[1];

export const isOnDemand = (url) => Boolean(bundleOf(url));

// Where storage is forbidden or full, the bundle still works, but not offline.
export async function fetchAndKeep({ url, integrity }) {
  const cache = await self.caches?.open(CACHE).catch(() => {});
  const kept = await cache?.match(url).catch(() => {});
  if (kept) return kept;
  // Past the HTTP cache, which may hold the page that a host gave for the file in mid-deploy.
  const response = await fetch(url, { integrity, cache: "reload", signal: AbortSignal.timeout(PATIENCE) });
  const bytes = await response.arrayBuffer();
  await cache?.put(url, new Response(bytes)).catch(() => {});
  return new Response(bytes);
}

async function keptUnder(folder) {
  const requests = await (await caches.open(CACHE)).keys();
  return requests.map(({ url }) => url).filter((url) => url.startsWith(folder));
}

// For a new version's `bundles`, in `folder`: fetch those of the games that were used.
export async function renew(bundles, folder) {
  const used = (await keptUnder(folder)).map(bundleOf);
  await Promise.all(bundles.filter(({ url }) => used.includes(bundleOf(url))).map(fetchAndKeep));
}

export async function dropOthers(bundles, folder) {
  const urls = bundles.map(({ url }) => url);
  const cache = await caches.open(CACHE);
  for (const url of await keptUnder(folder)) if (!urls.includes(url)) await cache.delete(url);
}
