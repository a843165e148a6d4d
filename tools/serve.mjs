// A built site and the embedded relay on one port, with no café: node serve.mjs SITE HOST PORT
import { readFile } from "node:fs/promises";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { attachRelay } from "./relay.mjs";

const [site, host, port] = parseArgs({ allowPositionals: true }).positionals;
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

const server = http.createServer(async (request, response) => {
  try {
    // No file name needs decoding, and URL has resolved every "..".
    const name = new URL(request.url, "http://site").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(path.join(site, name));
    response.writeHead(200, {
      "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream",
      "Content-Length": body.length,
      "Cache-Control": name.startsWith("/static/") ? "max-age=31536000, immutable" : "no-cache",
    });
    response.end(body);
  } catch {
    response.writeHead(404).end("Not found");
  }
});
const stopRelay = await attachRelay(server);

function addresses() {
  if (host !== "0.0.0.0" && host !== "::") return [host.includes(":") ? `[${host}]` : host];
  const own = Object.values(os.networkInterfaces()).flat();
  return own.filter(({ family }) => family === "IPv4").map(({ address }) => address);
}

server.on("error", (error) => {
  console.error(`joodi: ${error.message}`);
  process.exit(1);
});
server.listen(Number(port), host, () => {
  for (const address of addresses()) {
    console.log(`Joodi is at http://${address}:${server.address().port}/`);
  }
});
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => stopRelay().finally(() => process.exit(0)));
}
