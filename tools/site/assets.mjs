// Bundles the scripts and styles and draws the icons: node assets.mjs SITE ON_WEBKIT ART_CSS
// Prints each file's plain name with its address in the site.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";

const [site, onWebKit, artCss] = parseArgs({ allowPositionals: true }).positionals;
const assets = "web/assets";
const files = {};
const packages = new Set();
const hash = (data) => createHash("sha256").update(data).digest("hex").slice(0, 10);
const inFolder = (folder) =>
  fs.readdirSync(`${assets}/${folder}`).sort().map((name) => `./${assets}/${folder}/${name}`);

// Pyodide's loader makes its error marker with wasm-gc, which crashes iOS 18. With no module, it
// uses a Symbol. runtime.py has the test for WebKit, and guards the other use.
const guardWasmGc = {
  name: "guard-wasm-gc",
  setup: (build) =>
    build.onLoad({ filter: /pyodide\.mjs$/ }, (file) => {
      const parts = fs.readFileSync(file.path, "utf8").split(/(?=try\{let \w+=await WebAssembly\.compile\()/);
      if (parts.length !== 2) throw new Error("cannot keep wasm-gc off on WebKit: adapt guardWasmGc in tools/site/assets.mjs");
      return { contents: parts.join(`if(${onWebKit})return;`) };
    }),
};

async function bundle(options) {
  const { metafile } = await esbuild.build({
    bundle: true,
    minify: true,
    metafile: true,
    charset: "utf8",
    legalComments: "none", // notices.txt has them whole
    outdir: path.join(site, "static"),
    entryNames: "[name]-[hash]",
    assetNames: "[name]-[hash]",
    loader: { ".svg": "file", ".woff2": "file" },
    external: ["node:*", "ws"], // Pyodide's loader has a branch for Node
    logLevel: "error",
    ...options,
  });
  for (const output of Object.keys(metafile.outputs)) {
    const name = path.basename(output);
    files[name.replace(/-\w{8}\./, ".")] = `static/${name}`;
  }
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder && fs.existsSync(folder)) packages.add(folder);
  }
}

let resvg;
async function draw(name, svg, width) {
  const cached = `build/cache/${name}-${hash(svg + width)}.png`;
  if (!fs.existsSync(cached)) {
    if (!resvg) {
      resvg = await import("@resvg/resvg-wasm");
      await resvg.initWasm(fs.readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
    }
    const picture = new resvg.Resvg(svg, { fitTo: { mode: "width", value: width } });
    fs.mkdirSync("build/cache", { recursive: true });
    fs.writeFileSync(`${cached}.${process.pid}`, picture.render().asPng());
    fs.renameSync(`${cached}.${process.pid}`, cached);
  }
  files[`${name}.png`] = `static/${path.basename(cached)}`;
  fs.copyFileSync(cached, path.join(site, files[`${name}.png`]));
}

const modules = ["interpreter", "worker", "online", "broker", "voice"].map((name) => `${assets}/js/${name}.js`);
await bundle({ entryPoints: modules.filter(fs.existsSync), format: "esm", target: "es2022", plugins: [guardWasmGc] });
// Not a module, which would run only once the menu had been laid out and painted.
await bundle({ entryPoints: [`${assets}/js/boot.js`], format: "iife", target: "es2022", plugins: [guardWasmGc], banner: { js: '"use strict";' } });
// The shell must run in old browsers too, to tell them that they are too old.
await bundle({ entryPoints: [`${assets}/js/shell.js`], format: "iife", target: "es2017" });
const bundleCss = (name, contents) =>
  bundle({ stdin: { contents, loader: "css", resolveDir: "." }, entryNames: `${name}-[hash]` });
await bundleCss("shell", `@import "./${assets}/css/shell.css";${artCss}`);
const sheets = [...inFolder("css"), ...inFolder("css/tables")].filter(
  (name) => name.endsWith(".css") && !name.endsWith("/shell.css"),
);
await bundleCss("app", sheets.map((name) => `@import "${name}";`).join(""));

const picture = (name) => fs.readFileSync(`${assets}/pictures/${name}.svg`, "utf8");
// A launcher cuts its own shape from a full square.
const tile = picture("icon").replace(/ rx="22"/, "");
const preview = picture("preview").replace(
  /href="(\w+)\.svg"/g,
  (_, name) => `href="data:image/svg+xml;base64,${Buffer.from(picture(name)).toString("base64")}"`,
);
await draw("icon-192", picture("icon"), 192);
await draw("icon-512", picture("icon"), 512);
await draw("tile-180", tile, 180);
await draw("tile-512", tile, 512);
await draw("preview", preview, 1200);

fs.writeFileSync(path.join(site, "packages.json"), JSON.stringify([...packages]));
console.log(JSON.stringify(files));
