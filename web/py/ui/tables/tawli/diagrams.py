"""The four pictures of the rules page."""

from __future__ import annotations

from ....engines.tawli.board import BAR, Board, Hop, side
from ....engines.tawli.rules import Tawli
from ....engines.tawli.state import seen_board
from ....locales import t
from ....render import reading
from ....render.canvas import Box, Context
from ....render.tawli import dice_layout
from ....render.tawli.painter import Painter
from ....render.tawli.scene import Lie, Scene
from ....render.tawli.trails import trails
from . import words

START = Board(Tawli.set_up, Tawli.set_up)
BLOT = Board(side({24: 2, 13: 5, 8: 3, 6: 5}), side({BAR: 1, 18: 1, 13: 5, 8: 3, 6: 5}))
HOME = Board(side({6: 2, 5: 3, 4: 2, 3: 2, 2: 1}), side({8: 2, 6: 4, 5: 4, 4: 3, 3: 2}))
# The board, the roll, and the hops that the arrows show.
STEPS = (
    (START, (), ()),
    (START, (5, 3), (Hop(13, 8, 5), Hop(24, 21, 3))),
    (BLOT, (6, 1), (Hop(13, 7, 6, "hit"),)),
    (HOME, (6, 4), (Hop(6, 0, 6), Hop(4, 0, 4))),
)


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    board, roll, hops = STEPS[step]
    scene = Scene(Box(0, 0, width, height), Lie.UPRIGHT, reading.current())
    seen = seen_board(board, 0)
    painter = Painter(scene)
    painter.board(ctx, 0)
    for seat in (0, 1):
        if not seen["off"][seat]:
            painter.lid(ctx, seat, t(f"tawli.home.{seat}"))
    painter.checkers(ctx, scene.checkers(seen))
    lines = trails(scene, seen, 0, hops, played=False)
    if roll:
        dice, at = dice_layout.roll(scene, 0, roll)
        painter.dice(ctx, dice)
        painter.name(ctx, at, words.roll_name(roll))
    painter.arrows(ctx, lines, hint=True)
    for hop, (_, end) in zip(hops, lines):
        if hop.effect:
            painter.target(ctx, end, hop.die, hop.effect)
