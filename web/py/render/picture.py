"""A result as a picture to share: who won, the table as it stood, and the score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .canvas import Box, Context, disc, fill_box, glow, ring, write
from .materials import BRASS, GOLD, INK, IVORY, TEAL_FELT, inlay, path, star

WIDTH, HEIGHT = 1080, 1350  # what chat apps show whole
MARGIN = 70
ROW = 92
FACE = 68
ICON = 24  # the grid that an emblem is drawn on


class Row(NamedTuple):
    """A player, or a pair of partners."""

    name: str
    score: str
    won: bool
    faces: Sequence[tuple[str, Any]]  # each a colour, and an image or None


class Picture(NamedTuple):
    title: str
    headline: str
    layers: Sequence[Any]  # canvases of one shape, the lowest first
    rows: Sequence[Row]
    footer: str
    right_to_left: bool
    emblem: str = ""  # an icon's path, drawn where there are no layers


def draw(canvas: Any, picture: Picture) -> None:
    canvas.width, canvas.height = WIDTH, HEIGHT
    ctx, whole, middle = canvas.getContext("2d"), Box(0, 0, WIDTH, HEIGHT), WIDTH / 2
    ctx.direction = "rtl" if picture.right_to_left else "ltr"
    fill_box(ctx, whole, 0, glow(ctx, middle, 420, HEIGHT * 0.8, *TEAL_FELT))
    for radius in (760, 620, 480):
        star(ctx, middle, 560, radius, "#ffffff14", 4)
    inlay(ctx, whole.inset(26), 18)
    room = WIDTH - 2 * MARGIN
    _fitted(ctx, picture.title, middle, 100, room, 46, IVORY)
    _fitted(ctx, picture.headline, middle, 188, room, 84, GOLD)
    scale = min(1, (HEIGHT - 130 - 266) / (ROW * len(picture.rows)))
    top = HEIGHT - 130 - ROW * scale * len(picture.rows)
    if picture.layers:
        _table(ctx, picture.layers, Box(MARGIN, 266, room, top - 296))
    else:
        _emblem(ctx, picture.emblem, Box(MARGIN, 266, room, top - 296))
    ctx.save()
    ctx.translate(MARGIN, top)
    ctx.scale(scale, scale)
    for index, row in enumerate(picture.rows):
        _row(ctx, row, Box(0, ROW * index, room / scale, ROW - 12), picture.right_to_left)
    ctx.restore()
    _fitted(ctx, picture.footer, middle, HEIGHT - 92, room, 38, GOLD)


def _table(ctx: Context, layers: Sequence[Any], room: Box) -> None:
    wide, high = layers[-1].width, layers[-1].height
    scale = min(room.width / wide, room.height / high)
    for layer in layers:
        ctx.drawImage(layer, *Box.around(*room.centre, wide * scale, high * scale))


def _emblem(ctx: Context, outline: str, room: Box) -> None:
    if room.height < ROW:
        return
    scale, shape = min(room.height, 520) / ICON, path(outline)
    ctx.save()
    ctx.translate(*room.centre)
    ctx.scale(scale, scale)
    ctx.translate(-ICON / 2, -ICON / 2)
    ctx.strokeStyle, ctx.fillStyle, ctx.lineWidth = GOLD, "#e9bf6855", 1.1
    ctx.lineCap = ctx.lineJoin = "round"
    ctx.fill(shape)
    ctx.stroke(shape)
    ctx.restore()


def _row(ctx: Context, row: Row, box: Box, right_to_left: bool) -> None:
    middle, y = box.centre
    onward = -1 if right_to_left else 1
    start, end = (middle + side * onward * (box.width / 2 - 56) for side in (-1, 1))
    ink = INK if row.won else IVORY
    fill_box(ctx, box, 22, GOLD if row.won else "#06302dcc")
    for index, (colour, image) in enumerate(row.faces):
        _face(ctx, start + onward * FACE * index, y, colour, image)
    further = FACE * max(0, len(row.faces) - 1)
    _fitted(ctx, row.name, middle + onward * further / 2, y, box.width - 260 - further, 48, ink)
    _fitted(ctx, row.score, end - onward * 8, y, 112, 54, ink)


def _face(ctx: Context, x: float, y: float, colour: str, image: Any) -> None:
    disc(ctx, x, y, FACE / 2, colour)
    if image:
        ctx.save()
        ctx.clip()
        ctx.drawImage(image, *Box.around(x, y, FACE, FACE))
        ctx.restore()
    else:
        star(ctx, x, y, 20, IVORY)
    ring(ctx, x, y, FACE / 2, BRASS, 3)


def _fitted(
    ctx: Context, text: str, x: float, y: float, room: float, size: float, style: str
) -> None:
    """At this size, or as much smaller as it takes to fit."""
    write(ctx, "", x, y, size, style)  # sets the font to measure with
    write(ctx, text, x, y, size * min(1, room / max(1, ctx.measureText(text).width)), style)
