"""The folder that a site is built into, which may hold other people's files too."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from hashlib import md5
from pathlib import Path

from ..workspace import ToolError, files_in

LISTING = ".joodi-files"  # a line for each file that a build wrote: its MD5, and its address
# In the order in which they are replaced: each names only files that are already in place.
TOP_FILES = ("notices.txt", "manifest.webmanifest", "index.html", "sw.js")
_PRECACHED = re.compile(r'"revision":(?:null|"(\w+)"),"url":"([^"]+)"')
_NOT_PRECACHED = re.compile(r"static/(?:preview|icon-512|tile-512)-[0-9a-f]{10}\.png")


def check_free(target: Path, addresses: Iterable[str] = TOP_FILES) -> None:
    """Raises ToolError if anything that no build wrote is in the way of these files."""
    ours = _built_files(target)
    in_the_way = set()
    for address in addresses:
        path = target / address
        if os.path.lexists(path) and address not in ours:
            in_the_way.add(path)
        in_the_way |= {each for each in path.parents if os.path.lexists(each) and not each.is_dir()}
    if in_the_way:
        names = ", ".join(map(str, sorted(in_the_way)))
        raise ToolError(
            f"the build would overwrite another site's files, or edited ones: {names}; "
            "move them, or choose another folder"
        )


def publish(site: Path, target: Path) -> None:
    """Put a finished site in place of the earlier one. A failure leaves the earlier one whole."""
    static = [path.relative_to(site).as_posix() for path in files_in(site / "static")]
    addresses = [*static, *TOP_FILES]
    check_free(target, addresses)
    earlier = _built_files(target)
    listing = _listing(site, addresses)
    target.mkdir(parents=True, exist_ok=True)
    # Inside the target, so that all that remains after the copying is to rename.
    with tempfile.TemporaryDirectory(dir=target, prefix=".joodi-draft-") as folder:
        new, old = Path(folder, "new"), Path(folder, "old")
        shutil.copytree(site, new, copy_function=shutil.copyfile)
        old.mkdir()
        # Both builds are listed first, so that the next can clear up after one that was killed.
        (new / LISTING).write_text(_listing(target, earlier) + listing, "utf-8")
        with ExitStack() as undo:
            for number, address in enumerate([LISTING, *addresses]):
                _replace(new / address, target / address, old / str(number), undo)
            undo.pop_all()
        for address in earlier.difference(addresses):
            _remove(target / address)
        (new / LISTING).write_text(listing, "utf-8")
        os.replace(new / LISTING, target / LISTING)


def _replace(source: Path, path: Path, spare: Path, undo: ExitStack) -> None:
    if path.exists():
        shutil.copyfile(path, spare)
        undo.callback(os.replace, spare, path)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        undo.callback(_remove, path)
    os.replace(source, path)


def _remove(path: Path) -> None:
    """The file, and its folder in `static/` if that leaves it empty."""
    path.unlink(missing_ok=True)
    if path.parent.parent.name == "static":
        with suppress(OSError):
            path.parent.rmdir()


def _built_files(target: Path) -> set[str]:
    """What an earlier build wrote. A top file that someone has edited since is theirs."""
    lines = _text(target / LISTING).splitlines()
    listed = {(line[:32], line[34:]) for line in lines} | _in_service_worker(target)
    names = {address for _, address in listed}
    static = {path.relative_to(target).as_posix() for path in files_in(target / "static")}
    top = {name for name in TOP_FILES if (target / name).is_file()}
    return (static & names) | {name for name in top if (_md5(target / name), name) in listed}


def _in_service_worker(target: Path) -> set[tuple[str, str]]:
    """For a build with no listing: `sw.js` names all its files but three pictures."""
    listed = set(_PRECACHED.findall(_text(target / "sw.js")))
    if not any(address.startswith("static/tawli-bot-") for _, address in listed):
        return set()  # another site's service worker
    pages = _text(target / "index.html") + _text(target / "manifest.webmanifest")
    pictures = {("", address) for address in _NOT_PRECACHED.findall(pages)}
    return {*listed, *pictures, (_md5(target / "sw.js"), "sw.js")}


def _listing(folder: Path, addresses: Iterable[str]) -> str:
    return "".join(f"{_md5(folder / address)}  {address}\n" for address in sorted(addresses))


def _md5(path: Path) -> str:
    """The hash that Workbox lists in `sw.js`."""
    return md5(path.read_bytes(), usedforsecurity=False).hexdigest()


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
