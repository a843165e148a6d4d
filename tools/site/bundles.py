"""The package `joodi`, in bundles that load when they are needed.

A bundle is four bytes of length, a JSON list of `[path, size]`, and then those files.
"""

from __future__ import annotations

import json
from collections import defaultdict
from pathlib import PurePosixPath

from joodi.engines.core.registry import GAMES

from ..workspace import files_in
from .bytecode import check_imports, compiled, cut_stdlib
from .output import Output
from .runtime import pyscript_sources

LAZY = ("online", "challenges", "history")


def bundle_of(path: PurePosixPath) -> str | None:
    """`core`, one of LAZY, a game, or `<game>-bot`; None for what the browser does not need."""
    names = [*path.parts[:-1], path.stem]
    if names[:2] == ["locales", "rules"] or path.name == "py.typed":
        return None
    if names[0] == "locales":
        return "core"
    game = next((name for name in names if name in GAMES), None)
    if game and "levels" not in names:
        return f"{game}-bot" if names[0] == "bots" else game
    return next((name for name in names if name in LAZY), "core")


def write_bundles(output: Output) -> None:
    package = output.root / "web" / "py"
    files = {path.relative_to(package).as_posix(): path.read_bytes() for path in files_in(package)}
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    stdlib = cut_stdlib(output)
    check_imports(sources, stdlib)
    # A zip, but hosts such as GitHub Pages compress by file type, and leave a .zip as it is.
    output.add("stdlib.bin", stdlib)
    placed = {
        f"joodi/{name}": (bundle_of(PurePosixPath(name)), data) for name, data in files.items()
    }
    placed |= {name: ("core", source) for name, source in pyscript_sources(output).items()}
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
