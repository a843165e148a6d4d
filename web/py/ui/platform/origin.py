"""Where the page was served from, which decides what online play may connect to."""

from __future__ import annotations

from pyodide.ffi import JsException
from pyscript import window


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


def socket_url(address: str | None) -> str:
    """Of a WebSocket whose address may be relative to the page. Blank if there is none."""
    url = (absolute_url(address) if address else "") or ""
    return url.replace("http", "ws", 1) if url.startswith("http") else url
