"""Precompiled Python: the cut standard library, and our own modules. Both are cached."""

from __future__ import annotations

import ast
import io
import json
import os
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..workspace import ToolError, digest, digest_files, node, run
from . import stdlib_edits
from .output import Output

SCRIPT = Path("tools/site/in_pyodide.py")
# Kept beside all that Pyodide loads as it starts. Import another module, and it belongs here.
ALSO_KEPT = (
    *("hashlib", "html", "pyodide.ffi.wrappers"),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "cp1252", "cp1256", "latin_1")),
    *(f"encodings.utf_{bits}{end}" for bits in (16, 32) for end in ("", "_be", "_le")),
    *("encodings.iso8859_6", "encodings.utf_8_sig"),
)
FROM_THE_BROWSER = ("js", "pyscript", "charset_normalizer")


def cut_stdlib(output: Output) -> bytes:
    edits = json.dumps({name: each for name, each in vars(stdlib_edits).items() if name.isupper()})
    made_from = digest(_compiler(output), *map(str.encode, (edits, *ALSO_KEPT)))
    cached = output.cache / f"stdlib-{made_from}.zip"
    if not cached.exists():
        with _scratch(output) as folder:
            Path(folder, "edits.json").write_text(edits)
            files = ("/scratch/cut.zip", "/scratch/edits.json")
            _in_pyodide(output, folder, "stdlib", *files, *ALSO_KEPT)
            os.replace(Path(folder, "cut.zip"), cached)
    return cached.read_bytes()


def compiled(output: Output, sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The bytecode of each source, by its name."""
    compiler = _compiler(output)
    named = {name: f"{name}\n".encode() + source for name, source in sources.items()}
    cached = {name: output.cache / f"{digest(compiler, text)}.pyc" for name, text in named.items()}
    if missing := [name for name in sources if not cached[name].exists()]:
        with _scratch(output) as folder:
            for name in missing:
                Path(folder, cached[name].stem + ".py").write_bytes(named[name])
            _in_pyodide(output, folder, "compile", "/scratch")
            for name in missing:
                os.replace(Path(folder, cached[name].name), cached[name])
    return {name: path.read_bytes() for name, path in cached.items()}


def check_imports(sources: Mapping[str, bytes], stdlib: bytes) -> None:
    """A module that was cut would otherwise fail only on a player's phone."""
    with zipfile.ZipFile(io.BytesIO(stdlib)) as cut:
        files = (name.removesuffix(".pyc").removesuffix("/__init__") for name in cut.namelist())
        kept = {*cut.comment.decode().split(), *(name.replace("/", ".") for name in files)}
    kept |= {"collections.abc", "importlib.util", "importlib.machinery", "os.path"}
    kept -= {*stdlib_edits.PARTIAL}
    for name, source in sources.items():
        for module in imports(ast.parse(source, name)):
            if module not in kept and module.partition(".")[0] not in FROM_THE_BROWSER:
                raise ToolError(
                    f"web/py/{name} imports {module}, which is cut from the standard library; "
                    "do without it, or add it to ALSO_KEPT in tools/site/bytecode.py"
                )


def imports(tree: ast.AST) -> Iterator[str]:
    for statement in ast.walk(tree):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.level == 0:
            yield str(statement.module)


def _compiler(output: Output) -> bytes:
    made_by = [output.root / SCRIPT, output.root / "node_modules/pyodide/package.json"]
    return digest_files(made_by).encode()


def _scratch(output: Output) -> tempfile.TemporaryDirectory[str]:
    output.cache.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=output.cache)


def _in_pyodide(output: Output, scratch: str, *arguments: str) -> None:
    command = [node(), "tools/in_pyodide.mjs", f"--mount={scratch}=/scratch", str(SCRIPT)]
    run([*command, *arguments], output.root)
