"""Places the board and what lies on it. Each thing is one sprite, so a frame is few calls."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Hashable, Iterable

from ...engines.tawli.board import BAR, HOME, OFF, PIN
from ...locales import number
from ..canvas import Box, Context, Point, Sprite, Sprites, fill_box, stroke_box, write
from ..materials import GOLD, HINT, RED, path
from . import pieces
from .board import paint_board, paint_way
from .colours import colours_for
from .dice_layout import RESTING_CUBE, Die, name_below, name_size
from .scene import ROW, Checkers, Lie, Scene, Slot

MARGIN = 1.4  # a sprite's size over its piece's, for the shadow

Trail = tuple[Point, Point]


class Painter:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.turned = False  # whether words face the seat at the top
        self._colours, self._text = colours_for(scene.reading), scene.reading.text
        self._sprites = Sprites()

    def _sprite(self, size: float, paint: Callable[..., None], *facts: Hashable) -> Sprite:
        def centred(ctx: Context) -> None:
            ctx.translate(side / 2, side / 2)
            paint(ctx, size, *facts)

        side = 2 * math.ceil(size * MARGIN / 2)
        return self._sprites.get((paint, size, *facts), side, side, centred)

    @property
    def _facing(self) -> float:
        return math.pi * self.turned

    def board(self, ctx: Context, seat: int) -> None:
        """The numbers and the arrowheads are those of `seat`."""
        scene, colours = self.scene, self._colours

        def paint(ctx: Context) -> None:
            paint_board(ctx, scene, colours)
            paint_way(ctx, scene, seat, colours)
            for place, box in scene.numbers(seat).items():
                home = seat if place <= HOME else 1 - seat if BAR - place <= HOME else None
                ink = colours.numbers if home is None else colours.stuffs[home].ink
                ctx.save()
                ctx.translate(*box.centre)
                ctx.rotate(self._facing)
                write(ctx, number(place), 0, 0, scene.number_size, ink)
                ctx.restore()

        key = ("board", seat, self.turned)
        self._sprites.get(key, *scene.box[2:], paint).put(ctx, *scene.box.centre)

    def lid(self, ctx: Context, seat: int, text: str) -> None:
        tray, stuff = self.scene.tray(seat), self._colours.stuffs[seat]

        def paint(ctx: Context) -> None:
            pieces.lid(ctx, Box(0, 0, *tray[2:]), stuff, text, self._text(min(tray[2:]) * 0.34 + 2))

        sprite = self._sprites.get(("lid", seat, text), *tray[2:], paint)
        sprite.put(ctx, *tray.centre, 1, self._facing)

    # Checkers.

    def checker(self, ctx: Context, seat: int, at: Point, scale: float = 1) -> None:
        stuff, plain = self._colours.stuffs[seat], self._colours.plain
        self._sprite(self.scene.size, pieces.checker, stuff, plain).put(ctx, *at, scale)

    def checkers(self, ctx: Context, lying: Checkers, pinned: Container[Slot] = ()) -> None:
        size, tallies = self.scene.size, []
        for slot, at in lying.items():
            seat, place, level = slot
            if place == OFF:
                self._slab(ctx, seat, at)
            else:
                self.checker(ctx, seat, at)
            if slot in pinned:
                self._sprite(size * 0.58, pieces.sign, PIN, RED).put(ctx, *at, 1, self._facing)
            counted = level >= (1 if place == BAR else ROW)
            if counted and place != OFF and (seat, place, level + 1) not in lying:
                tallies.append((self._colours.stuffs[seat], number(level + 1), at))
        disc = self._text(size * 0.52) * pieces.TALLY
        for stuff, text, at in tallies:  # last, since one may be wider than its checker
            self._sprite(disc, pieces.tally, stuff, text).put(ctx, *at, 1, self._facing)

    def _slab(self, ctx: Context, seat: int, at: Point) -> None:
        scene = self.scene
        sides = (scene.tray_width * 0.86, scene.slab)
        width, height = sides if scene.lie is Lie.WIDE else sides[::-1]

        def paint(ctx: Context) -> None:
            ctx.translate(width / 2, height / 2)
            pieces.slab(ctx, width, height, self._colours.stuffs[seat])

        self._sprites.get(("slab", seat), width, height, paint).put(ctx, *at)

    # Marks.

    def halo(self, ctx: Context, at: Point, chosen: bool = False) -> None:
        self._sprite(self.scene.size, pieces.halo, 0.16 if chosen else 0.075).put(ctx, *at)

    def target(self, ctx: Context, at: Point, pips: int, effect: str) -> None:
        text = self._text(self.scene.size * 0.56)
        size = max(self.scene.size, text * 1.3)
        sprite = self._sprite(size, pieces.target, number(pips), text, effect)
        sprite.put(ctx, *at, 1, self._facing)

    def open_tray(self, ctx: Context, seat: int) -> None:
        fill_box(ctx, self.scene.tray(seat), 3, GOLD + "44")
        stroke_box(ctx, self.scene.tray(seat), 3, GOLD, 2.5)

    def played(self, ctx: Context, trails: Iterable[Trail]) -> None:
        for start, _ in trails:
            self._sprite(self.scene.size, pieces.ghost).put(ctx, *start)

    def arrows(self, ctx: Context, trails: Iterable[Trail], hint: bool = False) -> None:
        size = self.scene.size
        data = "".join(self._arrow(*trail, size * (0.42 if hint else 0.24)) for trail in trails)
        if data:
            arrows, width = path(data), size * (0.115 if hint else 0.05)
            ctx.lineCap = ctx.lineJoin = "round"
            for colour, more in (("#1d110a99", 2.5), (HINT if hint else "#fff3d6d0", 0)):
                ctx.strokeStyle, ctx.lineWidth = colour, width + more
                ctx.stroke(arrows)

    def _arrow(self, start: Point, end: Point, head: float) -> str:
        """It bows toward the middle, clear of the checkers that it passes."""
        (x, y), (to_x, to_y), middle = start, end, self.scene.box.centre
        bend = 0.22 if (to_x - x) * (middle[1] - y) > (to_y - y) * (middle[0] - x) else -0.22
        via = ((x + to_x) / 2 - (to_y - y) * bend, (y + to_y) / 2 + (to_x - x) * bend)

        def back(point: Point, by: float, turn: float = 0) -> str:
            angle = math.atan2(via[1] - point[1], via[0] - point[0]) + turn
            return f"{point[0] + by * math.cos(angle):.1f} {point[1] + by * math.sin(angle):.1f}"

        tip = back(end, 0)
        shaft = f"M{back(start, self.scene.size * 0.3)}Q{via[0]:.1f} {via[1]:.1f} {tip}"
        return f"{shaft}M{back(end, head, 0.55)}L{tip} {back(end, head, -0.55)}"

    # Dice, the cube and words.

    def dice(self, ctx: Context, dice: Iterable[Die]) -> None:
        for seat, face, x, y, scale, angle, spent in dice:
            sprite = self._sprite(self.scene.die, pieces.die, self._colours.stuffs[seat], face)
            if spent:
                ctx.globalAlpha = 0.45
            sprite.put(ctx, x, y, scale * (0.72 if spent else 1), angle)
            if spent:
                ctx.globalAlpha = 1

    def cube(self, ctx: Context, at: Point, value: int, scale: float) -> None:
        least = self.scene.reading.least / pieces.CUBE_TEXT / RESTING_CUBE
        sprite = self._sprite(max(self.scene.size * 1.3, least), pieces.cube, number(value))
        sprite.put(ctx, *at, scale, self._facing)

    def _plaque(self, *lines: str) -> Sprite:
        size = name_size(self.scene)
        return self._sprite(size * 5, pieces.plaque, size, lines)

    def name(self, ctx: Context, at: Point | None, text: str) -> None:
        if at:
            lines = [text] if name_below(self.scene) else text.split(" ", 1)
            self._plaque(*lines).put(ctx, *at, 1, self._facing)

    def label(self, ctx: Context, text: str) -> None:
        """Along the middle of the bar."""
        turn = 0 if self.scene.sideways else -math.pi / 2
        self._plaque(text).put(ctx, *self.scene.middle, 1, turn + self._facing)

    def done(self, ctx: Context, at: Point) -> None:
        sprite = self._sprite(name_size(self.scene) * 1.9, pieces.sign, "done", pieces.TEAL)
        sprite.put(ctx, *at, 1, self._facing)
