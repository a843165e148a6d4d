"""Ivory tiles on felt; in high contrast, white ones on black."""

from __future__ import annotations

from functools import partial

from ...engines.dominoes.tiles import Tile
from ...locales import number
from ..canvas import (
    Box,
    Context,
    Point,
    Sprites,
    disc,
    fill_box,
    font,
    gradient,
    line,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, INK, IVORY, PIPS, TEAL_FELT, cafe_table, path, star
from ..reading import Reading
from .line import End
from .pose import Pose

MARGIN = 0.2  # of a unit, around a sprite's tile, for its shadow
FACE = ("#fffdf4", "#f3e8cb")
BACK = ("#e6bf77", "#cf9f4f")  # darker, so that none is taken for a blank


class Painter:
    def __init__(self, width: float, height: float, largest: float, reading: Reading) -> None:
        self._box = Box(0, 0, width, height)
        self._largest, self._reading = largest, reading
        self._light, self._dark = ("#ffffff", "#000000") if reading.contrast else (IVORY, INK)
        self._sprites = Sprites()

    def table(self, ctx: Context) -> None:
        if self._reading.contrast:
            fill_box(ctx, self._box, 0, self._dark)
            stroke_box(ctx, self._box.inset(5), 8, self._light, 2)
            return
        paint = partial(cafe_table, box=self._box, colours=TEAL_FELT)
        self._sprites.get("table", *self._box[2:], paint).put(ctx, *self._box.centre)

    def rack(self, ctx: Context, top: float) -> None:
        """The ground under the hand, which parts it from the line."""
        box = Box(10, top, self._box.width - 20, self._box.height - top - 10)
        fill_box(ctx, box, 4, "#333" if self._reading.contrast else "#031f1e77")

    def tile(self, ctx: Context, pose: Pose) -> None:
        # Shrinking a sprite by more than half would make its edges ragged.
        unit = self._largest / (1 if pose.unit > self._largest * 0.55 else 2)
        width, height = (1, 2) if pose.upright else (2, 1)
        box = Box(MARGIN * unit, MARGIN * unit, width * unit, height * unit)
        sprite = self._sprites.get(
            (pose.faces, pose.upright, unit),
            *box.inset(-MARGIN * unit)[2:],
            partial(_paint_tile, box=box, faces=pose.faces, reading=self._reading),
        )
        sprite.put(ctx, pose.x, pose.y, pose.unit / unit, pose.turn)

    def frame(self, ctx: Context, pose: Pose, colour: str) -> None:
        """Marks a tile. The dark line parts the colour from the ivory, which is as light."""
        width = max(2.5, pose.unit * 0.085)
        stroke_box(ctx, pose.box.inset(-width / 2), pose.unit * 0.2, colour, width)
        stroke_box(ctx, pose.box.inset(0.5), pose.unit * 0.15, self._dark, 1.5)

    def end(self, ctx: Context, end: End, lit: str | None = None) -> None:
        """An open end's number. It is `lit` in a colour while a tile may be sent there."""
        (x, y), radius, (across, down) = end.centre, end.radius, end.way
        edge = lit or ("#ffe14d" if self._reading.contrast else BRASS)
        if lit:
            ring(ctx, x, y, radius + 5, lit, 3)
        wide = radius * 0.7
        base = f"{x - down * wide} {y - across * wide} {x + down * wide} {y + across * wide}"
        ctx.fillStyle = edge
        ctx.fill(path(f"M{end.tip[0]} {end.tip[1]} {base}z"))
        disc(ctx, x, y, radius, edge)
        if not lit:
            disc(ctx, x, y, radius - 2.5, self._dark)
        write(ctx, number(end.number), x, y, radius * 1.6, self._dark if lit else self._light, 800)

    def opening(self, ctx: Context, pose: Pose, colour: str) -> None:
        """Where the round's first tile will lie."""
        fill_box(ctx, pose.box, pose.unit * 0.15, colour + "44")
        stroke_box(ctx, pose.box, pose.unit * 0.15, colour, 2)

    def bank(self, ctx: Context, at: Point, unit: float, count: int) -> None:
        for layer in range(min(count, 3)):
            self.tile(ctx, Pose(at[0], at[1] + 2.5 * (1 - layer), unit, upright=False))

    def count(self, ctx: Context, at: Point, height: float, text: str, scores: bool) -> None:
        """Aznif's sum of the ends, in gold while it is one that scored."""
        size = height / 1.5
        ctx.font = font(size, 800)
        box = Box.around(*at, ctx.measureText(text).width + height, height - 2)
        fill_box(ctx, box, height / 2, GOLD if scores else self._dark)
        stroke_box(ctx, box, height / 2, self._dark if scores else BRASS, 1.5)
        write(ctx, text, *at, size, self._dark if scores else self._light, 800)

    def bubble(self, ctx: Context, near: Point, within: Box, text: str, gold: bool = False) -> None:
        size = self._reading.text(24)
        width, height = size * 3.6, size * 1.7
        x = max(within.x, min(near[0] - width / 2, within.x + within.width - width))
        y = max(within.y, min(near[1], within.y + within.height - height))
        box = Box(x, y, width, height)
        ground, ink = (GOLD, self._dark) if gold else (self._dark, self._light)
        fill_box(ctx, box, height / 2, ground)
        stroke_box(ctx, box, height / 2, ink, 2)
        write(ctx, text, *box.centre, size, ink)


def _paint_tile(ctx: Context, box: Box, faces: Tile | None, reading: Reading) -> None:
    unit = min(box.width, box.height)
    top = _paint_body(ctx, box, reading.contrast, FACE if faces else BACK)
    x, y = top.centre
    if faces is None:
        star(ctx, x, y, unit * 0.3, "#000" if reading.contrast else "#7a4f1c")
        return
    across, down = (0, 1) if box.height > box.width else (1, 0)
    ink, reach = "#000" if reading.contrast else INK, unit * 0.4
    fold = (x - down * reach, y - across * reach), (x + down * reach, y + across * reach)
    line(ctx, *fold, ink if reading.contrast else "#7d6842", max(1, unit * 0.035))
    if not reading.contrast:
        disc(ctx, x, y, unit * 0.045, "#b98a35")
    apart, radius = (0.268, 0.118) if reading.large else (0.25, 0.1)
    for count, side in zip(faces, (-0.485, 0.485)):
        for sideways, along in PIPS[count]:
            length, width = (side + along * apart) * unit, sideways * apart * unit
            at = x + across * length + down * width, y + down * length - across * width
            disc(ctx, *at, radius * unit, ink)


def _paint_body(ctx: Context, box: Box, contrast: bool, colours: tuple[str, str]) -> Box:
    """Returns the tile's face."""
    unit = min(box.width, box.height)
    body, radius = box.inset(unit * 0.02), unit * 0.15
    if contrast:
        fill_box(ctx, body, radius, "#fff" if colours == FACE else "#aaa")
        stroke_box(ctx, body, radius, "#000", unit * 0.05)
        return body
    ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetY = "#000a", unit * 0.18, unit * 0.06
    fill_box(ctx, body, radius, "#b9a47c")
    ctx.shadowColor = "transparent"
    top = body._replace(height=body.height - unit * 0.05)
    corner = (top.x + top.width, top.y + top.height)
    fill_box(ctx, top, radius, gradient(ctx, top[:2], corner, *colours))
    return top
