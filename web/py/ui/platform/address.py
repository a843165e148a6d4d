"""The page's own address."""

from __future__ import annotations

from pyscript import window


def site_address() -> str:
    return str(window.location.origin + window.location.pathname)
