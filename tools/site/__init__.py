"""`joodi build`: the static site.

Every file under `static/` is named by its content. So a page can never load a file of another
version, and an update fetches only what changed.
"""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

from ..workspace import digest, digest_files, files_in, node, run, workspace
from . import vendored
from .addresses import check_addresses
from .art import art_css
from .brotli import write_brotli
from .bundles import write_bundles
from .notices import write_notices
from .output import Output
from .pages import write_pages
from .runtime import ON_WEBKIT, write_runtime
from .target import check_free, publish

__all__ = ["build", "built"]

CAFE_ONLY = ("cafe.bin", "groups.bin", "voice.bin", "voice.js")  # else not kept for offline use


def build(
    target: Path,
    relay: str = "",
    url: str = "",
    root: Path | None = None,
    cafe: str = "",
    brotli: bool = True,
) -> None:
    """Replace an earlier build in `target`; any other file there is left alone."""
    check_addresses(relay, url, cafe)
    check_free(target)  # the build takes a while
    with tempfile.TemporaryDirectory() as folder:
        output = Output(root or workspace(), Path(folder))
        _write(output, relay, url, cafe)
        if brotli:
            write_brotli(output)
        publish(Path(folder), target)


def built(relay: str = "", cafe: str = "", brotli: bool = False) -> Path:
    """A build of the sources as they are now, made only if there is none yet."""
    root = workspace()
    sources = [*files_in(root / "web"), *files_in(root / "tools"), root / "package-lock.json"]
    sources += vendored.paths()
    sites = root / "build" / "sites"
    site = sites / digest(*map(str.encode, (digest_files(sources), relay, cafe, str(brotli))))
    if not site.exists():
        print("Building the site…", file=sys.stderr)
        sites.mkdir(parents=True, exist_ok=True)
        for old in sorted(sites.iterdir(), key=lambda path: path.stat().st_mtime)[:-12]:
            shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=sites) as draft:
            build(Path(draft, "site"), relay, cafe=cafe, brotli=brotli)
            if not site.exists():
                Path(draft, "site").rename(site)
    return site


def _write(output: Output, relay: str, url: str, cafe: str) -> None:
    def script(name: str, *arguments: str) -> str:
        path = output.root / "tools" / "site" / name
        return run([node(), str(path), str(output.folder), *arguments], output.root)

    output.files.update(json.loads(script("assets.mjs", ON_WEBKIT, art_css(output.root))))
    write_bundles(output)
    write_runtime(output)
    write_notices(output)
    write_pages(output, relay, url, cafe)
    script("service_worker.mjs", *(output.files[name] for name in CAFE_ONLY if not cafe))
