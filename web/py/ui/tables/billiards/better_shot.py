"""The coach's better shot, drawn on a table at which nobody may aim."""

from __future__ import annotations

from collections.abc import Sequence

from ....engines.billiards.aim import AIM_POWER, line_of, preview
from ....engines.billiards.angles import bearing
from ....engines.billiards.intent import straight_line
from ....engines.billiards.shot import Shot, numbers, shot_of
from ....engines.billiards.state import SAFETY, Seen, spots
from ....engines.billiards.table import CUE, EIGHT
from ....render.billiards.onward import onward
from ....render.billiards.painter import Painter
from ....render.canvas import Context
from ....render.materials import HINT
from .animation import REST_GAP


class BetterShot:
    """From a placing, a call and a shot, or from as many of them as are known."""

    def __init__(self, seen: Seen, actions: Sequence[str]) -> None:
        balls, call = spots(seen["balls"]), seen["call"]
        self._lay = self._cue = balls[CUE] or (0, 0)
        self._pot = (call["ball"], call["pocket"]) if call else None
        self._shot: Shot | None = None
        for action in actions:
            verb, _, rest = action.partition(" ")
            if verb == "place":
                x, y = numbers(rest, 2)
                self._cue, self._pot = (x, y), None
            elif verb == "call" and rest != SAFETY:
                pocket, ball = numbers(rest if " " in rest else f"{rest} {EIGHT}", 2)
                self._pot = (ball, pocket)
                if line := straight_line(balls, ball, pocket):
                    way = line.ghost[0] - self._cue[0], line.ghost[1] - self._cue[1]
                    self._shot = Shot(bearing(*way), AIM_POWER)
            elif verb == "shoot":
                self._shot = shot_of(action)
        self._rest = None  # where the cue ball stops
        if self._shot:
            placed = seen.copy()
            placed["balls"] = [list(self._cue), *seen["balls"][1:]]
            run = preview(placed, self._shot)
            self._aim, self._paths = line_of(placed, run), onward(run, "long")
            if actions[-1].startswith("shoot"):
                outcome = run.outcome()
                self._rest = dict(outcome.rests).get(CUE)
                self._pot = next((pot for pot in outcome.pots if pot[0] != CUE), None)

    def draw(self, ctx: Context, painter: Painter) -> None:
        if self._pot:
            painter.called(ctx, *self._pot)
        if self._cue != self._lay:
            painter.lying(ctx, [self._cue])
            painter.mark(ctx, self._cue, HINT)
        if self._rest:
            painter.balls.put(ctx, CUE, painter.bed.point(*self._rest), 1, 0.45)
        if self._shot:
            painter.guide(ctx, self._cue, self._aim, self._paths, HINT)
            painter.cue(ctx, self._cue, self._shot.angle, REST_GAP, 0.7)
