"""The licences of all that the site ships, gathered from the packages themselves."""

from __future__ import annotations

import json
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import vendored
from .output import Output

# These come already bundled with their dependencies. What esbuild itself takes from packages, it
# lists in `packages.json`.
PREBUNDLED = ("@pyscript/core", "workbox-precaching", "mqtt")
RULE = "\n\n" + "=" * 78 + "\n"


def write_notices(output: Output) -> None:
    listing = output.folder / "packages.json"
    folders = {output.root / name for name in json.loads(listing.read_text())}
    folders |= _with_dependencies(output.root / "node_modules", PREBUNDLED)
    listing.unlink()
    own = [(output.root / name).read_text("utf-8") for name in ("LICENSE", "NOTICE")]
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    own += [python.read_text("utf-8")] if python.exists() else []
    own.append(vendored.notice())
    output.write("notices.txt", RULE.join([*own, *map(_notice, sorted(folders))]).encode())


def _with_dependencies(modules: Path, names: Iterable[str]) -> set[Path]:
    found, waiting = set(), list(names)
    while waiting:
        folder = modules / waiting.pop()
        if folder not in found and folder.exists() and folder.parent.name != "@types":
            found.add(folder)
            waiting += _package(folder).get("dependencies", {})
    return found


def _package(folder: Path) -> Any:
    return json.loads((folder / "package.json").read_text("utf-8"))


def _notice(folder: Path) -> str:
    package = _package(folder)
    texts = [
        path.read_text("utf-8").strip()
        for path in sorted(folder.iterdir())
        if path.name.lower().startswith(("license", "licence")) and path.is_file()
    ]
    return "\n\n".join([f"{package['name']} {package['version']}: {package['license']}", *texts])
