"""Shots to try: straight pots, wilder ones, and small changes to a shot that worked."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import sqrt
from typing import NamedTuple

from ....engines.billiards.angles import TURN, bearing, direction
from ....engines.billiards.pots import Line, bank_lines, clear, line_to, toward
from ....engines.billiards.rack import misplaced
from ....engines.billiards.shot import MAX_SPIN, Shot
from ....engines.billiards.state import HEAD, State, must_cross
from ....engines.billiards.table import CUE, DIAMETER, HEAD_STRING, WIDTH, Point, Spot
from ..strokes import aimed, kicks, least_power
from .hand import evenly
from .outlook import drops, room_of

SOFTEST, HARDEST = 30, 620
WIDEST_CUT = 5_000  # that a ball in hand is placed for


class Idea(NamedTuple):
    cue: Spot
    shot: Shot
    line: Line | None  # that the first ball is sent along; None for a kick
    chance: float  # that it comes off, before any rehearsal


class Ideas:
    def __init__(self, state: State, placing: bool) -> None:
        cue = state.balls[CUE]
        assert cue
        self.state, self.cue, self.placing = state, cue, placing

    def pot(self, line: Line, index: int) -> Idea | None:
        """One of an endless even spread of strokes, and of places for a ball in hand."""
        force, top, side, cut, distance = evenly(index)
        cue = self._cue_for(line, cut, distance)
        if not cue:
            return None
        least = 0.85 * least_power(cue, line)
        power = round(least + (max(HARDEST - least, 0) * force * (0.3 + 0.7 * force * force)))
        shot = aimed(cue, line, power, *_tip(side * 120 - 60 if index % 3 else 0, top * 110 - 55))
        return Idea(cue, shot, line, _chance(cue, line, power))

    def wild(self, targets: tuple[int, ...], pots: list[Line], soft: bool) -> Iterator[Idea | None]:
        """Banks, combinations, any contact and kicks, in turn. Soft ones may make a safety."""
        balls = self.state.balls
        lying = [(ball, spot) for ball in targets if (spot := balls[ball])]
        hints = [line for ball, _ in lying for line in bank_lines(balls, ball)]
        for ball, spot in lying:
            onto = (line_to(balls, ball, spot, pot.pocket, pot.ghost) for pot in pots)
            hints += [line for line, pot in zip(onto, pots) if line and _combines(line, pot)]
        hints = [line for line in hints if self.placing or self._cue_for(line, 0, 0)]
        for index in count():
            force, top, side, way, distance = evenly(index)
            power = round(40 + 220 * force if soft else 130 + 350 * force)
            stroke = (power, *_tip(0 if index % 2 else side * 80 - 40, top * 90 - 45))
            ball, spot = lying[index % len(lying)]
            if hints and not soft:
                hint = hints[index % len(hints)]
                heading = bearing(*hint.heading) + round((way - 0.5) * (900 if hint.bank else 400))
                yield self._contact(hint.ball, direction(heading), stroke, side, distance)
            if self.placing:
                heading = round(way * TURN)
            else:
                heading = bearing(*toward(self.cue, spot)[0]) + round((way - 0.5) * 15_000)
            contact = self._contact(ball, direction(heading), stroke, side, distance)
            yield contact
            if not contact or index % 4 == 0:
                off_cushion = list(kicks(self.cue, spot))
                angle = off_cushion[int(distance * len(off_cushion))] + round((way - 0.5) * 900)
                angle = angle if index % 3 else round(way * TURN)
                yield Idea(self.cue, Shot(angle % TURN, power + 80, *stroke[1:]), None, 1.0)

    def _contact(
        self, ball: int, heading: Point, stroke: tuple[int, int, int], cut: float, distance: float
    ) -> Idea | None:
        spot = self.state.balls[ball]
        assert spot
        ghost = (spot[0] - DIAMETER * heading[0], spot[1] - DIAMETER * heading[1])
        line = Line(ball, -1, ghost, heading, 0.0, 1.0)
        cue = self._cue_for(line, cut, distance / 3)
        return Idea(cue, aimed(cue, line, *stroke), line, 1.0) if cue else None

    def _cue_for(self, line: Line, cut: float, distance: float) -> Spot | None:
        """Where the cue ball is, or is put. None if it has no way from there."""
        state, cue = self.state, self.cue
        if must_cross(state.hand, state.breaking) and line.ghost[0] <= HEAD_STRING:
            return None
        if self.placing:
            x, y = direction(bearing(*line.heading) + round((2 * cut - 1) * WIDEST_CUT))
            length = 250 + 2_500 * distance * distance
            cue = (round(line.ghost[0] - x * length), round(line.ghost[1] - y * length))
            if state.hand == HEAD:
                cue = (HEAD_STRING, round(WIDTH * cut))
            if misplaced(state.balls, state.hand, *cue):
                return None
        is_open = room_of(cue, line) and clear(
            state.balls, line.ball, cue, *toward(cue, line.ghost)
        )
        return cue if is_open else None


def varied(idea: Idea, index: int) -> Idea:
    """The same shot, a little changed in power, spin and aim."""
    cue, shot, line, _ = idea
    force, top, side, aim, size = (2 * each - 1 for each in evenly(index))
    size = 0.15 + size * size
    power = max(round(shot.power * (1 + 0.16 * force * size)), SOFTEST)
    stroke = (power, *_tip(shot.side + 16 * side * size, shot.top + 12 * top * size))
    angle = shot.angle + round(aim * 14)
    if not line:
        return Idea(cue, Shot(angle % TURN, *stroke), None, 1.0)
    # Another stroke throws the ball otherwise.
    angle += aimed(cue, line, *stroke).angle - aimed(cue, line, *shot[1:]).angle
    if line.pocket >= 0:
        angle += round(aim * size * min(room_of(cue, line), 20))
    return Idea(cue, Shot(angle % TURN, *stroke), line, _chance(cue, line, power))


def _chance(cue: Spot, line: Line, power: int) -> float:
    return drops(room_of(cue, line) * 1.3 / (0.8 + power / 800))


def _tip(side: float, top: float) -> tuple[int, int]:
    scale = MAX_SPIN / max(sqrt(side * side + top * top), MAX_SPIN)
    return int(side * scale), int(top * scale)


def _combines(line: Line, pot: Line) -> bool:
    cut = line.heading[0] * pot.heading[0] + line.heading[1] * pot.heading[1]
    return line.ball != pot.ball and cut > 0.5 and pot.window * DIAMETER * cut > 0.01 * line.length
