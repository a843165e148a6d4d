// Has Workbox list the finished site in the service worker: node service_worker.mjs SITE [UNUSED...]
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { injectManifest } from "workbox-build/build/inject-manifest.js";

const [site, ...unused] = parseArgs({ allowPositionals: true }).positionals;
const worker = path.join(site, "sw.js");

// With these, a file of another version, as a lagging CDN serves, fails the install.
function withIntegrity(entry) {
  const hash = createHash("sha256").update(fs.readFileSync(path.join(site, entry.url)));
  return { ...entry, integrity: `sha256-${hash.digest("base64")}` };
}

await esbuild.build({
  entryPoints: ["web/assets/js/sw.js"],
  outfile: worker,
  bundle: true,
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
});
const { warnings } = await injectManifest({
  swSrc: worker,
  swDest: worker,
  globDirectory: site,
  globPatterns: ["**/*"],
  globIgnores: ["sw.js", "static/preview-*", "static/*-512-*", ...unused],
  dontCacheBustURLsMatching: /^static\//,
  manifestTransforms: [(entries) => ({ manifest: entries.map(withIntegrity) })],
  maximumFileSizeToCacheInBytes: 16 * 1024 * 1024, // the .wasm is 9.6 MB
});
if (warnings.length) throw new Error(warnings.join("\n"));
