"""Fetching the bundle that a tap needs, with a word if it is slow or fails."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable

from ...locales import t
from ..platform import bundles, offline
from . import sheets

PATIENCE = 1  # s


async def fetched(bundle: str) -> bool:
    return await _arrived(bundles.load(bundle), "common.fault.download_help")


async def level_6_fetched(game: str) -> bool:
    bundle = bundles.deep(game)
    return not bundle or await _arrived(bundles.keep(bundle), level_6_fault())


def level_6_fault() -> str:
    """A text's key. A host that has a newer version may no longer have this one's file."""
    return "setup.needs_update" if offline.state() == "update" else "setup.needs_network"


async def _arrived(download: Awaitable[None], failure: str) -> bool:
    waiting = t("common.loading")
    timer = asyncio.get_event_loop().call_later(PATIENCE, sheets.toast, waiting)
    try:
        await download
    except bundles.DownloadError:
        sheets.toast(t(failure))
        return False
    finally:
        timer.cancel()
        sheets.withdraw(waiting)
    return True
