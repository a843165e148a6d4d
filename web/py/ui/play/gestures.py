"""Pointers and keys, turned into a table's taps and drags."""

from __future__ import annotations

import math
import time
from typing import Any

from ...playback.sequencer import Sequencer
from ...render.canvas import Point
from ..platform import dom, page
from ..widgets import sheets
from .stage import Stage
from .table import Table

EVENTS = ("pointerdown", "pointerup", "pointercancel", "keydown")
DRAG_AFTER = {"mouse": 3, "touch": 7}  # px
KEPT_FOR = 0.5  # s
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Gestures:
    def __init__(self, stage: Stage, table: Table[Any], sequencer: Sequencer) -> None:
        self._stage, self._table, self._sequencer = stage, table, sequencer
        self._pointer: int | None = None
        self._start: Point = (0, 0)
        self._corner: Point = (0, 0)  # of the canvas, as the gesture began
        self._taken: bool | None = None  # None while the table has not heard of the press
        self._dragged, self._drag_after = False, 0
        self._window_width = 0  # as the gesture began
        self._kept: tuple[float, Point, object] | None = None  # when, where, and on what

    def hear(self, event: Any) -> None:
        kind = event.type
        if kind == "keydown":
            self._key(event)
        elif kind == "pointerdown":
            if event.target.id == "table" and event.isPrimary and event.button == 0:
                self._down(event)
        elif event.pointerId == self._pointer:
            self._up(self._point(event) if kind == "pointerup" else None)

    def follow(self, pointer: int, x: float, y: float) -> None:
        if pointer == self._pointer and self._tell_press() and self._taken:
            at = (x - self._corner[0], y - self._corner[1])
            self._dragged = self._dragged or math.dist(at, self._start) > self._drag_after
            if self._dragged:
                self._table.drag(*at)

    def settle(self) -> None:
        """The table came to rest. A tap that cut its animation short now counts.

        But not if it would land on something else than it was aimed at, or for another player.
        """
        kept, self._kept = self._kept, None
        if kept and time.monotonic() - kept[0] < KEPT_FOR and self._target(kept[1]) == kept[2]:
            self._table.press(*kept[1])
            self._table.click(*kept[1])

    def abandon(self) -> None:
        """The table is about to change under the pointer."""
        if self._taken and self._dragged:
            self._table.drop(None)
        self._pointer, self._taken, self._dragged = None, None, False

    def notice_turn(self, _event: object) -> None:
        """On a turned phone the finger is somewhere else. A keyboard changes only the height."""
        if self._pointer is not None and page.width() != self._window_width:
            self.abandon()

    def _target(self, at: Point) -> object:
        spot = self._table.spot_at(*at)
        return self._table.view.seat, spot and spot.key

    def _point(self, event: Any) -> Point:
        return (event.clientX - self._corner[0], event.clientY - self._corner[1])

    def _down(self, event: Any) -> None:
        self.abandon()
        box = self._stage.canvas.getBoundingClientRect()
        self._corner = (box.left, box.top)
        self._pointer, self._start = event.pointerId, self._point(event)
        self._drag_after = DRAG_AFTER.get(event.pointerType, 3)
        self._window_width = page.width()
        self._sequencer.hurry()
        self._tell_press()

    def _tell_press(self) -> bool:
        if self._taken is None and self._sequencer.state.takes_input:
            self._taken = self._table.press(*self._start)
        return self._taken is not None

    def _up(self, at: Point | None) -> None:
        heard, dragged = self._tell_press(), self._dragged
        self._pointer, self._taken, self._dragged = None, None, False
        if dragged or (heard and at is None):
            self._table.drop(at)
        elif at and heard:
            self._table.click(*self._start)
        elif at:
            self._kept = (time.monotonic(), self._start, self._target(self._start))

    def _key(self, event: Any) -> None:
        if sheets.is_open() or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.target.matches("input, select, textarea, [data-own-keys] *"):
            return
        if not self._sequencer.state.takes_input:
            self._sequencer.hurry()
        elif self._table.key(event.key, event.shiftKey) or self._walk(event.key):
            event.preventDefault()

    def _walk(self, key: str) -> bool:
        """Move the focus to the nearest spot in an arrow's direction."""
        spots = self._table.spots()
        if key not in ARROWS or not spots:
            return False
        focused = dom.focused_spot()
        here = next((spot.box.centre for spot in spots if spot.key == focused), None)
        if here is None:
            target = next((spot for spot in spots if spot.live), spots[0]).key
        else:
            dx, dy = ARROWS[key]
            ahead = []
            for spot in spots:
                x, y = spot.box.centre[0] - here[0], spot.box.centre[1] - here[1]
                if x * dx + y * dy > 1:
                    ahead.append((x * dx + y * dy + 3 * abs(x * dy + y * dx), spot.key))
            target = min(ahead, default=(0, focused))[1]
        dom.focus(f'[data-spot="{target}"]')
        return True
