// Compresses files side by side: node brotli.mjs. Reads a JSON list of [source, target, quality].
import fs from "node:fs/promises";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import zlib from "node:zlib";

const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN, BROTLI_PARAM_SIZE_HINT, BROTLI_MAX_WINDOW_BITS } = zlib.constants;

async function compress([source, target, quality]) {
  const data = await fs.readFile(source);
  const params = {
    [BROTLI_PARAM_QUALITY]: quality,
    [BROTLI_PARAM_LGWIN]: Math.min(BROTLI_MAX_WINDOW_BITS, Math.ceil(Math.log2(data.length)) + 1),
    [BROTLI_PARAM_SIZE_HINT]: data.length,
  };
  // Another build may be reading the cache.
  const draft = `${target}.${process.pid}`;
  await fs.writeFile(draft, await promisify(zlib.brotliCompress)(data, { params }));
  await fs.rename(draft, target);
}

await Promise.all((await json(process.stdin)).map(compress));
