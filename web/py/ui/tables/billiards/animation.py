"""Balls in motion: a shot drawn while it is simulated, and balls being put on the table."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

from ....engines.billiards.shot import MAX_POWER, Shot
from ....engines.billiards.simulation import BALL, POCKET, Impact, Rolling, simulate
from ....engines.billiards.state import spots
from ....engines.billiards.table import CUE, METRE
from ....render.billiards.painter import Painter
from ....render.billiards.rolling import FACE_UP, rolled
from ....render.billiards.table import hole
from ....render.canvas import Context, between
from ...platform import sound
from .stroke import pull_for

Lying = Sequence[Sequence[int] | None]
REST_GAP, DRAW_BACK = 0.7, 8  # of the cue from the ball, in radii
FOLLOW_THROUGH = 0.3  # s
DROP = 0.32  # s
SIMULATION_BUDGET = 0.004  # s in a frame; past that the shot slows down, and the frame rate holds
CREEP = 9  # rad/s: once every ball is slower than this, the animation speeds up
HURRY = 8
SOUND_GAP = 0.035  # s
LOUDEST = {BALL: 3.0, POCKET: 0.8}  # m/s at which a sound is at its fullest


def _audible(hit: Impact) -> bool:
    """Balls that only push each other make bursts of tiny impacts."""
    return hit.kind == POCKET or hit.speed > 0.03


class ShotAnimation:
    """A shot. The cue is swung by `address`, and the balls are run by `step`."""

    def __init__(self, balls: Lying, shot: Shot) -> None:
        self.balls, self.shot = spots(balls), shot
        self._run = simulate(self.balls, shot)
        self._cue = (float(shot.angle), 0.0, 1.0)  # its angle, gap and opacity
        self._clock = self._heard_at = 0.0
        self._heard = 0
        self._rate = 1.0
        self._rolling: list[Rolling] = []
        self._facings = [FACE_UP] * len(balls)
        self._passed = 0.0  # since the facings were last turned

    def address(self, share: float) -> None:
        """Another player's cue swings into line, draws back, and comes forward."""
        swing = 1 - min(1.0, share / 0.4)
        back = min(max(0.0, share - 0.4) / 0.55, (1 - share) / 0.05)
        gap = min(REST_GAP, 20 * (1 - share)) + back * pull_for(self.shot.power) * DRAW_BACK
        self._cue = (self.shot.angle + 1400 * swing * swing, gap, min(1.0, share / 0.12))

    def strike(self) -> None:
        sound.play("cue", 0.35 + 0.65 * self.shot.power / MAX_POWER)

    def step(self, seconds: float, hurried: bool) -> bool:
        """False once all is still, and the last ball down has dropped out of sight."""
        run, goal = self._run, self._clock + seconds * (HURRY if hurried else self._rate)
        deadline, running = time.perf_counter() + SIMULATION_BUDGET, True
        while run.time <= goal and (running := next(run.events, None) is not None):
            if time.perf_counter() > deadline:
                goal = max(self._clock, min(goal, run.time))
                break
        self._passed += goal - self._clock
        self._clock, self._rolling = goal, run.at(goal)
        share = min(1.0, goal / FOLLOW_THROUGH)
        self._cue = (self.shot.angle, -1.5 * math.sqrt(share), 1 - share * share)
        creeping = all(abs(each[3]) + abs(each[4]) < CREEP for each in self._rolling)
        self._rate = min(2.2, self._rate + seconds) if creeping else self._rate
        if not hurried:
            self._sound()
        return running or goal < max(run.dropped.values(), default=-DROP) + DROP

    def finish(self) -> None:
        """Straight to the outcome."""
        self._run.outcome()
        self._clock = self._run.time + DROP
        self._rolling, self._cue = self._run.at(self._clock), (0.0, 0.0, 0.0)
        self._sound()

    def _sound(self) -> None:
        """The loudest of what has happened since the last sound."""
        impacts, first = self._run.impacts, self._heard
        if self._clock < self._heard_at + SOUND_GAP:
            return
        while self._heard < len(impacts) and impacts[self._heard].time <= self._clock:
            self._heard += 1
        if fresh := [hit for hit in impacts[first : self._heard] if _audible(hit)]:
            _, kind, speed, *_ = max(fresh, key=lambda hit: (hit.kind == POCKET, hit.speed))
            volume = min(1.0, 0.1 + math.sqrt(speed / LOUDEST.get(kind, 4.0)))
            sound.play(kind if kind in LOUDEST else "cushion", volume)
            self._heard_at = self._clock

    def draw(self, ctx: Context, painter: Painter) -> None:
        bed, facings, lying = painter.bed, self._facings, list(self.balls)
        seconds, self._passed, turning = self._passed, 0.0, []
        for ball, when in self._run.dropped.items():
            if when <= self._clock:
                lying[ball] = None
                self._drop(ctx, painter, ball, when)
        for ball, x, y, spin_x, spin_y, spin_z in self._rolling:
            if spin_x or spin_y:
                right, down = bed.turned(spin_y, -spin_x)
                facing = facings[ball] = rolled(facings[ball], right, down, -spin_z, seconds)
                turning.append((ball, *bed.point(x, y), facing))
                lying[ball] = None
            else:
                lying[ball], facings[ball] = (round(x), round(y)), FACE_UP
        painter.lying(ctx, lying)
        if turning:
            painter.balls.roll(ctx, turning)
        if self._cue[2] > 0 and (spot := self.balls[CUE]):
            painter.cue(ctx, spot, *self._cue)

    def _drop(self, ctx: Context, painter: Painter, ball: int, when: float) -> None:
        share = (self._clock - when) / DROP
        if share < 1:
            hits = self._run.impacts
            pocket = next(hit.other for hit in hits if hit.kind == POCKET and hit.ball == ball)
            x, y, *_ = self._run.motion(ball, when)
            edge = painter.bed.point(x * METRE, y * METRE)
            at = between(edge, hole(painter.bed, pocket)[0], min(1.0, math.sqrt(2 * share)))
            painter.balls.put(ctx, ball, at, 1 - 0.4 * share, 1 - share * share)


class Glide:
    """Balls that are moved by hand. Those that were down are lowered onto their spots."""

    def __init__(self, before: Lying, after: Lying) -> None:
        self._before, self._after = before, after
        self._share = 0.0

    def step(self, share: float) -> None:
        self._share = share

    def draw(self, ctx: Context, painter: Painter) -> None:
        point, share = painter.bed.point, self._share
        for ball, (start, end) in enumerate(zip(self._before, self._after)):
            if start and end:
                painter.balls.put(ctx, ball, between(point(*start), point(*end), share))
            elif end:
                painter.balls.put(ctx, ball, point(*end), 1.8 - 0.8 * share, share)
