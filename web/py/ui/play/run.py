"""Puts a table screen together, and runs it."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack
from importlib import import_module

from ...playback.saved import SavedMatch
from ...playback.source import MatchSource
from .. import router
from ..platform import bundles, dom, local_storage, speech, wake_lock
from . import chrome
from .decoration import Decoration
from .display import TableDisplay
from .gestures import EVENTS, Gestures
from .last_picture import LastPicture
from .screen import TableScreen

CLOCK_TICK = 0.2  # s


async def play(decoration: Decoration[MatchSource], recap: bool = False) -> None:
    """Run the table screen until the player leaves. `recap` first shows what led here."""
    await run_screen(open_screen(decoration), recap)


def open_screen(decoration: Decoration[MatchSource]) -> TableScreen:
    router.page(chrome.frame(decoration.source.game))
    return TableScreen(decoration, chrome.draw)


async def run_screen(screen: TableScreen, recap: bool) -> None:
    gestures = Gestures(screen.stage, screen.table, screen.sequencer)
    with ExitStack() as cleanup:
        for kind in EVENTS:
            cleanup.enter_context(dom.listening(kind, gestures.hear))
        cleanup.enter_context(dom.listening(dom.MOVES, gestures.follow))
        cleanup.enter_context(dom.listening("resize", gestures.notice_turn))
        cleanup.callback(screen.hints.cancel)
        cleanup.callback(speech.hush)
        screen.lay_out()
        local_storage.ask_to_persist()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(screen.sequencer.run(TableDisplay(screen, gestures), recap))
            tasks.create_task(screen.source.run())
            tasks.create_task(screen.decoration.run())
            tasks.create_task(_let_regulars_talk(screen))
            tasks.create_task(_tick_clocks(screen))
            tasks.create_task(screen.stage.watch(screen.lay_out))
            tasks.create_task(wake_lock.stay_awake())
            if isinstance(screen.source, SavedMatch):
                tasks.create_task(LastPicture(screen, screen.source).run())


async def _let_regulars_talk(screen: TableScreen) -> None:
    bots = any(player.bot for player in screen.source.players)
    if bots and screen.here and screen.live and not screen.solo:
        try:
            await bundles.load("remarks")
        except bundles.DownloadError:
            return  # they play in silence
        await import_module(".remarks", __package__).Remarks(screen).run()


async def _tick_clocks(screen: TableScreen) -> None:
    while screen.source.clocks():
        chrome.draw_clocks(screen)
        await asyncio.sleep(CLOCK_TICK)
