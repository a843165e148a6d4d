"""Runs inside Pyodide, since only its own Python writes bytecode that it can load.

`stdlib ZIP EDITS MODULE…` writes the standard library, cut to what is loaded once those modules are
imported. EDITS is a file with `stdlib_edits.py` as JSON.
`compile FOLDER` turns each `<key>.py` there into `<key>.pyc`; the first line names the module.
"""

import argparse
import ast
import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path
from typing import Any

UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, name: str) -> bytes:
    tree = ast.parse(source, name)
    # A dataclass with no docstring generates one, which is slow, so give it its name.
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def edited(kept: dict[str, bytes], edits: dict[str, Any]) -> dict[str, bytes]:
    files = kept | {name: text.encode() for name, text in edits["STAND_INS"].items()}
    for name, patches in edits["PATCHES"].items():
        for old, new in patches.items():
            if files[name].count(old.encode()) != 1:
                raise LookupError(f"{name} has no single {old!r}; adapt tools/site/stdlib_edits.py")
            files[name] = files[name].replace(old.encode(), new.encode())
    for name, early in edits["DEFERRED"].items():
        lines = [f"{each} = {getattr(importlib.import_module(name), each)!r}" for each in early]
        lines.append(f"def __getattr__(name): return getattr(__import__('_whole_{name}'), name)")
        files[f"_whole_{name}.py"] = files[f"{name}.py"]
        files[f"{name}.py"] = "\n".join(lines).encode()
    return files


def cut_stdlib(target: str, edits: dict[str, Any], wanted: list[str]) -> None:
    for name in wanted:
        importlib.import_module(name)
    whole = next(path for path in sys.path if path.endswith(".zip"))
    dropped = tuple(f"{name}." for name in edits["NOT_KEPT"])
    loaded = {k: module for k, module in sys.modules.items() if not f"{k}.".startswith(dropped)}
    # A frozen module names a file too, but comes from inside the .wasm.
    specs = [getattr(module, "__spec__", None) for module in loaded.values()]
    files = {spec.origin or "" for spec in specs if spec}
    with zipfile.ZipFile(whole) as source:
        names = sorted(file[len(whole) + 1 :] for file in files if file.startswith(whole))
        kept = edited({name: source.read(name) for name in names}, edits)
    # Stored, not deflated: the host compresses it better, and the phone need not inflate twice.
    with zipfile.ZipFile(target, "w") as cut:
        for name, text in kept.items():
            cut.writestr(zipfile.ZipInfo(name + "c"), bytecode(text, name))
        inside = [name for name, module in loaded.items() if "." not in name and module]
        cut.comment = " ".join(sorted({*inside, *sys.builtin_module_names})).encode()


def compile_folder(folder: Path) -> None:
    for path in folder.glob("*.py"):
        name, _, source = path.read_bytes().partition(b"\n")
        path.with_suffix(".pyc").write_bytes(bytecode(source, name.decode()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    stdlib = commands.add_parser("stdlib")
    stdlib.add_argument("zip")
    stdlib.add_argument("edits", type=Path)
    stdlib.add_argument("modules", nargs="*")
    commands.add_parser("compile").add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.command == "stdlib":
        cut_stdlib(args.zip, json.loads(args.edits.read_text()), args.modules)
    else:
        compile_folder(args.folder)


if __name__ == "__main__":
    main()
