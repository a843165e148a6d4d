"""Tells the people at online tables that this device has left, whichever screen is up."""

from __future__ import annotations

import asyncio
from importlib import import_module

from ...storage import tables
from ...storage.entries import PendingLeave
from ..platform import bundles, device, tasks

RETRY = 30.0  # s after the code could not be fetched

_under_way: set[str] = set()


def leave(table: tables.OnlineTable) -> None:
    """From the menu, without opening the table."""
    tables.begin_leaving(device.store, table.room, table.game)
    resume()


def resume() -> None:
    """Online play's code is fetched only if there is something to tell."""
    for pending in tables.pending_leaves(device.store):
        if pending.slot not in _under_way:
            _under_way.add(pending.slot)
            tasks.spawn(_deliver(pending))


async def _deliver(pending: PendingLeave) -> None:
    while True:
        try:
            await bundles.load("online")
            await import_module(".online.leave_delivery", __package__).deliver(pending)
            return
        except bundles.DownloadError:
            await asyncio.sleep(RETRY)
