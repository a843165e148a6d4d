"""The page's address, and the browser's history of addresses."""

from __future__ import annotations

from pyscript import window
from pyscript.ffi import jsnull


def site_address() -> str:
    return str(window.location.origin + window.location.pathname)


def route() -> str:
    """The address from its `#` on."""
    return str(window.location.hash or "#/")


def note() -> str | None:
    """The text kept with the current history entry. It outlasts a reload."""
    state = window.history.state
    return state if isinstance(state, str) else None


def set_note(text: str) -> None:
    window.history.replaceState(text, "")


def push(route: str) -> None:
    window.history.pushState(jsnull, "", route)


def replace(route: str, note: str | None = None) -> None:
    window.history.replaceState(jsnull if note is None else note, "", route)


def back() -> None:
    window.history.back()


def forward() -> None:
    window.history.forward()


def reload() -> None:
    window.location.reload()
