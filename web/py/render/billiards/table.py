"""The table itself: green cloth in inlaid walnut, with brass at the pockets."""

from __future__ import annotations

import math

from ...engines.billiards.table import (
    CUSHION_DEPTH,
    CUSHIONS,
    FOOT_SPOT,
    HEAD_STRING,
    LENGTH,
    POCKETS,
    WIDTH,
)
from ..canvas import Box, Context, Point, disc, fill_box, glow, gradient, line, stroke_box
from ..materials import BRASS, felt, inlay, path, star, wood
from .layout import RAIL, Bed

CLOTH = ("#2a9159", "#12603a")
SIGHT = 880  # from a cushion's nose to the middle of the inlay


def hole(bed: Bed, pocket: int) -> tuple[Point, float]:
    """Its middle and radius. A side pocket is drawn a little small, to stay within the rail."""
    x, y, radius, _, (corner, outward), _ = POCKETS[pocket]
    less = 0 if corner else 85
    return bed.point(x, y - less * outward), (radius - less) * bed.scale


def paint_table(ctx: Context, bed: Bed) -> None:
    unit, outer = bed.scale * 100, bed.box(RAIL)
    ctx.save()
    ctx.shadowColor, ctx.shadowBlur = "#0008", 4 * unit
    fill_box(ctx, outer, 8 * unit, "#2c180b")
    ctx.restore()
    wood(ctx, outer, radius=8 * unit)
    stroke_box(ctx, outer.inset(0.7), 8 * unit, "#ffdca033", 1.4)
    inlay(ctx, bed.box(SIGHT), 2.4 * unit)
    for x, y in _sights():
        disc(ctx, *bed.point(x, y), 2.4 * unit, "#1d110a")
        star(ctx, *bed.point(x, y), 2 * unit, "#f6ecd6")
    _paint_castings(ctx, bed)
    _paint_cloth(ctx, bed)
    for pocket in range(len(POCKETS)):
        at, radius = hole(bed, pocket)
        disc(ctx, *at, radius, glow(ctx, *at, radius, "#000", "#020202", "#050403", "#1c1611"))
    _paint_cushions(ctx, bed)


def _sights() -> list[Point]:
    along = [LENGTH * n / 8 for n in (1, 2, 3, 5, 6, 7)]
    return [
        *((x, y) for x in along for y in (-SIGHT, WIDTH + SIGHT)),
        *((x, WIDTH * n / 4) for x in (-SIGHT, LENGTH + SIGHT) for n in (1, 2, 3)),
    ]


def _paint_castings(ctx: Context, bed: Bed) -> None:
    """The brass that holds the rails together at each pocket."""
    unit = bed.scale * 100
    ctx.save()
    fill_box(ctx, bed.box(RAIL), 8 * unit, "transparent")
    ctx.clip()
    for pocket, each in enumerate(POCKETS):
        (x, y), _ = hole(bed, pocket)
        side = (21 if each.inward[0] else 16) * unit
        box = Box.around(x, y, side, side)
        shine = ("#f3d68c", BRASS, "#94691f", "#c9983f")
        fill_box(ctx, box, 0, gradient(ctx, box[:2], (x + side / 2, y + side / 2), *shine))
        stroke_box(ctx, box, 0, "#1d110a", 0.3 * unit)
    stroke_box(ctx, bed.box(RAIL), 8 * unit, "#1d110a88", 0.6 * unit)
    ctx.restore()


def _paint_cloth(ctx: Context, bed: Bed) -> None:
    felt(ctx, bed.box(CUSHION_DEPTH), CLOTH)
    for size in (2_300, 2_050, 900):
        star(ctx, bed.x, bed.y, size * bed.scale, "#ffffff12", 1.2)
    line(ctx, bed.point(HEAD_STRING, 0), bed.point(HEAD_STRING, WIDTH), "#ffffff38")
    disc(ctx, *bed.point(*FOOT_SPOT), bed.radius * 0.22, "#ffffff66")


def _paint_cushions(ctx: Context, bed: Bed) -> None:
    for corners in CUSHIONS:
        points = [bed.point(*corner) for corner in corners]
        outline = path("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) + "z")
        (x, y), (to_x, to_y) = points[1:3]
        # The light falls on the nose, and the cloth darkens toward the wood.
        back = (x, points[0][1]) if math.isclose(y, to_y) else (points[0][0], y)
        ctx.save()
        ctx.shadowColor, ctx.shadowBlur = "#000b", bed.radius * 1.3
        ctx.fillStyle = gradient(ctx, back, (x, y), "#0d4f2f", "#1b7a48", "#269058")
        ctx.fill(outline)
        ctx.restore()
        line(ctx, (x, y), (to_x, to_y), "#ffffff22")
