"""Runs a table that this device has left, with no screen, until the others have heard."""

from __future__ import annotations

from functools import partial

from ....engines.core import RecordError
from ....online import resume
from ....storage import tables
from ...platform import bundles, device, online_libraries
from .room import Room


async def deliver(parting: tables.Parting) -> None:
    await bundles.load(parting.game)
    script, key = await online_libraries.load(), tables.STATE + parting.slot
    if stored := device.store.text(key):
        try:
            room = Room(script, partial(resume, text=stored), parting.slot)
        except RecordError as error:
            device.store.reject(key, error)
            return
        room.give_up_seat()
        await room.run(until=lambda: room.has_left or tables.now() >= parting.until)
        if room.displaced:
            return  # another tab goes on with it
    tables.forget_slot(device.store, parting.slot)
