"""`joodi serve`: the site, its café and its relay on one port."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from joodi_cafe.app import make_app
from joodi_cafe.data import Lock, create_private, data_file, sqlite_url
from joodi_cafe.opening import explained
from joodi_cafe.relay import add_relay
from joodi_cafe.run import run
from joodi_cafe.settings import Settings
from joodi_cafe.sharing import make_sharing_app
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
    file = data_file(data)
    # The port and the folder are tried before the build, which can take a while.
    with listen(host, port) as listener, closing(Lock(file)) as lock, explained(file):
        root, settings = workspace.workspace(), Settings(sqlite_url(file))
        site = built(RELAY, CAFE, brotli=True)
        if lock.take():
            create_private(file)
            lock.announce(listener)
            app = make_app(settings)
        else:
            app = make_sharing_app(settings, lock)
        add_relay(app, [workspace.node(), str(root / "tools" / "relay_child.mjs")])
        add_site(app, site)
        port = listener.getsockname()[1]
        lines = [f"Joodi is at http://{each}:{port}/" for each in addresses(host, root)]
        run(app, listener, lambda: print(*lines, sep="\n", flush=True))


def addresses(host: str, root: Path) -> list[str]:
    if host not in ("0.0.0.0", "::"):
        return [in_url(host)]
    return workspace.run([workspace.node(), "--eval", _PRINT_ADDRESSES], root).split()
