"""The four pictures of the rules page."""

from __future__ import annotations

from ....engines.dominoes.tiles import BY_NAME
from ....render import reading
from ....render.canvas import Context
from ....render.dominoes.line import Space, fit
from ....render.dominoes.painter import Painter
from ....render.dominoes.pose import Pose
from ....render.dominoes.scene import LIFT, RIM
from ....render.materials import GOLD

# The line, the hand, and the tiles of the hand that stand out.
STEPS = (
    ("", "6-6 6-3 5-4 4-1 3-2 2-0 0-0", ""),
    ("", "6-5 6-2 5-5 4-3 3-3 2-1 1-0", "5-5"),
    ("3-6 6-6 6-4", "5-3 5-1 4-0 1-1", "5-3 4-0"),
    ("1-6 6-6 6-5", "5-4", "5-4"),
)


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    tiles, hand, marked = (text.split() for text in STEPS[step])
    unit, eyes = (height - 2 * RIM) / 4.6 if tiles else width / 9.5, reading.current()
    painter = Painter(width, height, unit, eyes)
    painter.table(ctx)
    space = Space(width - 2 * RIM, 2 * unit, unit, max(eyes.least * 0.9, unit * 0.5))
    line = fit([BY_NAME[tile] for tile in tiles], 1, 6, space, (width / 2, RIM + unit))
    for pose in line.poses.values():
        painter.tile(ctx, pose)
    for end in line.ends.values():
        painter.end(ctx, end)
    y = height - RIM - unit if tiles else height / 2
    for index, tile in enumerate(hand):
        x = width / 2 + (index - (len(hand) - 1) / 2) * unit * 1.2
        pose = Pose(x, y - LIFT * unit * (tile in marked), unit, True, BY_NAME[tile])
        painter.tile(ctx, pose)
        if tile in marked:
            painter.frame(ctx, pose, GOLD)
