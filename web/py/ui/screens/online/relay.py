"""Which broker a table uses."""

from __future__ import annotations

from ....engines.core import RecordError
from ....online import read_relay
from ...platform import dom, origin


def site_relay() -> str:
    """The address that the site was built with, or blank."""
    return origin.socket_url(dom.glue.site.relay)


def reachable(typed: str) -> str:
    """The address as it will be used. Raises RecordError if this page may not connect to it."""
    address = read_relay(typed) if typed else site_relay()
    if not address:
        raise RecordError("no_relay")
    if origin.is_https() and address.startswith("ws:"):
        raise RecordError("insecure_relay")
    if not origin.absolute_url(address):
        raise RecordError("bad_relay")
    return address
