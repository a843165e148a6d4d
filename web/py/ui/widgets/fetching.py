"""Fetching the bundle that a tap needs, with a word if it is slow or fails."""

from __future__ import annotations

import asyncio

from ...locales import t
from ..platform import bundles
from . import sheets

PATIENCE = 1  # s


async def fetched(bundle: str) -> bool:
    waiting = t("common.loading")
    timer = asyncio.get_event_loop().call_later(PATIENCE, sheets.toast, waiting)
    try:
        await bundles.load(bundle)
    except bundles.DownloadError:
        sheets.toast(t("common.fault.download_help"))
        return False
    finally:
        timer.cancel()
        sheets.withdraw(waiting)
    return True
