"""Pyodide and PyScript, as far as the site uses them."""

from __future__ import annotations

import json
import re

from ..workspace import ToolError, node, run
from .output import Output

_SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+")
_TRAMPOLINE = b"function getPyEMTrampolinePtr(){"
# The user agent is all that a worker has. An iPad poses as a Mac's Safari, and Chrome on iOS is
# WebKit too, but calls itself CriOS.
ON_WEBKIT = (
    r"/iPhone|iPad|iPod/.test(navigator.userAgent)||"
    r"/AppleWebKit/.test(navigator.userAgent)&&!/Chrom(e|ium)\//.test(navigator.userAgent)"
)


def pyscript_sources(output: Output) -> dict[str, bytes]:
    """PyScript's own Python, which it would otherwise compile at every start."""
    script = 'import all from "./src/stdlib/pyscript.js"; console.log(JSON.stringify(all.pyscript))'
    package = output.root / "node_modules" / "@pyscript" / "core"
    sources = json.loads(run([node(), "--input-type=module", "--eval", script], package))
    return {f"pyscript/{name}": source.encode() for name, source in sources.items()}


def guard_wasm_gc(module: bytes) -> bytes:
    """On WebKit, have Python call C functions through JavaScript: wasm-gc crashes iOS 18.

    Pyodide's loader has a second use of it, which assets.mjs guards.
    """
    if module.count(_TRAMPOLINE) != 1:
        raise ToolError(
            "cannot keep wasm-gc off on WebKit: this Pyodide has no single getPyEMTrampolinePtr; "
            "adapt guard_wasm_gc in tools/site/runtime.py"
        )
    return module.replace(_TRAMPOLINE, _TRAMPOLINE + f"if({ON_WEBKIT})return 0;".encode())


def _eager(module: bytes) -> bytes:
    """In brackets, a function is compiled as it downloads, and not parsed again at its call."""
    function = module.rstrip().removesuffix(b"export default _createPyodideModule;")
    return b"export default (" + function + b");"


def write_runtime(output: Output) -> None:
    pyodide = output.root / "node_modules" / "pyodide"
    output.add_folder(
        "pyodide",
        {
            # Not every host knows that .mjs is JavaScript.
            "pyodide.asm.js": _eager(guard_wasm_gc((pyodide / "pyodide.asm.mjs").read_bytes())),
            "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        },
    )
    pyscript = output.root / "node_modules" / "@pyscript" / "core" / "dist"
    # index.html switches PyScript's plugins off, but it still loads the error plugin.
    used = sorted([*pyscript.glob("core*.js"), *pyscript.glob("error-*.js")])
    output.add_folder(
        "pyscript", {path.name: _SOURCE_MAP.sub(b"", path.read_bytes()) for path in used}
    )
