"""Cards on red felt, and the marks that go with them."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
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
from .faces import paint_card, paint_tint
from .scene import TALL, Pose, Scene

MARGIN = 4  # px around a sprite's card, for its shadow
MELD_COLOURS = ("#12803f", "#1b66c9", "#a85f00", "#8a3fc4", "#0b7d8a")
LABEL_WEIGHT = 600
ENOUGH = "#7be495"
SIGNS = {"tick": "M-5 0l3.5 4L5-4", "plus": "M-4.5 0h9M0-4.5v9", "pause": "M-2.5-4v8M2.5-4v8"}


class Painter:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._box = Box(0, 0, scene.width, scene.height)
        self._sprites = Sprites()
        self._layer = Sprite(scene.width, scene.height, lambda _: None)
        self._on_layer: Sequence[Pose] | None = None

    def table(self, ctx: Context, still: Sequence[Pose]) -> None:
        """The felt with the cards that lie still on it, repainted only when they change."""
        if still != self._on_layer:
            self._on_layer, layer = still, self._layer.canvas.getContext("2d")
            paint = partial(cafe_table, box=self._box, colours=RED_FELT)
            self._sprites.get("felt", *self._box[2:], paint).put(layer, *self._box.centre)
            for pose in still:
                self.card(layer, pose)
        self._layer.put(ctx, *self._box.centre)

    def card(self, ctx: Context, pose: Pose) -> None:
        paint = partial(paint_card, card=pose.card, plain=pose.plain)
        self._put(ctx, pose, (pose.card, pose.plain), paint)

    def tint(self, ctx: Context, pose: Pose, meld: int) -> None:
        colour = MELD_COLOURS[meld % len(MELD_COLOURS)]
        self._put(ctx, pose, colour, partial(paint_tint, colour=colour))

    def _put(self, ctx: Context, pose: Pose, key: Hashable, paint: Callable[..., None]) -> None:
        # Shrinking a sprite by more than half would make its edges ragged.
        width = self._scene.card / (1 if pose.width > self._scene.card * 0.55 else 2)

        def scaled(sprite: Context) -> None:
            sprite.translate(MARGIN, MARGIN)
            sprite.scale(width / 100, width / 100)
            paint(sprite)

        size = (width + 2 * MARGIN, width * TALL + 2 * MARGIN)
        sprite = self._sprites.get((key, width), *size, scaled)
        sprite.put(ctx, pose.x, pose.y, pose.width / width, pose.turn)

    def outline(self, ctx: Context, box: Box, colour: str, width: float = 2.5) -> None:
        stroke_box(ctx, box.inset(-width / 2 - 0.5), box.height * 0.09, colour, width)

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

    def tag(self, ctx: Context, box: Box, meld: int, value: int, kept: bool) -> None:
        """Under a meld in the hand: its worth, and whether it goes down with the rest."""
        colour = "#4a4038" if kept else MELD_COLOURS[meld % len(MELD_COLOURS)]
        width, height = round(box.width), box.height

        def paint(sprite: Context) -> None:
            pill = Box(0, 0, width, height).inset(0.5)
            fill_box(sprite, pill, 7, colour)
            stroke_box(sprite, pill, 7, "#ffffff99")
            x, y = pill.centre
            _sign(sprite, "pause" if kept else "tick", (x - height * 0.6, y), "#fff")
            write(sprite, number(value), x + height * 0.35, y, height * 0.78, "#fff")

        key = (colour, width, number(value))
        self._sprites.get(key, width, height, paint).put(ctx, *box.centre)

    def meter(self, ctx: Context, at: Point, value: int, needed: int, caption: str) -> None:
        """How near the hand's melds are to an opening."""
        size = self._scene.card * 1.04
        middle, radius, colour = size / 2, size * 0.45, ENOUGH if value >= needed else GOLD

        def paint(sprite: Context) -> None:
            disc(sprite, middle, middle, radius, "#2a0c0ecc")
            ring(sprite, middle, middle, radius, "#ffffff2b", size * 0.07)
            sprite.beginPath()
            sweep = math.tau * min(1, value / needed)
            sprite.arc(middle, middle, radius, -math.pi / 2, sweep - math.pi / 2)
            sprite.strokeStyle = colour
            sprite.stroke()
            write(sprite, number(value), middle, size * 0.4, size * 0.38, colour)
            write(sprite, caption, middle, size * 0.68, size * 0.21, IVORY, 600)

        self._sprites.get((number(value), caption), size, size, paint).put(ctx, *at)

    def label(self, ctx: Context, at: Point, text: str) -> None:
        size = max(13.0, self._scene.card * 0.2)
        width, height = size * (1.2 + 0.46 * len(text)), size * 1.5

        paint = partial(_pill, box=Box(0, 0, width, height), text=text, size=size)
        self._sprites.get(("label", text), width, height, paint).put(ctx, *at)

    def name(self, ctx: Context, at: Point, name: str, room: float) -> None:
        """A label no wider than `room`. A name that does not fit loses its end."""
        size = max(13.0, self._scene.card * 0.2)

        def paint(sprite: Context) -> None:
            write(sprite, "", 0, 0, size, IVORY, LABEL_WEIGHT)  # sets the font to measure in
            for text in _shortenings(name):
                if (width := sprite.measureText(text).width + size * 1.2) <= room:
                    break
            _pill(sprite, Box((room - width) / 2, 0, width, size * 1.5), text, size)

        self._sprites.get(("name", name, room), room, size * 1.5, paint).put(ctx, *at)


def _shortenings(text: str) -> Iterator[str]:
    """The ellipsis stays inside the name's own direction marks."""
    yield text
    for length in range(len(text) - 2, 0, -1):
        start = text[:length].rstrip()
        yield f"{start}…" + "\u2069" * (start.count("\u2068") - start.count("\u2069"))


def _pill(ctx: Context, box: Box, text: str, size: float) -> None:
    pill = box.inset(0.5)
    fill_box(ctx, pill, box.height / 2, "#241a12dd")
    stroke_box(ctx, pill, box.height / 2, BRASS)
    ctx.direction = "rtl" if language() == "ar" else "ltr"
    write(ctx, text, *pill.centre, size, IVORY, LABEL_WEIGHT)


def _sign(ctx: Context, sign: str, at: Point, colour: str) -> None:
    ctx.save()
    ctx.translate(*at)
    ctx.strokeStyle, ctx.lineWidth, ctx.lineCap = colour, 2.2, "round"
    ctx.stroke(path(SIGNS[sign]))
    ctx.restore()
