"""The shell, the rules pages and the manifest: all that reads before Python has started."""

from __future__ import annotations

import json
import re
from html import escape

from joodi import __version__, locales
from joodi.engines.core.registry import GAMES
from joodi.locales import LANGUAGES, t
from joodi.ui.screens.menu_markup import menu
from joodi.ui.widgets.markup import Child, to_html

from .output import Output
from .rules_page import rules_page
from .shell import fault, kept_room, loading

FAULTS = ("no_wasm", "download", "start")
PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal"


def write_pages(output: Output, relay: str, url: str, cafe: str = "") -> None:
    templates: dict[str, str] = {}
    for language in reversed(LANGUAGES):
        locales.speak(language)
        parts: dict[str, Child] = {"menu": menu(bool(cafe)), "loading": loading()}
        parts["kept-room"] = kept_room()
        parts |= {f"fault-{kind}": fault(kind) for kind in FAULTS}
        templates |= {f"{name}-{language}": to_html(part) for name, part in parts.items()}
        for game in GAMES:
            output.add(f"rules-{game}-{language}.html", to_html(rules_page(game)).encode())
    first = templates.pop(f"menu-{LANGUAGES[0]}")
    fields = {
        **output.files,
        "title": t("common.title"),
        "description": t("common.description"),
        "preview": f"{url.rstrip('/')}/" * bool(url) + output.files["preview.png"],
        "pyscript_config": json.dumps(
            {
                "interpreter": "./" + output.files["interpreter.js"],
                "plugins": [f"!{name}" for name in PLUGINS.split()],
            }
        ),
    }
    fields = {name: escape(text) for name, text in fields.items()}
    fields |= {
        "menu": first,
        "templates": "".join(f'<template id="{k}">{v}</template>' for k, v in templates.items()),
        "site": json.dumps(_site(output, relay, cafe), separators=(",", ":")),
    }
    shell = (output.root / "web" / "index.html").read_text("utf-8")
    output.write("index.html", re.sub(r"{{(\S+?)}}", lambda name: fields[name[1]], shell).encode())
    output.write("manifest.webmanifest", json.dumps(_manifest(output)).encode())


def _site(output: Output, relay: str, cafe: str) -> dict[str, object]:
    """What the page's scripts need to know of this build."""
    files = output.files
    awaited = [
        files["pyodide"] + "pyodide.asm.wasm",
        files["stdlib.bin"],
        files["core.bin"],
    ]
    lock = json.loads((output.root / "node_modules/pyodide/pyodide-lock.json").read_text("utf-8"))
    pyscript = sorted(path.name for path in (output.folder / files["pyscript"]).iterdir())
    return {
        "version": __version__,
        "relay": relay,
        "cafe": cafe,
        "files": {name: at for name, at in files.items() if not name.endswith((".png", ".svg"))},
        "sizes": {address: output.size(address) for address in awaited},
        "onDemand": {name: output.integrity(at) for name, at in files.items() if "-deep." in name},
        "modules": [files["interpreter.js"], *(files["pyscript"] + name for name in pyscript)],
        "lock": {"info": lock["info"], "packages": {}},
    }


def _manifest(output: Output) -> dict[str, object]:
    icons = [
        {"src": output.files[f"{name}-{size}.png"], "sizes": f"{size}x{size}", "purpose": purpose}
        for name, size, purpose in (
            ("icon", 192, "any"),
            ("icon", 512, "any"),
            ("tile", 512, "maskable"),
        )
    ]
    return {
        "name": t("common.name"),
        "description": t("common.description"),
        "lang": "ar",
        "dir": "rtl",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#17120e",
        "theme_color": "#0d4f4c",
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
