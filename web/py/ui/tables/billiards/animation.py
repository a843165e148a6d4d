"""Balls in motion: a shot drawn while it is simulated, and balls being put on the table."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

from ....engines.billiards.shot import MAX_POWER, Shot
from ....engines.billiards.simulation import BALL, POCKET, Impact, Rolling, simulate
from ....engines.billiards.state import spots
from ....engines.billiards.table import CUE, METRE
from ....render.billiards.moving import MovingBalls, MovingCue
from ....render.billiards.rolling import FACE_UP, rolled
from ....render.billiards.table import hole
from ....render.canvas import between
from ...platform import sound
from .stroke import pull_for

Lying = Sequence[Sequence[int] | None]
REST_GAP, DRAW_BACK = 0.7, 8  # of the cue from the ball, in radii
FOLLOW_THROUGH = 0.3  # s
DROP = 0.32  # s
SIMULATION_BUDGET = 0.004  # s in a frame; past that the shot slows down, and the frame rate holds
CREEP = 9  # rad/s: once every ball is slower than this, the animation speeds up
HURRY = 8
FACES_BUDGET = 0.0012  # s in a frame; past that the balls all move, but take turns to be turned
LONGEST_TURN = 0.15  # s of rolling in one step: a ball may have lain still since its last
SOUNDS = ("cue", BALL, "cushion", POCKET)
SOUND_GAP = 0.035  # s
LOUDEST = {BALL: 3.0, POCKET: 0.8}  # m/s at which a sound is at its fullest


def _audible(hit: Impact) -> bool:
    """Balls that only push each other make bursts of tiny impacts."""
    return hit.kind == POCKET or hit.speed > 0.03


def simulate_ahead(balls: Lying, shot: Shot) -> bool:
    """A frame's share of a shot that may be played next. False once all of it is worked out."""
    run, deadline = simulate(spots(balls), shot), time.perf_counter() + 2 * SIMULATION_BUDGET
    return any(time.perf_counter() > deadline for _ in run.events)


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
        self._faced = [0.0] * len(balls)  # when each ball's face was last turned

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

    def place(self, balls: MovingBalls, cue: MovingCue) -> None:
        bed, facings, faced, lying = balls.bed, self._facings, self._faced, list(self.balls)
        for ball, when in self._run.dropped.items():
            if when <= self._clock:
                lying[ball] = None
                self._drop(balls, ball, when)
        turning = []
        for each in self._rolling:
            ball, x, y, spin_x, spin_y, _ = each
            if spin_x or spin_y:
                balls.move(ball, *bed.point(x, y))
                turning.append(each)
                lying[ball] = None
            else:
                lying[ball], facings[ball] = (round(x), round(y)), FACE_UP
        turning.sort(key=lambda each: faced[each.ball])
        deadline = time.perf_counter() + FACES_BUDGET
        for ball, _, _, spin_x, spin_y, spin_z in turning:
            seconds, faced[ball] = min(self._clock - faced[ball], LONGEST_TURN), self._clock
            facings[ball] = rolled(facings[ball], *bed.turned(spin_y, -spin_x), -spin_z, seconds)
            balls.turn(ball, facings[ball])
            if time.perf_counter() > deadline:
                break
        balls.rest(lying)
        if self._cue[2] > 0 and (spot := self.balls[CUE]):
            cue.put(spot, *self._cue)

    def _drop(self, balls: MovingBalls, ball: int, when: float) -> None:
        share = (self._clock - when) / DROP
        if share < 1:
            hits = self._run.impacts
            pocket = next(hit.other for hit in hits if hit.kind == POCKET and hit.ball == ball)
            x, y, *_ = self._run.motion(ball, when)
            edge = balls.bed.point(x * METRE, y * METRE)
            at = between(edge, hole(balls.bed, pocket)[0], min(1.0, math.sqrt(2 * share)))
            balls.put(ball, at, 1 - 0.4 * share, 1 - share * share)


class Glide:
    """Balls that are moved by hand. Those that were down are lowered onto their spots."""

    def __init__(self, before: Lying, after: Lying) -> None:
        self._before, self._after = before, after
        self._share = 0.0

    def step(self, share: float) -> None:
        self._share = share

    def place(self, balls: MovingBalls, _cue: MovingCue) -> None:
        point, share = balls.bed.point, self._share
        for ball, (start, end) in enumerate(zip(self._before, self._after)):
            if start and end:
                balls.put(ball, between(point(*start), point(*end), share))
            elif end:
                balls.put(ball, point(*end), 1.8 - 0.8 * share, share)
