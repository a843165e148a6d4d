"""Which broker a table uses."""

from __future__ import annotations

from pyodide.ffi import JsException
from pyscript import window

from ....engines.core import RecordError
from ....online import read_relay
from ...platform import dom


def site_relay() -> str:
    """The address that the site was built with, or blank."""
    built = dom.glue.site.relay
    if not built:
        return ""
    address = str(window.URL.new(built, window.location.href).href)
    return address.replace("http", "ws", 1) if address.startswith("http") else address


def reachable(typed: str) -> str:
    """The address as it will be used. Raises RecordError if this page may not connect to it."""
    address = read_relay(typed) if typed else site_relay()
    if not address:
        raise RecordError("no_relay")
    if window.location.protocol == "https:" and address.startswith("ws:"):
        raise RecordError("insecure_relay")
    try:
        window.URL.new(address)
    except JsException:
        raise RecordError("bad_relay") from None
    return address
