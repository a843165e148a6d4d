"""Pictures: reading one that the page shows, and handing on one that was drawn."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Coroutine
from typing import Any

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window
from pyscript.ffi import to_js

from . import share

PATIENCE = 3  # s


async def background_of(element: Any) -> tuple[str, Any]:
    """Its colour, and its image. The image is None if there is none, or it does not come."""
    style = window.getComputedStyle(element)
    colour, found = style.backgroundColor, re.search(r'url\("(.+?)"\)', style.backgroundImage)
    if not found:
        return colour, None
    image = document.createElement("img")
    image.src = found[1]
    try:
        await asyncio.wait_for(image.decode(), PATIENCE)
    except (JsException, TimeoutError):
        return colour, None
    return colour, image


async def as_file(canvas: Any, name: str) -> Any:
    made: asyncio.Future[Any] = asyncio.get_event_loop().create_future()

    def take(blob: Any) -> None:
        if not made.cancelled():
            made.set_result(blob)

    canvas.toBlob(create_once_callable(take))
    return window.File.new(to_js([await made]), name, type="image/png")


def can_send(file: Any) -> bool:
    browser = window.navigator
    return hasattr(browser, "canShare") and bool(browser.canShare(files=to_js([file])))


def send(file: Any) -> Coroutine[Any, Any, bool]:
    """As `share.send`."""
    return share.succeeded(window.navigator.share(files=to_js([file])), share.NO_FAILURE)
