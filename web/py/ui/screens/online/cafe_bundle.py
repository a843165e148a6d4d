"""The way to the café's tables, whose code a site without a café never loads."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ....engines.core import RecordError
from ...platform import bundles, dom


def site_has_cafe() -> bool:
    return bool(dom.glue.site.cafe)


async def cafe_tables() -> Any:
    """The module `screens.cafe.table`. Raises RecordError and DownloadError."""
    if not site_has_cafe():
        raise RecordError("no_cafe")
    await bundles.load("cafe")
    return import_module("..cafe.table", __package__)
