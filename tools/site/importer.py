"""Runs in the browser, as `sitecustomize`: imports modules straight from memory.

Python's own finders would ask the emulated file system several times for each module, and would
unmarshal each of the standard library's twice.
"""

import marshal
import os
import sys
import zipimport
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False  # `typing` is not loaded yet
if TYPE_CHECKING:
    from pyodide.ffi import JsBuffer

PACKAGES = "/lib/python3.14/site-packages"
PYC_HEADER, ZIP_HEADER = 16, 30  # bytes

_modules: dict[str, tuple[str, memoryview]] = {}  # by name: its path, and its .pyc


class Importer:
    @classmethod
    def find_spec(cls, name: str, *_: object) -> ModuleSpec | None:
        if name not in _modules:
            return None
        path = _modules[name][0]
        is_package = path.endswith("/__init__.pyc")
        spec = ModuleSpec(name, cls, origin=path, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True  # so that it finds the data files beside it
        return spec

    @staticmethod
    def create_module(_spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: object) -> None:
        names = vars(module)
        exec(marshal.loads(_modules[names["__name__"]][1][PYC_HEADER:]), names)


def _add(folder: str, path: str, pyc: memoryview) -> None:
    name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
    _modules[name] = f"{folder}/{path}", pyc


def mount(array: "JsBuffer") -> None:
    """Make a bundle's modules importable, and write its other files. See `bundles.py`."""
    import json  # here, so that this importer loads it

    bundle = array.to_bytes()
    at = 4 + int.from_bytes(bundle[:4], "big")
    whole = memoryview(bundle)
    for path, size in json.loads(bundle[4:at]):
        data, at = whole[at : at + size], at + size
        if path.endswith(".pyc"):
            _add(PACKAGES, path, memoryview(bytes(data)))  # a copy, so that the bundle is freed
        else:
            os.makedirs(os.path.dirname(f"{PACKAGES}/{path}"), exist_ok=True)
            with open(f"{PACKAGES}/{path}", "wb") as file:
                file.write(data)


def _add_stdlib() -> None:
    """Its zip is not compressed, and zipimport has listed it already."""
    [(archive, entries)] = vars(zipimport)["_zip_directory_cache"].items()
    with open(archive, "rb") as file:
        whole = memoryview(file.read())
    for path, entry in entries.items():
        if entry:
            size, at = entry[3], entry[4] + ZIP_HEADER + len(path)
            _add(archive, path, whole[at : at + size])


if __name__ == "sitecustomize":
    _add_stdlib()
    sys.meta_path.insert(0, Importer)
