"""Fetching the parts of the site that load only when they are used."""

from __future__ import annotations

from pyodide.ffi import JsException

from . import dom


class DownloadError(Exception):
    """A part of the site could not be fetched."""


async def load(bundle: str) -> None:
    """Fetch a game's code, or that of online play."""
    try:
        await dom.glue.load(bundle)
    except JsException as error:
        raise DownloadError from error
