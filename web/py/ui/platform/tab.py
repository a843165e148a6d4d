"""What online play asks of the browser's tab: whether it shows, its title, and its origin."""

from __future__ import annotations

from pyodide.ffi import JsException
from pyscript import document, window


def hidden() -> bool:
    return bool(document.hidden)


def set_title(title: str) -> None:
    document.title = title


def fragment() -> str:
    return str(window.location.hash)


def is_https() -> bool:
    return bool(window.location.protocol == "https:")


def is_secure() -> bool:
    return bool(window.isSecureContext)


def is_loopback() -> bool:
    return window.location.hostname in ("localhost", "127.0.0.1", "[::1]")


def absolute_url(address: str) -> str | None:
    """None if the browser cannot read it."""
    try:
        return str(window.URL.new(address, window.location.href).href)
    except JsException:
        return None
