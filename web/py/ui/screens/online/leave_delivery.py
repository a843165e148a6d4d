"""Runs a table that this device has left, with no screen, until the others have heard."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from ....engines.core import RecordError
from ....online import resume, stored_at_cafe
from ....storage import tables
from ....storage.entries import ONLINE_STATE, PendingLeave
from ...platform import bundles, device, online_libraries
from .cafe_bundle import cafe_tables
from .phone_room import PhoneRoom


async def deliver(pending: PendingLeave) -> None:
    await bundles.load(pending.game)
    entry = ONLINE_STATE.at(pending.slot)
    if stored := device.store.read(entry):
        try:
            if stored_at_cafe(stored):
                with suppress(RecordError):  # it is tried again at the next start
                    await (await cafe_tables()).deliver(pending)
                return
            scripts = await online_libraries.load_with_broker()
            room = PhoneRoom(scripts, partial(resume, text=stored), pending.slot)
        except RecordError as error:
            device.store.reject(entry.key, error)
            return
        room.give_up_seat()
        await room.run(until=lambda: room.has_left or tables.now() >= pending.until)
        if room.displaced:
            return  # another tab goes on with it
    tables.forget_slot(device.store, pending.slot)
