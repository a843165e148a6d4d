"""The parts of one table screen, and what its table may ask of them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from ...engines.core import Result, Value, View
from ...locales import t
from ...playback.sequencer import Sequencer
from ...playback.source import MatchSource
from ...storage.notes import MatchNotes
from ...wording.phrases import about, bare_name, verdict_for
from ...wording.short_names import shortened
from ..platform import device, dom, page, sound
from ..widgets import sheets
from ..widgets.markup import Child
from .decoration import Decoration, Ending
from .hints import Hints
from .plugin import scene_for
from .stage import Stage


class TableScreen:
    """Joins a match's source to its game's `Table`, to which it is the `TableContext`."""

    # Told of each step once it has been animated: the views before and after it.
    stepped: Callable[[View[Any], View[Any]], None] = staticmethod(lambda *_: None)

    def __init__(
        self, decoration: Decoration[MatchSource], draw_chrome: Callable[[TableScreen], None]
    ) -> None:
        self.decoration, self.source = decoration, decoration.source
        self.notes = MatchNotes(device.store, self.source.key)
        self.sequencer = Sequencer(self.source, self.notes)
        self.solo = self.sequencer.rules.solo
        self.ending: Ending | None = None
        self.spots_drawn: object = None  # so that the same markup is not made again
        # A regular's word on the last step, for a round's sheet or the result's.
        self.parting: Callable[[], Child] | None = None
        self.face_to_face = self.notes.get("face_to_face") is True
        self._flipped = self.notes.get("flipped") is True
        self._side = (self.here or [self.source.watching or 0])[0]
        self._drawn_bottom = self._side
        self._draw_chrome = draw_chrome
        view = self.sequencer.view
        self.table = scene_for(view).table(self, view)
        self.hints = Hints(self, self.table, self.sequencer, decoration.closed_by)
        self.stage = Stage(
            dom.element("table"),
            self.table.draw,
            lambda: self.sequencer.state.hurried,
            self.table.compose,
        )

    # Which way the table lies.

    @property
    def bottom(self) -> int:
        return (self._side + self._flipped) % self.sequencer.view.seats

    def lay_out(self) -> None:
        self._drawn_bottom = self.bottom
        # The canvas gets the room that is left, so drawing what is around it may resize it.
        for _ in range(2):
            self.stage.measure()
            self.table.layout(self.stage.width, self.stage.height)
            self._draw_chrome(self)
            if self.stage.fits:
                break
        self.stage.paint()

    def show_to_viewer(self, view: View[Any]) -> None:
        """The viewer sits at the bottom, except on an open board that several people share."""
        viewer = self.sequencer.state.viewer
        if viewer is not None and (self.sequencer.rules.hidden or len(self.here) < 2):
            self._side = viewer
        self.table.show(view)
        if self._drawn_bottom != self.bottom:
            self.lay_out()

    def flip(self) -> None:
        self._flipped = not self._flipped
        self.notes.set("flipped", self._flipped)
        self.lay_out()

    def face(self, to_face: bool) -> None:
        self.face_to_face = to_face
        self.notes.set("face_to_face", to_face)
        self.lay_out()

    # Words.

    def name(self, seat: int) -> str:
        return bare_name(self.source.players[: 1 if self.solo else None], seat, self.source.left)

    def about(self, key: str, seat: int) -> str:
        """A text that names this seat, or speaks to the lone player."""
        return about(key, self.source.players[: 1 if self.solo else None], seat, self.source.left)

    def short_name(self, seat: int) -> str:
        players = shortened(self.source.players[: 1 if self.solo else None])
        return bare_name(players, seat, self.source.left)

    def verdict(self, result: Result) -> str:
        if self.solo:
            return t("common.practice_over")
        return verdict_for(self.source.players, result.winners, self.source.left, self.here)

    def refuse(self, why: str) -> None:
        sound.play("refuse", 0.6)
        sheets.toast(why)

    def drop_advice(self) -> None:
        self.hints.drop()

    # The match.

    @property
    def active(self) -> bool:
        return self.sequencer.active

    @property
    def live(self) -> bool:
        return self.source.live and not self.source.over(self.sequencer.view)

    @property
    def scored(self) -> bool:
        return self.decoration.scored

    @property
    def here(self) -> Sequence[int]:
        return self.source.here

    @property
    def can_undo(self) -> bool:
        return self.sequencer.can_undo

    def preference(self, name: str) -> Value:
        return device.settings.get(f"{self.source.game}.{name}", self.table.preferences[name])

    def knows(self, action: str) -> bool:
        return self.source.knows(action)

    def round_ends(self) -> Sequence[View[Any]]:
        return self.sequencer.round_ends(lambda view: self.table.round_end(view) is not None)

    def play(self, action: str, seat: int | None = None) -> bool:
        return self.sequencer.play(action, seat)

    def hand(self, outcome: str) -> None:
        self.sequencer.hand(outcome)

    def perform(self, action: str, showing: Callable[[], Awaitable[None]]) -> None:
        async def show() -> None:
            # The first frame must not wait for the page around the table to be drawn again.
            if not page.hidden():
                await self.stage.frames(lambda _: False)
            self.refresh()
            await showing()

        self.sequencer.perform(action, show)
        self.stage.redraw()

    def undo(self) -> None:
        self.sequencer.undo()

    def refresh(self) -> None:
        self._draw_chrome(self)
        self.stage.redraw()
