"""Pyodide and PyScript, as far as the site uses them."""

from __future__ import annotations

import json
import re

from ..workspace import ToolError, node, run
from .output import Output

_SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+")
# PyScript's lines that write its Python out as files, and that Python.
_WRITING_BEGINS = b'"import os as _os","from pathlib import Path as _Path","_path = None"'
_WRITTEN = re.compile(rb'\b\w+\("\.",\{pyscript:\{"__init__\.py":.*?["\'`]\}\}\)', re.DOTALL)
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


def without_sources(script: bytes) -> bytes:
    """PyScript would write its Python out at every start. The core bundle has it compiled."""
    script, found = _WRITTEN.subn(b"0", script)
    if found != 1 or script.count(_WRITING_BEGINS) != 1:
        raise ToolError(
            "cannot find where this PyScript writes its Python; "
            "adapt without_sources in tools/site/runtime.py"
        )
    return script.replace(_WRITING_BEGINS, b'"_os = _Path = _path = None"')


def share_wrappers(module: bytes) -> bytes:
    """As it starts, Pyodide compiles a tiny module for each of hundreds of JavaScript functions.

    Those of one signature are the same. A Pyodide that does this differently is left as it is.
    """
    compiling = b"new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:"
    return module.replace(compiling, b"convertJsFunctionToWasm[sig]??=" + compiling)


def _eager(module: bytes) -> bytes:
    """In brackets, a function is compiled as it downloads, and not parsed again at its call."""
    function = module.rstrip().removesuffix(b"export default _createPyodideModule;")
    return b"export default (" + function + b");"


def write_runtime(output: Output) -> None:
    pyodide = output.root / "node_modules" / "pyodide"
    script = (pyodide / "pyodide.asm.mjs").read_bytes()
    output.add_folder(
        "pyodide",
        {
            # Not every host knows that .mjs is JavaScript.
            "pyodide.asm.js": _eager(share_wrappers(guard_wasm_gc(script))),
            "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        },
    )
    pyscript = output.root / "node_modules" / "@pyscript" / "core" / "dist"
    # index.html switches PyScript's plugins off, but it still loads the error plugin.
    used = sorted([*pyscript.glob("core*.js"), *pyscript.glob("error-*.js")])
    scripts = {path.name: _SOURCE_MAP.sub(b"", path.read_bytes()) for path in used}
    main = max(scripts, key=lambda name: len(scripts[name]))
    output.add_folder("pyscript", scripts | {main: without_sources(scripts[main])})
