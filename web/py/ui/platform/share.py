"""The system's share sheet and the clipboard. Plain http has neither.

`send` and `copy` call the browser at once, and are awaited afterwards: Safari allows both only
while a tap is being handled, and a coroutine would start after that.
"""

from __future__ import annotations

from collections.abc import Awaitable, Coroutine
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

# The player closed the share sheet, or tapped again while it was opening.
NO_FAILURE = ("AbortError", "InvalidStateError")


def can_send() -> bool:
    return hasattr(window.navigator, "share")


def send(url: str) -> Coroutine[Any, Any, bool]:
    """Gives False if the share sheet failed."""
    return succeeded(window.navigator.share(url=url), NO_FAILURE)


def offer(url: str) -> Coroutine[Any, Any, bool | None]:
    """As `send`, but gives None if the player closed the share sheet."""
    return _taken(window.navigator.share(url=url))


async def _taken(request: Awaitable[None]) -> bool | None:
    try:
        await request
    except JsException as error:
        return None if error.name in NO_FAILURE else False
    return True


def copy(text: str) -> Coroutine[Any, Any, bool]:
    """Gives False if there is no clipboard, or the browser refused."""
    clipboard = getattr(window.navigator, "clipboard", None)
    return succeeded(clipboard.writeText(text) if clipboard else None)


async def succeeded(request: Awaitable[None] | None, harmless: tuple[str, ...] = ()) -> bool:
    if request is None:
        return False
    try:
        await request
    except JsException as error:
        return error.name in harmless
    return True
