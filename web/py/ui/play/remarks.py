"""The regulars' talk at a table: in a bubble, on a round's or the result's sheet, and aloud."""

from __future__ import annotations

import asyncio
import time
from typing import Any

from ...engines.core import View
from ...locales import t
from ...playback.state import Phase
from ...regulars.lines import Memory
from ...regulars.talk import Remark, Talk
from ...storage.notes import MatchNotes
from ...wording.phrases import regular_name
from ..platform import device, dom, speech
from ..widgets import sheets
from ..widgets.faces import face
from ..widgets.markup import Child, h
from . import remarks_bubble
from .screen import TableScreen

DEVICE_NOTES = "regulars"  # kept among the matches' notes, and renewed by every line
OPENING_STEPS = 16  # a match that is past them began without a greeting
TICK, GLANCE, SPEECH_WAIT = 0.1, 1.0, 5.0  # s


class Remarks:
    def __init__(self, screen: TableScreen) -> None:
        self._screen, source = screen, screen.source
        memory = Memory(screen.notes, MatchNotes(device.store, DEVICE_NOTES), source.key)
        self._talk = Talk(source, memory)
        # The steps up to the newest are only being shown again, as after a cover is lifted.
        self._epoch, self._newest = source.epoch, source.last
        self._waiting: asyncio.Queue[Remark] = asyncio.Queue()
        self._touched = 0.0

    @property
    def _wanted(self) -> bool:
        return bool(device.settings.get("remarks") and self._screen.here)

    @property
    def _table_shows(self) -> bool:
        phase = self._screen.sequencer.state.phase
        return phase in (Phase.MOVING, Phase.RESTING) and not sheets.is_open()

    async def run(self) -> None:
        screen = self._screen
        screen.stepped = self._stepped
        try:
            with (
                dom.listening("pointerdown", self._touch),
                dom.listening("keydown", self._touch),
                dom.listening("resize", lambda _: remarks_bubble.hide()),
            ):
                await self._greet()
                while True:
                    await self._present(await self._waiting.get())
        finally:
            del screen.stepped

    def _touch(self, _event: Any) -> None:
        self._touched = time.monotonic()

    async def _greet(self) -> None:
        screen, source = self._screen, self._screen.source
        if source.last > OPENING_STEPS:
            return
        steps = range(source.first, source.last + 1)
        if any(source.view(None, at).actor in source.here for at in steps):
            return
        while not self._table_shows:
            await asyncio.sleep(TICK)
        if self._wanted and screen.live and (remark := self._talk.greeting(screen.table.view)):
            await self._present(remark)

    def _stepped(self, before: View[Any], after: View[Any]) -> None:
        screen, state = self._screen, self._screen.sequencer.state
        screen.parting = None
        if state.epoch != self._epoch and not after.result:  # an undo, or another tab's moves
            self._epoch, self._newest = state.epoch, screen.source.last
        new = state.step >= self._newest or after.result
        self._newest = max(self._newest, state.step + 1)
        if not (new and self._wanted):
            return
        ends_round = bool(after.chance) and screen.table.round_end(after) is not None
        if remark := self._talk.on_step(before, after, ends_round):
            if ends_round or after.result:
                screen.parting = lambda: self._on_sheet(remark)
            self._waiting.put_nowait(remark)

    def _on_sheet(self, remark: Remark) -> Child:
        name = h("b", regular_name(remark.who))
        words = h("span", name, h("span.words", remark.words()))
        return h("p.parting", face(remark.who), words) if self._wanted else None

    async def _present(self, remark: Remark) -> None:
        """Until it has been read, or something newer or a player's touch ends it."""
        screen, words = self._screen, remark.words()
        epoch, on_sheet = screen.source.epoch, screen.parting is not None
        # The step's own words go first, and the page is drawn.
        await asyncio.sleep(TICK)
        if not on_sheet and self._table_shows:
            remarks_bubble.show(remark)
            sheets.announce(t("remarks.said", name=regular_name(remark.who), words=words))
        began = time.monotonic()
        reading = (2 + len(words) / 12) * max(1, device.settings.pace)
        unspoken = not remark.roll  # a roll has been spoken already
        try:
            while self._wanted and self._waiting.empty() and screen.source.epoch == epoch:
                passed = time.monotonic() - began
                if passed > reading or self._touched > began + GLANCE or not self._table_shows:
                    remarks_bubble.hide()
                in_place = sheets.is_open() if on_sheet else passed > 2 * TICK
                if unspoken and in_place:
                    unspoken = not speech.say_if_quiet(words)
                if passed > max(reading, SPEECH_WAIT):
                    break
                await asyncio.sleep(TICK)
        finally:
            remarks_bubble.hide()
