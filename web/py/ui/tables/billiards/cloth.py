"""The cloth while a stroke is made ready: the balls, the cue, and what helps to aim."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....engines.billiards.state import HEAD, Call, Seen
from ....engines.billiards.table import CUE, EIGHT
from ....render import reading
from ....render.billiards import free_cloth
from ....render.billiards.close_up import CloseUp, floating_radius
from ....render.billiards.free_cloth import Lying
from ....render.billiards.guide import Guide
from ....render.billiards.layout import Layout
from ....render.billiards.moving import MovingBalls, MovingCue
from ....render.billiards.onward import Onward, onward
from ....render.billiards.overlay import Overlay, Pane, Piece
from ....render.billiards.painter import Painter
from ....render.billiards.table import hole
from ....render.canvas import Box, Context, Point
from ....render.materials import HINT, IVORY
from .animation import DRAW_BACK, REST_GAP
from .gestures import CARRY, Gesture
from .stroke import Stroke

OWN = "#ffffff70"  # round the balls of the player's group
AIM_BUDGET = 0.003  # s in a frame; past that the close-up moves in every other one
TAG = 0.55  # the radius that a tag takes, as a share of its text's size


def tags_for(painter: Painter, balls: Lying, wanted: Iterable[int | None]) -> dict[int, Point]:
    tagged = [] if painter.balls.numbered else sorted(n for n in wanted if n and balls[n])
    return free_cloth.tags(balls, tagged, TAG * reading.current().least / painter.bed.scale)


class Still(NamedTuple):
    """All that does not turn with the cue, which is what the canvas shows."""

    balls: Lying = ()
    own: Sequence[int] = ()
    tags: Sequence[tuple[int, Point]] = ()
    kitchen: bool = False

    def draw(self, painter: Painter, ctx: Context) -> None:
        if self.kitchen:
            painter.kitchen(ctx)
        for ball in self.own:
            painter.mark(ctx, self.balls[ball] or (), OWN)
        for ball, at in self.tags:
            painter.tag(ctx, ball, painter.bed.point(*at))
        painter.lying(ctx, self.balls)


class Cloth:
    def __init__(
        self,
        layout: Layout,
        painter: Painter,
        overlay: Overlay,
        lines: Guide,
        guide: str,
        close_up: bool,
    ) -> None:
        self._painter, self._lines, self._guide = painter, lines, guide
        self._dock = layout.close_up
        radius = self._dock.width / 2 - 4 if self._dock else floating_radius(layout.bed)
        self._places = free_cloth.Places((), radius / layout.bed.scale)
        self._pocket, self._called = Pane(overlay), Pane(overlay)
        self.balls = MovingBalls(overlay, painter)
        self._forbidden, self._in_hand = Pane(overlay), Pane(overlay)
        self.cue = MovingCue(overlay, painter, layout.cue_room)
        self._close_up = CloseUp(overlay, layout.bed, radius) if close_up else None
        self._overlay, self._enlarged = overlay, set[Piece]()
        self.behind = False  # whether the close-up still shows the frame before
        self._sign = 6.4 * max(layout.bed.radius, 8)  # px, which any sign round a ball fits in
        self._arranged_for: object = None
        self._still = Still()
        self._things: object = None
        self._onward: tuple[object, Onward] = (None, Onward())

    def idle(self, ctx: Context) -> None:
        if self._close_up and self._dock:
            ctx.globalAlpha = 0.3
            self._close_up.empty(ctx, self._dock.centre)
            ctx.globalAlpha = 1

    def paint_ahead(self) -> Iterator[object]:
        return self._close_up.paint_ahead() if self._close_up else iter(())

    def compose(self, stroke: Stroke, gesture: Gesture | None) -> Still:
        """Place all that moves, and give the rest."""
        began = time.perf_counter()
        painter, seen, call, cue = self._painter, stroke.seen, stroke.call, stroke.cue
        pull = gesture.pull if gesture else 0.0
        carried = bool(gesture and gesture.kind == CARRY and gesture.moved)
        line = None if stroke.misplaced else stroke.line
        if call:
            self.show_pocket(call)
            ball = seen["balls"][call.ball] or ()
            self._called.show(self._around(ball), ball, lambda ctx: painter.mark(ctx, ball))
        colour = HINT if stroke.hinted and stroke.angle == stroke.advised else IVORY
        paths = self._paths(stroke, gesture is not None) if line and line.legal else Onward()
        if line:
            self._lines.put(cue, line, paths, colour)
        if not (line and line.legal):
            wrong = line.ghost if line else cue
            self._forbidden.show(self._around(wrong), None, lambda ctx: painter.forbid(ctx, wrong))
        if seen["hand"] and not pull:
            self._in_hand.show(self._around(cue), None, lambda ctx: painter.in_hand(ctx, cue))
        if carried:
            self.balls.rest([cue])
        else:
            self.cue.put(cue, stroke.angle, REST_GAP + pull * DRAW_BACK)
        if not carried or self._arranged_for is None:
            aimed = line.ball if line and not self._close_up else None
            self._arrange(seen, call.ball if call else None, aimed)
        late = gesture is not None and time.perf_counter() > began + AIM_BUDGET
        self.behind = late and not self.behind and self._close_up is not None
        if self.behind:
            self._overlay.keep(self._enlarged)
        elif self._close_up:
            place = self._dock.centre if self._dock else None
            if line and not place and stroke.aimed and not carried:
                place = self._free_place(stroke, paths, gesture is not None)
            with self._overlay.noting(self._enlarged):
                if line and place:
                    self._close_up.put(place, seen["balls"], line, paths, colour)
                else:
                    self._close_up.put_aside()
        still = self._still
        return still._replace(balls=[None, *still.balls[CUE + 1 :]]) if carried else still

    def _around(self, spot: Sequence[float]) -> Box:
        return Box.around(*self._painter.bed.point(spot[0], spot[1]), self._sign, self._sign)

    def show_pocket(self, call: Call) -> None:
        painter = self._painter
        pocket = Box.around(*hole(painter.bed, call.pocket)[0], self._sign, self._sign)
        self._pocket.show(pocket, call, lambda ctx: painter.called(ctx, *call))

    def _paths(self, stroke: Stroke, pressing: bool) -> Onward:
        if self._onward[0] != (stroke.run, pressing):
            self._onward = (stroke.run, pressing), onward(stroke.run, self._guide, pressing)
        return self._onward[1]

    def _arrange(self, seen: Seen, called: int | None, aimed: int | None) -> None:
        if self._arranged_for == (seen, called, aimed):
            return
        self._arranged_for, balls = (seen, called, aimed), seen["balls"]
        targets = [] if seen["breaking"] else [*seen["targets"], EIGHT]
        tags = tags_for(self._painter, balls, {called, aimed, *targets})
        own = seen["targets"] if seen["groups"] and not called else ()
        self._still = Still(balls, own, [*tags.items()], seen["hand"] == HEAD)
        things = [*filter(None, balls), *tags.values()]
        # A call changes as the cue turns, and must not make the close-up jump.
        if self._close_up and not self._dock and things != self._things:
            self._things = things
            radius = self._close_up.radius / self._painter.bed.scale
            self._places = free_cloth.Places(things, radius)

    def _free_place(self, stroke: Stroke, paths: Onward, pressing: bool) -> Point | None:
        """On a crowded table it may lie over other balls, but only while a finger is down."""
        line = stroke.line
        if not line.ball or not (hit := stroke.seen["balls"][line.ball]):
            return None
        lines = [(stroke.cue, line.ghost, (hit[0], hit[1])), *paths]
        place = self._places.find(lines, line.ghost, pressing)
        return place and self._painter.bed.point(*place)
