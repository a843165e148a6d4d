// Runs a Python script in Pyodide, with `joodi`, `bench` and `tests` importable:
//   node tools/in_pyodide.mjs [--mount=FOLDER=/inside ...] SCRIPT [ARG ...]
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { loadPyodide } from "pyodide";

const root = fileURLToPath(new URL("..", import.meta.url));
const options = { mount: { type: "string", multiple: true, default: [] } };
// All that follows the script is the script's own, so find it before checking the options.
const first = parseArgs({ options, strict: false, tokens: true }).tokens.find(({ kind }) => kind === "positional");
if (!first) {
  console.error("usage: node tools/in_pyodide.mjs [--mount=FOLDER=/inside ...] SCRIPT [ARG ...]");
  process.exit(2);
}
const all = process.argv.slice(2);
const { mount: mounts } = parseArgs({ options, args: all.slice(0, first.index) }).values;
const [given, ...args] = all.slice(first.index);
const script = path.resolve(given);
const pyodide = await loadPyodide();

function mount(from, to) {
  pyodide.FS.mkdirTree(to);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: from }, to);
}
mount(root, "/repo");
mount(path.join(root, "web/py"), "/packages/joodi");
mount(path.dirname(script), "/script");
for (const each of mounts) mount(...each.match(/^(.*)=(.*)$/).slice(1));

// Pyodide has no CPU clock. Benchmarks need one, since a busy machine distorts wall time.
const cpuSeconds = () => (process.threadCpuUsage ?? process.cpuUsage)().user / 1e6;
pyodide.registerJsModule("host", { cpu_seconds: cpuSeconds });
pyodide.globals.set("argv", pyodide.toPy([`/script/${path.basename(script)}`, ...args]));
process.exitCode = pyodide.runPython(`
import runpy, sys, traceback
sys.dont_write_bytecode = True
sys.path[:0] = ["/packages", "/repo"]
sys.argv = argv
status = 0
try:
    runpy.run_path(argv[0], run_name="__main__")
except SystemExit as end:
    status = int(end.code or 0)
except Exception:
    traceback.print_exc()
    status = 1
status
`);
