"""The pictures of Aznif's section of the rules page."""

from __future__ import annotations

from ....engines.dominoes.layout import Layout
from ....engines.dominoes.tiles import BY_NAME
from ....render import reading
from ....render.canvas import Context
from ....render.dominoes.four_arms import PLANS, fit_arms
from ....render.dominoes.line import Space, fit
from ....render.dominoes.painter import Painter
from ....render.dominoes.scene import RIM, sum_height
from ....render.dominoes.sums import sum_words

STEPS = (
    "6-6 left, 6-3 right",
    "6-6 left, 6-3 right, 6-2 left",
    "6-6 left, 6-3 right, 6-2 left, 6-4 up, 4-4 up, 3-0 right",
)


def layout_at(step: int) -> Layout:
    layout = Layout()
    for tile, side in map(str.split, STEPS[step].split(",")):
        layout = layout.with_tile(BY_NAME[tile], side, spins=True)
    return layout


def aznif_diagram(ctx: Context, width: float, height: float, step: int) -> None:
    layout, eyes, largest = layout_at(step), reading.current(), width / 9
    strip = sum_height(eyes, largest)
    painter = Painter(width, height, largest, eyes)
    painter.table(ctx)
    space = Space(width - 3 * RIM, height - 2.5 * RIM - strip, largest, max(13, width / 26))
    centre = (width / 2, (height - strip) / 2)
    if layout.arms_open:
        line = fit_arms(layout, PLANS[0], space, centre)
    else:
        line = fit(layout.line, 0, 6, space, centre)
    for pose in line.poses.values():
        painter.tile(ctx, pose)
    for end in line.ends.values():
        painter.end(ctx, end)
    at = (width / 2, height - RIM - strip / 2)
    painter.count(ctx, at, strip, sum_words(layout), bool(layout.points))
