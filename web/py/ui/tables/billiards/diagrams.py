"""The four pictures of the rules page."""

from __future__ import annotations

from ....engines.billiards.rack import draw_rack, read_rack
from ....engines.billiards.state import State, seen
from ....engines.billiards.table import BALLS, CUE, EIGHT, LENGTH, WIDTH, Balls, Spot
from ....engines.core import Chance
from ....render.billiards.layout import RAIL, Bed
from ....render.billiards.painter import Painter
from ....render.billiards.table import paint_table
from ....render.canvas import Box, Context
from .aim_assist import aim_at
from .animation import REST_GAP
from .stroke import Stroke

CLOSE = 4_700  # how much of the table's width a close view shows
GROUPS = {
    CUE: (13_300, 8_000),
    EIGHT: (19_000, 8_000),
    **{ball: (13_350 + 700 * ball, 8_500) for ball in range(1, EIGHT)},
    **{ball: (7_750 + 700 * ball, 7_500) for ball in range(EIGHT + 1, BALLS)},
}
POT = {CUE: (14_300, 7_900), 3: (17_400, 8_200), 5: (15_500, 9_100), 12: (18_700, 7_100)}
LAST = {CUE: (14_600, 7_200), EIGHT: (17_500, 8_700), 10: (13_300, 9_000)}


def _lying(places: dict[int, Spot]) -> Balls:
    return tuple(places.get(ball) for ball in range(BALLS))


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    rack = read_rack(draw_rack(Chance("rules"), 0))[1]
    balls = (_lying(GROUPS), rack, _lying(POT), _lying(LAST))[step]
    if balls is rack:
        bed = Bed.fitting(Box(0, 0, width, height), upright=False)
    else:
        scale = height / CLOSE
        bed = Bed(width - (LENGTH / 2 + RAIL) * scale, (WIDTH / 2 + RAIL) * scale, scale)
    painter = Painter(bed)
    paint_table(ctx, bed)
    if step == 0:
        painter.lying(ctx, balls)
        return
    target = (0, 0, 3, EIGHT)[step]
    stroke = Stroke(seen(State(balls=balls), [target] if target else range(1, BALLS), ()))
    if target:
        stroke.point_at(aim_at(stroke.seen, target).toward)
    if target == EIGHT:
        painter.called(ctx, EIGHT, 5)
    painter.guide(ctx, stroke.cue, stroke.line)
    painter.lying(ctx, balls)
    painter.cue(ctx, stroke.cue, stroke.angle, REST_GAP)
