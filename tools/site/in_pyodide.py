"""Runs inside Pyodide, since only its own Python writes bytecode that it can load.

`stdlib ZIP MODULE…` writes the standard library, cut to what is loaded once those are imported.
`compile FOLDER` turns each `<key>.py` there into `<key>.pyc`; the first line names the module.
"""

import argparse
import ast
import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")
# The page installs no package and starts no process, so these need only the names read at start.
STAND_INS = {
    "pyodide/_package_loader.py": """
import pathlib, site
SITE_PACKAGES, DSO_DIR = pathlib.Path(site.getsitepackages()[0]), pathlib.Path("/usr/lib")
def init_loaded_packages(): pass
""",
    "subprocess.py": "PIPE, STDOUT, DEVNULL = -1, -2, -3",
}
# Slow to import, and needed only once a traceback is printed.
DEFERRED = "_colorize"
DEFER = f"def __getattr__(name): return getattr(__import__('_{DEFERRED}'), name)"
# What only the replaced modules and this script import, and ssl, which asyncio does without.
NOT_KEPT = {
    *("bz2", "compression", "locale", "lzma", "pkgutil", "random", "runpy", "shutil", "tempfile"),
    *("argparse", "gettext", "zipfile", "ssl", "_ssl"),
}


def bytecode(source: bytes, name: str) -> bytes:
    # Pyodide reads its own docstrings as it starts.
    optimize = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
    tree = ast.parse(source, name)
    # A dataclass with no docstring generates one, which is slow, so give it its name.
    for node in ast.walk(tree):
        if optimize and isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def cut_stdlib(target: str, wanted: list[str]) -> None:
    for name in wanted:
        importlib.import_module(name)
    whole = next(path for path in sys.path if path.endswith(".zip"))
    loaded = {k: module for k, module in sys.modules.items() if k.split(".")[0] not in NOT_KEPT}
    files = {getattr(module, "__file__", None) or "" for module in loaded.values()}
    with zipfile.ZipFile(whole) as source:
        names = sorted(file[len(whole) + 1 :] for file in files if file.startswith(whole))
        kept = {name: source.read(name) for name in names}
    kept |= {f"_{DEFERRED}.py": kept[f"{DEFERRED}.py"], f"{DEFERRED}.py": DEFER.encode()}
    kept |= {name: text.encode() for name, text in STAND_INS.items()}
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
    stdlib.add_argument("modules", nargs="*")
    commands.add_parser("compile").add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.command == "stdlib":
        cut_stdlib(args.zip, args.modules)
    else:
        compile_folder(args.folder)


if __name__ == "__main__":
    main()
