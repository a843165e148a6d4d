"""`#/join/<invitation>`: an online table, for its host and its guests alike."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

from pyscript import window

from ....engines.core import RecordError
from ....locales import t
from ....online import read_invitation, resume
from ....storage import tables
from ... import router
from ...platform import bundles, device, wake_lock
from ...play.run import open_screen, run_screen
from ...widgets import regions, sheets
from ...widgets.controls import button
from . import script
from .entrance import host, join
from .lobby import LobbyScreen
from .relay import reachable
from .room import Room
from .session import OnlineDecoration, OnlineSession
from .words import problem

__all__ = ["host", "show"]


async def show(*_: str) -> None:
    try:
        room = await _enter(window.location.hash)
    except RecordError as error:
        router.message(t("online.cannot_join"), problem(error))
        return
    if room.leaving:  # the page was closed while it said goodbye
        await room.leave()
        return
    await _first_of(room.run(), _sit(room))
    if not room.leaving:
        sheets.close()
        here = button("resume-here", t("online.resume_here"), router.show_route, look="primary")
        router.message(t("online.title"), t("online.other_tab"), here)


async def _enter(link: str) -> Room:
    invitation = read_invitation(link)
    reachable(invitation.relay)
    await bundles.load(invitation.game)
    libraries, key = await script.load(), tables.STATE + invitation.room
    if stored := device.store.text(key):
        try:
            return Room(libraries, partial(resume, text=stored))
        except RecordError as error:
            device.store.reject(key, error)
            raise
    return await join(libraries, invitation)


async def _sit(room: Room) -> None:
    """The lobby and the table in turn, for as many matches as are played."""
    left = None
    while True:
        lobby = LobbyScreen(room).run(until=partial(_match_to_show, room, left))
        await _first_of(lobby, wake_lock.stay_awake())
        left = room.me.witness
        await _play(OnlineSession(room))


async def _play(session: OnlineSession) -> None:
    sheets.close()
    screen = open_screen(OnlineDecoration(session))
    session.explain = screen.table.refusal
    await _first_of(run_screen(screen, recap=True), session.until_left())
    sheets.close()
    regions.forget_screen()


def _match_to_show(room: Room, left: object) -> bool:
    me = room.me
    if not (me.witness and me.witness.view and me.lobby) or me.witness is left or me.door:
        return False
    return me.lobby.match == me.witness.journal.id


async def _first_of(*works: Coroutine[Any, Any, None]) -> None:
    """Wait for one to end, and for the others to have cleaned up."""
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
