"""The table itself: dark cloth in a narrow walnut frame, with brass at the pockets.

The cushions' noses, the jaws and the near edge of each hole are where the physics has them. What
lies behind those is drawn shallow, to leave the screen to the bed.
"""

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
from .. import reading
from ..canvas import (
    Context,
    Point,
    between,
    disc,
    fill_box,
    glow,
    gradient,
    line,
    ring,
    stroke_box,
)
from ..materials import BRASS, felt, path, star, wood
from .colours import CLOTH, CONTRAST_CLOTH, WHITE
from .layout import RAIL, Bed

CUSHION = 330  # its depth as drawn
SIGHT = (CUSHION + RAIL) / 2  # from a cushion's nose to the middle of the wood
LIP = 45  # the width of a pocket's brass
SIDE_STRETCH = 1.85  # a side pocket is this much wider than it is deep
FRAME = ("#58341b", "#3d2210")


def hole(bed: Bed, pocket: int) -> tuple[Point, float]:
    """Its middle and radius as drawn: from its true near edge to the back of the rail."""
    x, y, radius, _, (across, outward), _ = POCKETS[pocket]
    beyond = abs(y - WIDTH / 2) - WIDTH / 2
    less = (beyond + radius + LIP - RAIL) / (1 + abs(outward))
    return bed.point(x - less * across, y - less * outward), (radius - less) * bed.scale


def _polygon(bed: Bed, corners: list[Point]) -> str:
    return "M" + " ".join("{:.1f} {:.1f}".format(*bed.point(*at)) for at in corners) + "z"


def _cut(corners: list[Point], depth: float) -> list[Point]:
    """A cushion with its jaws drawn to this depth."""
    back, nose, far_nose, far_back = corners
    share = depth / CUSHION_DEPTH
    return [between(nose, back, share), nose, far_nose, between(far_nose, far_back, share)]


def cushions_outline(bed: Bed, depth: float) -> str:
    return "".join(_polygon(bed, _cut(corners, depth)) for corners in CUSHIONS)


def holes_outline(bed: Bed) -> str:
    """At their true size."""
    circles = ((*bed.point(x, y), radius * bed.scale) for x, y, radius, *_ in POCKETS)
    return "".join(f"M{x - r} {y}a{r} {r} 0 1 0 0 -0.01z" for x, y, r in circles)


def paint_table(ctx: Context, bed: Bed) -> None:
    contrast = reading.current().contrast
    (_paint_plain if contrast else _paint_furnished)(ctx, bed)
    marks = "#ffffff88" if contrast else "#ffffff38"
    line(ctx, bed.point(HEAD_STRING, 0), bed.point(HEAD_STRING, WIDTH), marks)
    disc(ctx, *bed.point(*FOOT_SPOT), bed.radius * 0.18, marks)
    for pocket in range(len(POCKETS)):
        _paint_pocket(ctx, bed, pocket, contrast)
    if contrast:
        outline = path(cushions_outline(bed, CUSHION))
        ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = "#2c3d37", WHITE, 1.5
        ctx.fill(outline)
        ctx.stroke(outline)
    else:
        _paint_cushions(ctx, bed)


def _paint_plain(ctx: Context, bed: Bed) -> None:
    fill_box(ctx, bed.box(RAIL), RAIL * bed.scale, "#242424")
    fill_box(ctx, bed.box(CUSHION), 0, CONTRAST_CLOTH)


def _paint_furnished(ctx: Context, bed: Bed) -> None:
    outer, corner = bed.box(RAIL), RAIL * bed.scale * 0.75
    ctx.save()
    ctx.shadowColor, ctx.shadowBlur = "#0008", bed.radius
    fill_box(ctx, outer, corner, FRAME[1])
    ctx.restore()
    wood(ctx, outer, FRAME, corner)
    stroke_box(ctx, outer.inset(0.6), corner, "#ffdca030", 1.2)
    for x, y in _sights():
        star(ctx, *bed.point(x, y), 105 * bed.scale, "#d8c39a")
    stroke_box(ctx, bed.box(CUSHION), 0, "#1d110a", bed.radius * 0.25)
    felt(ctx, bed.box(CUSHION), CLOTH)
    for size in (2_300, 2_050, 900):
        star(ctx, bed.x, bed.y, size * bed.scale, "#ffffff0b", 1.2)


def _sights() -> list[Point]:
    along = [LENGTH * n / 8 for n in (1, 2, 3, 5, 6, 7)]
    return [
        *((x, y) for x in along for y in (-SIGHT, WIDTH + SIGHT)),
        *((x, WIDTH * n / 4) for x in (-SIGHT, LENGTH + SIGHT) for n in (1, 2, 3)),
    ]


def _paint_pocket(ctx: Context, bed: Bed, pocket: int, contrast: bool) -> None:
    """Drawn with X pointing into the pocket, and its radius as the unit."""
    (x, y), radius = hole(bed, pocket)
    inward, lip = POCKETS[pocket].inward, LIP * bed.scale / radius
    across, down = (part * radius for part in bed.turned(*inward))
    wide = 1.0 if inward[0] else SIDE_STRETCH
    ctx.save()
    ctx.transform(across, down, -down * wide, across * wide, x, y)
    if contrast:
        disc(ctx, 0, 0, 1, "#000")
        ring(ctx, 0, 0, 1, "#ffe14d", 1.6 * lip)
    else:
        # The cloth falls away into the hole, and the lamp lights the far wall of the liner.
        disc(ctx, -0.15, 0, 1.4, glow(ctx, -0.15, 0, 1.4, "#000", "#000c", "#0008", "#0000"))
        disc(ctx, 0, 0, 1, gradient(ctx, (-1, 0), (1, 0), "#000", "#0a0604", "#6b4a2c"))
        disc(ctx, -0.16, 0, 0.84, glow(ctx, -0.16, 0, 0.84, *["#000"] * 5, "#0008"))
        ring(ctx, 0, 0, 1, "#3fa98555", lip * 0.7)
        ctx.beginPath()
        ctx.arc(0, 0, 1, *((-1.95, 1.95) if inward[0] else (-1.6, 1.6)))
        ctx.strokeStyle, ctx.lineWidth = BRASS, 1.8 * lip
        ctx.stroke()
    ctx.restore()


def _paint_cushions(ctx: Context, bed: Bed) -> None:
    for whole in CUSHIONS:
        corners = _cut(whole, CUSHION)
        points = [bed.point(*corner) for corner in corners]
        (x, y), (to_x, to_y) = points[1:3]
        # The light falls on the nose, which throws a shadow on the bed.
        back = (x, points[0][1]) if math.isclose(y, to_y) else (points[0][0], y)
        outline = path(_polygon(bed, corners))
        ctx.save()
        ctx.clip(path("M{0} {1}h{2}v{3}H{0}z".format(*bed.box(CUSHION))))
        ctx.shadowColor, ctx.shadowBlur = "#000", bed.radius * 0.9 * ctx.getTransform().a
        ctx.fillStyle = gradient(ctx, back, (x, y), "#0a4030", "#177055", "#23906d")
        ctx.fill(outline)
        ctx.restore()
        line(ctx, (x, y), (to_x, to_y), "#7fe0bb55")
