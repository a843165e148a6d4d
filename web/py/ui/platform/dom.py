"""The page's elements and events.

Each kind of event has one listener for the life of the page, so no screen can leak a proxy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from .tasks import guarded

Handler = Callable[..., Any]
MOVES = "pointermove"  # its handlers get the pointer's id, x and y, and no event

glue = window.joodi  # what shell.js and boot.js offer to Python
_listeners: dict[str, list[Handler]] = {}


def element(name: str) -> Any:
    """The element with this id, or None."""
    return document.getElementById(name) or None


def find(selector: str) -> Any:
    """The first element that matches, or None."""
    return document.querySelector(selector) or None


def find_all(selector: str) -> list[Any]:
    return list(document.querySelectorAll(selector))


def paragraph(text: str) -> Any:
    """A new `<p>`, not yet in the page."""
    made = document.createElement("p")
    made.textContent = text
    return made


def focused() -> Any:
    """The element that has the keyboard, or the body."""
    return document.activeElement


def focused_spot() -> str:
    """The key of the table's spot that has the keyboard, or blank."""
    return str(focused().getAttribute("data-spot") or "")


def focus(selector: str) -> None:
    if found := find(selector):
        found.focus(preventScroll=True)


@contextmanager
def listening(kind: str, handler: Handler) -> Iterator[None]:
    listen(kind, handler)
    try:
        yield
    finally:
        _listeners[kind].remove(handler)


def listen(kind: str, handler: Handler) -> None:
    """Call `handler` for the life of the page. A screen uses `listening`, which ends."""
    if kind not in _listeners:
        heard = _listeners[kind] = []

        def hear(*event: Any) -> None:
            for each in list(heard):
                guarded(each, *event)

        if kind == MOVES:
            glue.hearMoves(create_proxy(hear))
        else:
            # Capture, so that events that do not bubble reach the window too.
            window.addEventListener(kind, create_proxy(hear), True)
    _listeners[kind].append(handler)


def reveal(name: str) -> None:
    """Scroll just far enough to show the element with this id."""
    if found := element(name):
        found.scrollIntoView(block="nearest")
