"""The package `joodi`, in bundles that load when they are needed.

A bundle is four bytes of length, a JSON list of `[path, size]`, and then those files.
"""

from __future__ import annotations

import json
from collections import defaultdict

from ..workspace import files_in
from . import vendored
from .bundle_list import bundle_of
from .bytecode import check_imports, compiled, cut_stdlib
from .output import Output
from .runtime import pyscript_sources


def write_bundles(output: Output) -> None:
    package = output.root / "web" / "py"
    files = {path.relative_to(package).as_posix(): path.read_bytes() for path in files_in(package)}
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    stdlib = cut_stdlib(output)
    check_imports(sources | vendored.sources(), stdlib)
    # A zip, but hosts such as GitHub Pages compress by file type, and leave a .zip as it is.
    output.add("stdlib.bin", stdlib)
    placed = {f"joodi/{name}": (bundle_of(name), data) for name, data in files.items()}
    placed |= {name: ("core", source) for name, source in pyscript_sources(output).items()}
    placed |= {name: (vendored.BUNDLE, source) for name, source in vendored.sources().items()}
    bytecode = compiled(output, {k: data for k, (_, data) in placed.items() if k.endswith(".py")})
    bundles: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, (bundle, data) in placed.items():
        if bundle:
            bundles[bundle][name + "c" * (name in bytecode)] = bytecode.get(name, data)
    for bundle, held in bundles.items():
        index = json.dumps([[name, len(data)] for name, data in held.items()]).encode()
        output.add(
            f"{bundle}.bin", b"".join([len(index).to_bytes(4, "big"), index, *held.values()])
        )
