"""Cards on red felt, and the marks that go with them."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ...locales import language, number
from ..canvas import (
    Box,
    Context,
    Point,
    Sprite,
    Sprites,
    dashed,
    disc,
    fill_box,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, INK, IVORY, RED_FELT, cafe_table, path, star
from ..reading import Reading
from .artwork import SEAT_COLOURS
from .faces import paint_card, paint_tint
from .scene import TALL, Pose
from .spread import Tray

MARGIN = 4  # px around a sprite's card, for its shadow
MELD_COLOURS = ("#12803f", "#1b66c9", "#a85f00", "#8a3fc4", "#0b7d8a")
NO_SUITS_COLOURS = ("#a85f00", "#8a3fc4")  # for the deck in which green and blue are suits
LABEL_WEIGHT = 600
ENOUGH = "#7be495"
NAME_PAD = 4  # px on each side of a name
SIGNS = {
    "tick": "M-5 0l3.5 4L5-4",
    "plus": "M-4.5 0h9M0-4.5v9",
    "pause": "M-2.5-4v8M2.5-4v8",
    "onward": "M-7 0H7M2-5l5 5-5 5",
}
Name = tuple[str, ...]  # its lines


class Painter:
    def __init__(
        self, box: Box, card: float, label: float, reading: Reading, teams: Sequence[int] = ()
    ) -> None:
        """`card` is the width of the largest card, and `label` the size of text."""
        self._colours = [SEAT_COLOURS[team] for team in teams]
        self._box, self._card, self._label, self._reading = box, card, label, reading
        self._sprites = Sprites()
        self._layer = Sprite(box.width, box.height, lambda _: None)
        self._on_layer: object = None

    def table(
        self, ctx: Context, still: Sequence[Pose], trays: Sequence[tuple[Tray, Name]] = ()
    ) -> None:
        """The felt with all that lies still on it, repainted only when that changes."""
        if (still, trays) != self._on_layer:
            self._on_layer, layer = (still, trays), self._layer.canvas.getContext("2d")
            layer.clearRect(0, 0, *self._box[2:])
            self._sprites.get("felt", *self._box[2:], self._felt).put(layer, *self._box.centre)
            for tray, name in trays:
                self._tray(layer, tray, name)
            for pose in still:
                self.card(layer, pose)
        self._layer.put(ctx, *self._box.centre)

    def _felt(self, ctx: Context) -> None:
        if self._reading.contrast:
            fill_box(ctx, self._box, 0, "#000")
            stroke_box(ctx, self._box.inset(1), 14, "#fff", 2)
        else:
            cafe_table(ctx, self._box, RED_FELT)

    def _tray(self, ctx: Context, tray: Tray, name: Name) -> None:
        colour, contrast = self._colours[tray.owner], self._reading.contrast
        fill_box(ctx, tray.box, 7, "#00000038")
        stroke_box(ctx, tray.box.inset(0.5), 7, colour, 2 if contrast else 1.2)
        self.name(ctx, tray.tab, name, tray.owner)

    def name(self, ctx: Context, box: Box, name: Name, seat: int) -> None:
        """On the seat's colour."""
        fill_box(ctx, box, 7, self._colours[seat])
        ctx.save()
        ctx.direction, (x, y) = _direction(), box.centre
        rise = min(self._label * 1.1, (box.height - 3) / len(name))
        size = max(self._reading.least, min(self._label, rise))
        write(ctx, "", x, y, size, INK)  # sets the font
        for at, line in enumerate(name):
            middle = y + (at - (len(name) - 1) / 2) * rise
            ctx.fillText(line, x, middle + size * 0.27, box.width - NAME_PAD)
        ctx.restore()

    def name_width(self, name: Name) -> float:
        ruler = self._layer.canvas.getContext("2d")
        ruler.font = f"700 {self._label:.1f}px Baloo, system-ui, sans-serif"
        return max(float(ruler.measureText(line).width) for line in name) + 2 * NAME_PAD

    def card(self, ctx: Context, pose: Pose) -> None:
        paint = partial(paint_card, card=pose.card, plain=pose.plain, reading=self._reading)
        self._put(ctx, pose, (pose.card, pose.plain), paint)

    def tint(self, ctx: Context, pose: Pose, meld: int) -> None:
        colour, washed = self._meld_colour(meld), not self._reading.contrast
        self._put(ctx, pose, colour, partial(paint_tint, colour=colour, washed=washed))

    def _meld_colour(self, meld: int) -> str:
        colours = NO_SUITS_COLOURS if self._reading.four_colours else MELD_COLOURS
        return colours[meld % len(colours)]

    def _put(self, ctx: Context, pose: Pose, key: Hashable, paint: Callable[..., None]) -> None:
        # Shrinking a sprite by more than half would make its edges ragged.
        width = self._card / (1 if pose.width > self._card * 0.55 else 2)

        def scaled(sprite: Context) -> None:
            sprite.translate(MARGIN, MARGIN)
            sprite.scale(width / 100, width / 100)
            paint(sprite)

        size = (width + 2 * MARGIN, width * TALL + 2 * MARGIN)
        sprite = self._sprites.get((key, width), *size, scaled)
        sprite.put(ctx, pose.x, pose.y, pose.width / width, pose.turn)

    def outline(self, ctx: Context, box: Box, colour: str, width: float = 2.5) -> None:
        stroke_box(
            ctx,
            box.inset(-width / 2 - 0.5),
            box.height * 0.09,
            colour,
            width + self._reading.contrast,
        )

    def hollow(self, ctx: Context, box: Box) -> None:
        """The place of a pile that has no cards."""
        fill_box(ctx, box, box.width * 0.09, "#0003")
        with dashed(ctx, 5, 4):
            stroke_box(ctx, box, box.width * 0.09, "#fdf6e377", 1.5)

    def mark(
        self, ctx: Context, at: Point, sign: str, colour: str = GOLD, size: float = 18
    ) -> None:
        """A small disc with one of the signs, or with a star."""

        def paint(sprite: Context) -> None:
            disc(sprite, 9, 9, 9, INK)
            disc(sprite, 9, 9, 8, colour)
            if sign in SIGNS:
                _sign(sprite, sign, (9, 9), INK)
            else:
                star(sprite, 9, 9, 5.5, INK)

        self._sprites.get((sign, colour), 18, 18, paint).put(ctx, *at, min(1, size / 18))

    def tag(self, ctx: Context, box: Box, meld: int, value: int | None, kept: bool) -> None:
        """Under a meld in the hand: its worth, and whether it goes down with the rest.

        Without a `value`, it is the meld's shorter part, in the other row.
        """
        colour = "#4a4038" if kept else self._meld_colour(meld)
        width, height = round(box.width), box.height
        text, size = "" if value is None else number(value), self._reading.text(height * 0.8)

        def paint(sprite: Context) -> None:
            pill = Box(0, 0, width, height).inset(0.5)
            fill_box(sprite, pill, 7, colour)
            stroke_box(sprite, pill, 7, "#fff" if self._reading.contrast else "#ffffff99")
            x, y = pill.centre
            if text:
                _sign(sprite, "pause" if kept else "tick", (x - height * 0.6, y), "#fff")
                write(sprite, text, x + height * 0.35, y, size, "#fff")
            else:
                _sign(sprite, "onward", (x, y), "#fff")

        key = (colour, width, text, kept)
        self._sprites.get(key, width, height, paint).put(ctx, *box.centre)

    def meter(
        self,
        ctx: Context,
        box: Box,
        value: int,
        needed: int | None,
        caption: str,
        barred: bool = False,
    ) -> None:
        """How near melds are to an opening; `barred` if no value would do. Or just a figure."""
        size, share = box.width, min(1, value / needed) if needed else 0
        colour = ENOUGH if share == 1 and not barred else GOLD if needed else IVORY
        middle, radius = size / 2, size * 0.46

        def paint(sprite: Context) -> None:
            disc(sprite, middle, middle, radius, "#000000b0")
            ring(sprite, middle, middle, radius, "#ffffff40", size * 0.06)
            sprite.beginPath()
            sweep = math.tau * share
            sprite.arc(middle, middle, radius, -math.pi / 2, sweep - math.pi / 2)
            sprite.strokeStyle = colour
            sprite.stroke()
            sprite.direction = _direction()
            write(sprite, number(value), middle, size * 0.33, size * 0.38, colour)
            write(sprite, caption, middle, size * 0.62, self._label, IVORY, LABEL_WEIGHT)

        self._sprites.get((number(value), caption, colour), size, size, paint).put(ctx, *box.centre)

    def label(self, ctx: Context, at: Point, text: str) -> None:
        size = self._label
        width, height = size * (1 + 0.46 * len(text)), size * 1.4

        def paint(sprite: Context) -> None:
            pill = Box(0, 0, width, height).inset(0.5)
            fill_box(sprite, pill, height / 2, "#1a120cee")
            stroke_box(sprite, pill, height / 2, BRASS)
            sprite.direction = _direction()
            write(sprite, text, *pill.centre, size, IVORY, LABEL_WEIGHT)

        self._sprites.get(("label", text), width, height, paint).put(ctx, *at)

    def button(self, ctx: Context, box: Box, lines: Name) -> None:
        fill_box(ctx, box, 10, GOLD)
        (x, y), rise = box.centre, min(self._label * 1.25, box.height / len(lines) - 1)
        for at, line in enumerate(lines):
            write(ctx, line, x, y + (at - (len(lines) - 1) / 2) * rise, self._label, INK)


def _direction() -> str:
    return "rtl" if language() == "ar" else "ltr"


def _sign(ctx: Context, sign: str, at: Point, colour: str) -> None:
    ctx.save()
    ctx.translate(*at)
    ctx.strokeStyle, ctx.lineWidth, ctx.lineCap = colour, 2.2, "round"
    ctx.stroke(path(SIGNS[sign]))
    ctx.restore()
