"""Keeps a picture of a saved match's table, which the page shows on a return until Python is up."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack
from copy import copy
from typing import Any

from ...playback.saved import SavedMatch
from ...playback.state import Phase, State
from ...render.canvas import Sprite
from ..platform import device, dom, page
from ..widgets.markup import Child, to_html
from . import chrome
from .plugin import scene_for
from .screen import TableScreen

QUIET = 0.5  # s without a touch or a change, after which a picture is taken
TOUCHES = ("pointerdown", "pointerup", "pointercancel", "keydown")


class LastPicture:
    """Where there are hands, it is drawn from a spectator's view, and never from the screen."""

    def __init__(self, screen: TableScreen, source: SavedMatch) -> None:
        self._screen, self._source = screen, source
        self._taken: object = None
        self._touches, self._pressed = 0, False
        self._onlooker: tuple[object, TableScreen] | None = None  # with the looks it was made for

    async def run(self) -> None:
        dom.glue.openPictures()
        with ExitStack() as listeners:
            for kind in TOUCHES:
                listeners.enter_context(dom.listening(kind, self._touch))
            listeners.enter_context(dom.listening("pagehide", lambda _: self._take()))
            listeners.enter_context(dom.listening("visibilitychange", self._take_if_hidden))
            while True:
                before = self._touches, self._subject()
                await asyncio.sleep(QUIET)
                # It takes several frames' time, so never while anything moves.
                busy = self._pressed or self._screen.sequencer.state.moving
                if not busy and before == (self._touches, self._subject()):
                    self._take()

    def _touch(self, event: Any) -> None:
        self._touches, self._pressed = self._touches + 1, event.type == "pointerdown"

    def _take_if_hidden(self, _event: object) -> None:
        if page.hidden():
            self._take()

    def _looks(self) -> object:
        screen = self._screen
        size = screen.stage.width, screen.stage.height
        return size, screen.bottom, screen.face_to_face, dict(device.settings.values)

    def _subject(self) -> object:
        saved = self._source.saved
        return saved.key, saved.code, self._looks(), dom.find("html").className

    def _take(self) -> None:
        screen, saved, subject = self._screen, self._source.saved, self._subject()
        if subject == self._taken or saved.turn is None or saved.pending:
            return
        if screen.sequencer.rules.hidden:
            parts, canvas = self._without_hands()
        elif screen.sequencer.state.moving or screen.sequencer.behind:
            return
        else:
            screen.stage.paint()  # a hidden page gets no frames
            parts, canvas = chrome.parts(screen) | {"spots": chrome.spots(screen)}, None
        html = to_html(chrome.frame(saved.game, parts), lambda _: "")
        dom.glue.keepPicture(saved.key, saved.code, self._source.last, html, canvas)
        self._taken = subject

    def _without_hands(self) -> tuple[dict[str, Child], Any]:
        """Where the device is passed on, a return begins at the cover, so that is the picture."""
        source, onlooker = self._source, self._spectators_screen()
        view = source.view(None, source.last)
        holder = view.turn if len(source.here) > 1 and view.turn in source.here else None
        phase = Phase.RESTING if holder is None else Phase.COVERED
        onlooker.sequencer.state = State(phase, source.last, source.epoch, None, holder)
        onlooker.sequencer.view = view
        onlooker.table.show(view)
        parts = chrome.parts(onlooker) | {"spots": chrome.spots(onlooker), "controls": None}
        if len(source.here) == 1:
            parts["bar"] = chrome.top_bar(self._screen)  # with undo, which a spectator lacks
        stage = onlooker.stage
        return parts, Sprite(stage.width, stage.height, onlooker.table.draw).canvas

    def _spectators_screen(self) -> TableScreen:
        """Kept from one picture to the next, for its sprites."""
        if self._onlooker is None or self._onlooker[0] != self._looks():
            onlooker, view = copy(self._screen), self._source.view(None, self._source.last)
            onlooker.sequencer = copy(onlooker.sequencer)
            onlooker.table = scene_for(view).table(onlooker, view)
            onlooker.table.layout(onlooker.stage.width, onlooker.stage.height)
            self._onlooker = self._looks(), onlooker
        return self._onlooker[1]
