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

Handler = Callable[[Any], Any]

glue = window.joodi
_listeners: dict[str, list[Handler]] = {}


def element(name: str) -> Any:
    """The element with this id, or None."""
    return document.getElementById(name) or None


def focus(selector: str) -> None:
    if found := document.querySelector(selector):
        found.focus(preventScroll=True)


@contextmanager
def listening(kind: str, handler: Handler) -> Iterator[None]:
    listen(kind, handler)
    try:
        yield
    finally:
        _listeners[kind].remove(handler)


def listen(kind: str, handler: Handler) -> None:
    """Hear an event at the window for good. Screens use `listening`."""
    if kind not in _listeners:
        heard = _listeners[kind] = []

        def hear(event: Any) -> None:
            for each in list(heard):
                guarded(each, event)

        # Capturing also hears the events that do not bubble.
        window.addEventListener(kind, create_proxy(hear), True)
    _listeners[kind].append(handler)


def reveal(name: str) -> None:
    """Scroll just far enough to show the element with this id."""
    if found := element(name):
        found.scrollIntoView(block="nearest")
