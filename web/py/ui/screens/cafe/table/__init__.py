"""Opening, entering and leaving the café's tables. Their screens are `screens.online`."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from .....engines.core import RecordError
from .....online.cafe.invitation import read_cafe_invitation
from .....online.cafe.line import CafeLine
from .....online.cafe.table import CafeTable
from .....online.invitation import ROUTE
from .....storage import tables
from .....storage.entries import LEAVING, ONLINE_STATE, PendingLeave
from .....storage.entry import FROM_NEWER
from .....storage.setups import Setup
from ....platform import bundles, device, online_libraries
from ....widgets import regions, sheets
from ...online.room import POLL, Addition
from .. import connection
from .absence import Absence
from .conversation import Conversation
from .group import GroupLoader
from .notify_offer import NotifyOffer
from .pace import PaceField
from .room import CafeRoom
from .strangers import Strangers
from .talk import MissedTalk

__all__ = ["PaceField", "deliver", "entered", "open_table"]

# Each table that is shown gets one of each. A feature that adds to the screens is listed here.
ADDITIONS: list[Callable[[CafeRoom], Addition]] = [
    Strangers,
    Absence,
    GroupLoader,
    NotifyOffer,
    MissedTalk,
    Conversation,
]

_leaving: dict[str, CafeRoom] = {}  # by slot, those that run with no screen


@asynccontextmanager
async def entered(link: str) -> AsyncIterator[CafeRoom]:
    """A room to `run`, for an invitation. Raises RecordError and DownloadError."""
    invitation = read_cafe_invitation(link)
    _cancel_leaves(invitation.room)
    async with connection.cafe_line() as line:
        await bundles.load(invitation.game)
        room = await _resume(line, invitation.room)
        if not room:
            tables.forget_old(device.store)
            visit = partial(CafeTable.visit, line, invitation=invitation)
            room = CafeRoom(await online_libraries.load(), visit)
        room.additions += [make(room) for make in ADDITIONS]
        yield room


async def _resume(line: CafeLine, slot: str) -> CafeRoom | None:
    """What is damaged or another player's is dropped, since the café has the table."""
    script = await online_libraries.load()
    if not (stored := device.store.read(ONLINE_STATE.at(slot))):
        return None
    try:
        return CafeRoom(script, partial(CafeTable.resume, line, text=stored), slot)
    except RecordError as error:
        if error.reason in FROM_NEWER:
            raise
        tables.forget_slot(device.store, slot)
        return None


async def open_table(setup: Setup, name: str, timer: int, group: str = "") -> str:
    """From the open sheet, which is told of any problem. The table's route, or blank."""
    script = await online_libraries.load()
    async with connection.cafe_line() as line:
        tables.forget_old(device.store)
        rules = setup.game, len(setup.players), setup.options
        room = CafeRoom(script, lambda save: CafeTable.open(line, save, name, *rules, timer, group))
        table = room.device
        table.follow()
        route = ""
        try:
            while sheets.is_open() and not (table.me.lobby or _hopeless(table)):
                await asyncio.sleep(POLL)
            if sheets.is_open() and table.me.lobby:
                route = ROUTE + table.invitation.code()
            else:
                regions.fill("online-problem", room.trouble())
            return route
        finally:
            if not route:
                table.leave()  # in case the café has just opened it
                tables.forget_slot(device.store, room.slot)
            room.give_way()


def _hopeless(table: CafeTable) -> bool:
    refused = table.problem or table.line.refusal or table.outdated
    return bool(refused or connection.out_of_reach())


async def deliver(pending: PendingLeave) -> None:
    """Tell the café that the player has left a table, with no screen."""
    async with connection.cafe_line() as line:
        if not (room := await _resume(line, pending.slot)):
            return
        _leaving[pending.slot] = room
        try:
            room.give_up_seat()
            await room.run(until=lambda: room.has_left or tables.now() >= pending.until)
        finally:
            del _leaving[pending.slot]
    if not room.displaced:  # else another tab goes on with it, or the player has come back
        tables.forget_slot(device.store, pending.slot)


def _cancel_leaves(room: str) -> None:
    """The player has the same key on coming back, so a leave that came late would unseat them."""
    for entry in device.store.entries(LEAVING):
        if entry.name.startswith(room):
            if entry.name in _leaving:
                _leaving[entry.name].give_way()
            tables.forget_slot(device.store, entry.name)
