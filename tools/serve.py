"""`joodi serve`: the site, its café and its relay on one port."""

from __future__ import annotations

from pathlib import Path

from joodi_cafe.app import make_app
from joodi_cafe.data import create_private, data_file, sqlite_url
from joodi_cafe.relay import add_relay
from joodi_cafe.run import run
from joodi_cafe.settings import Settings
from joodi_cafe.site import add_site

from . import workspace
from .listening import in_url, listen
from .site import built

# Relative, so that they hold for whatever name the site is reached by.
RELAY, CAFE = "relay", "cafe"
# Python's standard library cannot list them.
_PRINT_ADDRESSES = """
for (const { family, address } of Object.values(os.networkInterfaces()).flat())
    if (family === "IPv4") console.log(address)"""


def serve(host: str, port: int, data: Path | None = None) -> None:
    with listen(host, port) as listener:  # before the build, which can take a while
        root, file = workspace.workspace(), data_file(data)
        create_private(file)
        app = make_app(Settings(sqlite_url(file)))
        add_relay(app, [workspace.node(), str(root / "tools" / "relay_child.mjs")])
        add_site(app, built(RELAY, CAFE))
        port = listener.getsockname()[1]
        lines = [f"Joodi is at http://{each}:{port}/" for each in _addresses(host, root)]
        run(app, listener, lambda: print(*lines, sep="\n", flush=True))


def _addresses(host: str, root: Path) -> list[str]:
    if host not in ("0.0.0.0", "::"):
        return [in_url(host)]
    return workspace.run([workspace.node(), "--eval", _PRINT_ADDRESSES], root).split()
