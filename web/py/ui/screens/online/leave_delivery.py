"""Runs a table that this device has left, with no screen, until the others have heard."""

from __future__ import annotations

from functools import partial

from ....engines.core import RecordError
from ....online import resume
from ....storage import tables
from ....storage.entries import ONLINE_STATE, PendingLeave
from ...platform import bundles, device, online_libraries
from .room import Room


async def deliver(pending: PendingLeave) -> None:
    await bundles.load(pending.game)
    script, entry = await online_libraries.load(), ONLINE_STATE.at(pending.slot)
    if stored := device.store.read(entry):
        try:
            room = Room(script, partial(resume, text=stored), pending.slot)
        except RecordError as error:
            device.store.reject(entry.key, error)
            return
        room.give_up_seat()
        await room.run(until=lambda: room.has_left or tables.now() >= pending.until)
        if room.displaced:
            return  # another tab goes on with it
    tables.forget_slot(device.store, pending.slot)
