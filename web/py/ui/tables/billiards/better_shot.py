"""The coach's better shot, drawn on a table at which nobody may aim."""

from __future__ import annotations

from ....engines.billiards.aim import AIM_POWER, line_of, preview
from ....engines.billiards.angles import bearing
from ....engines.billiards.intent import lined_up, straight_line
from ....engines.billiards.shot import Shot, numbers, shot_of
from ....engines.billiards.state import SAFETY, Seen, call_of, spots
from ....engines.billiards.table import CUE
from ....render.billiards.onward import Onward, onward
from ....render.billiards.painter import Painter
from ....render.canvas import Context
from ....render.materials import HINT
from .animation import REST_GAP


class BetterShot:
    """A placing or a call is drawn with the pot that it is for."""

    def __init__(self, seen: Seen, action: str) -> None:
        balls, (verb, _, rest) = spots(seen["balls"]), action.partition(" ")
        self._lay = self._cue = balls[CUE] or (0, 0)
        self._shot = shot_of(action) if verb == "shoot" else None
        line = None
        if verb == "place":
            x, y = numbers(rest, 2)
            self._cue, line = (x, y), lined_up(seen, (x, y))
        elif verb == "call" and rest != SAFETY:
            line = straight_line(balls, *call_of(rest))
        self._pot = (line.ball, line.pocket) if line else None
        self._rest = None  # where the cue ball stops
        if line:
            way = line.ghost[0] - self._cue[0], line.ghost[1] - self._cue[1]
            self._shot = Shot(bearing(*way), AIM_POWER)
        if self._shot:
            placed = seen.copy()
            placed["balls"] = [list(self._cue), *seen["balls"][1:]]
            run = preview(placed, self._shot)
            self._aim, self._paths = line_of(placed, run), onward(run, "long")
            if line:  # the stroke is not known, and with it the cue ball's way on
                self._paths = Onward(self._paths.ball)
            else:
                self._rest = dict(run.outcome().rests).get(CUE)
                self._pot = next((pot for pot in run.outcome().pots if pot[0] != CUE), None)

    def draw(self, ctx: Context, painter: Painter) -> None:
        if self._pot:
            painter.called(ctx, *self._pot)
        if self._cue != self._lay:
            painter.lying(ctx, [self._cue])
            painter.mark(ctx, self._cue, HINT)
        if self._rest:
            painter.balls.put(ctx, CUE, painter.bed.point(*self._rest), 0.45)
        if self._shot:
            painter.guide(ctx, self._cue, self._aim, self._paths, HINT)
            painter.cue(ctx, self._cue, self._shot.angle, REST_GAP, 0.7)
