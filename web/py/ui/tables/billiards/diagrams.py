"""The four pictures of the rules page."""

from __future__ import annotations

from ....engines.billiards.rack import draw_rack, read_rack
from ....engines.billiards.state import State, seen
from ....engines.billiards.table import BALLS, CUE, EIGHT, LENGTH, WIDTH, Balls, Spot
from ....engines.core import Chance
from ....render.billiards.layout import RAIL, Bed
from ....render.billiards.onward import onward
from ....render.billiards.painter import Painter
from ....render.billiards.table import paint_table
from ....render.canvas import Box, Context
from .aim_assist import aim_at
from .animation import REST_GAP
from .stroke import Stroke

CLOSE = (3_150, 0, 3_900, 3_900)  # how much of the table's width each step shows; 0 for all of it
GROUPS = {
    **{ball: (14_130 + 630 * ball, 9_100) for ball in range(1, EIGHT + 1)},
    **{ball: (9_090 + 630 * ball, 8_250) for ball in range(EIGHT + 1, BALLS)},
    CUE: (19_170, 8_250),
}
POT = {CUE: (14_800, 8_100), 3: (17_600, 8_400), 5: (15_700, 9_200), 12: (16_300, 7_250)}
LAST = {CUE: (14_900, 7_500), EIGHT: (17_500, 8_700), 10: (14_000, 9_100)}


def _lying(places: dict[int, Spot]) -> Balls:
    return tuple(places.get(ball) for ball in range(BALLS))


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    rack = read_rack(draw_rack(Chance("rules"), 0))[1]
    balls = (_lying(GROUPS), rack, _lying(POT), _lying(LAST))[step]
    if balls is rack:
        bed = Bed.fitting(Box(0, 0, width, height), upright=False)
    else:
        scale = height / CLOSE[step]
        bed = Bed(width - (LENGTH / 2 + RAIL) * scale, (WIDTH / 2 + RAIL) * scale, scale)
    painter = Painter(bed, Box(0, 0, width, height))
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
    painter.guide(ctx, stroke.cue, stroke.line, onward(stroke.run, "long"))
    painter.lying(ctx, balls)
    painter.cue(ctx, stroke.cue, stroke.angle, REST_GAP)
