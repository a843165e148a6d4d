"""The table server of `joodi.online`, with what a café adds. Like it, this does no I/O."""

from __future__ import annotations

from .server import CafeServer, TableSetup

__all__ = ["CafeServer", "TableSetup"]
