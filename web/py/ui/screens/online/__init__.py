"""`#/join/<invitation>`: an online table, for its host and its guests alike."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from ....engines.core import RecordError
from ....locales import t
from ....online import read_invitation, resume
from ....online.invitation import is_at_cafe
from ....playback.online import OnlineMatch
from ....storage.entries import ONLINE_STATE
from ... import router
from ...platform import address, bundles, device, online_libraries, page, wake_lock
from ...play.run import open_screen, run_screen
from ...widgets import regions, sheets
from ...widgets.controls import button
from .bots import RetryingBots
from .cafe_bundle import cafe_tables
from .decoration import OnlineDecoration
from .lobby import LobbyScreen, missed_results
from .open_or_join import ask_name, host, join
from .phone_room import PhoneRoom
from .relay import reachable
from .room import Room
from .words import problem

__all__ = ["host", "show"]


async def show(*_: str) -> None:
    async with AsyncExitStack() as held:
        try:
            room = await _enter(address.route(), held)
        except RecordError as error:
            retry = button("retry", t("common.retry"), router.show_route, look="primary")
            full = error.reason == "storage_full"
            router.message(t("online.cannot_join"), problem(error), retry if full else None)
            return
        if room.leaving:  # the page was closed in the middle of leaving
            await room.leave()
            return
        await _first_of(room.run(), _lobby_and_matches(room), _run_additions(room))
    if not room.leaving:
        sheets.close()
        here = button("resume-here", t("online.resume_here"), router.show_route, look="primary")
        router.message(t("online.title"), t("online.other_tab"), here)


async def _enter(link: str, held: AsyncExitStack) -> Room:
    if is_at_cafe(link):
        room: Room = await held.enter_async_context((await cafe_tables()).entered(link))
        return room
    invitation = read_invitation(link)
    reachable(invitation.relay)
    await bundles.load(invitation.game)
    scripts, entry = await online_libraries.load_with_broker(), ONLINE_STATE.at(invitation.room)
    if stored := device.store.read(entry):
        try:
            return PhoneRoom(scripts, partial(resume, text=stored))
        except RecordError as error:
            device.store.reject(entry.key, error)
            raise
    return await join(scripts, invitation)


async def _run_additions(room: Room) -> None:
    async with asyncio.TaskGroup() as tasks:
        for addition in room.additions:
            tasks.create_task(addition.run())
        await router.stay()


async def _lobby_and_matches(room: Room) -> None:
    """The lobby and the table in turn, for as many matches as are played."""
    left = None

    def done() -> bool:
        return room.asks_name or _match_to_show(room, left)

    while True:
        await _first_of(LobbyScreen(room).run(until=done), wake_lock.stay_awake())
        if room.asks_name:
            await _first_of(ask_name(room.me.game, room, room.join), _until_let_in(room))
            left = None
        else:
            left = room.me.log
            await _play(room)


async def _until_let_in(room: Room) -> None:
    """Another device of the player's may join meanwhile. One who has left may get a result."""

    def let_in() -> bool:
        regions.fill("lobby-missed", missed_results(room))
        return not room.asks_name

    await room.until(let_in)


async def _play(room: Room) -> None:
    sheets.close()
    source = OnlineMatch(room, RetryingBots(), page.hidden)
    decoration = OnlineDecoration(source, room)
    screen = open_screen(decoration)
    decoration.explain = screen.table.refusal
    room.verifier.on_screen[source.log] = source.until_shown
    try:
        await _first_of(run_screen(screen, recap=True), source.until_left())
    finally:
        del room.verifier.on_screen[source.log]
    if source.log.filed and source.log is room.me.log:
        room.verifier.missed.clear()  # its result sheet has shown them
    sheets.close()
    regions.forget_screen()


def _match_to_show(room: Room, left: object) -> bool:
    me = room.me
    if not (me.log and me.log.view and me.lobby) or me.log is left or me.denied_reason:
        return False
    return me.lobby.match == me.log.journal.id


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
