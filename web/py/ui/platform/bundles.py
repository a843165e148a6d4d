"""Fetching the parts of the site that load only when they are used."""

from __future__ import annotations

import asyncio

from pyodide.ffi import JsException
from pyscript import window

from . import dom

PLAY = "play"  # the set-up and the table screen, which every other bundle builds on
# The bundles whose modules import yet another bundle's.
NEEDS = {
    "groups": ["competition"],
    "evening": ["competition", "score_pad"],
    "history": ["coach"],
    "challenges": ["coach"],
    "drills": ["coach"],
    "board": ["coach", "history"],
}


class DownloadError(Exception):
    """A part of the site could not be fetched."""


async def load(bundle: str) -> None:
    """Make a bundle's modules importable. tools/site/bundle_list.py names the bundles."""
    try:
        await asyncio.gather(*map(dom.glue.load, [PLAY, *NEEDS.get(bundle, []), bundle]))
    except JsException as error:
        raise DownloadError from error


async def keep(bundle: str) -> None:
    """Fetch one that only the worker runs, and that the offline copy lacks until it is used."""
    try:
        await dom.glue.keep(f"{bundle}.bin")
    except JsException as error:
        raise DownloadError from error


def deep(game: str) -> str:
    """The name of the bundle of a game's level 6. Blank if it has none."""
    return f"{game}-deep" if file_of(f"{game}-deep") else ""


def file_of(bundle: str) -> str:
    """Its file's name, which has a hash of its contents. Blank if the site has no such bundle."""
    return str(getattr(dom.glue.site.files, f"{bundle}.bin", ""))


async def fetch_text(name: str) -> str:
    """A file that the build wrote, by its name without the hash."""
    try:
        response = await window.fetch(dom.glue.url(name))
        text = await response.text()
    except JsException as error:
        raise DownloadError from error
    if not response.ok:
        raise DownloadError
    return str(text)
