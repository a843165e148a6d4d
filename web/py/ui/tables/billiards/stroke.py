"""The shot that a player is making ready. Nothing here is part of the match until it is played."""

from __future__ import annotations

import math

from ....engines.billiards.aim import (
    AIM_POWER,
    Aim,
    line_of,
    placement_fault,
    preview,
    proposed_call,
    too_early,
    way_out,
)
from ....engines.billiards.angles import TURN, bearing
from ....engines.billiards.shot import MAX_POWER, MAX_SPIN, Shot
from ....engines.billiards.simulation import Run
from ....engines.billiards.state import HEAD, SAFETY, Call, Seen, must_cross
from ....engines.billiards.table import (
    CUE,
    EIGHT,
    HEAD_STRING,
    LENGTH,
    POCKETS,
    RADIUS,
    WIDTH,
    Point,
    Spot,
    around,
)
from .aim_assist import hidden

SOFTEST = 15  # cm/s
CURVE = 2.2  # the exponent from pull to power: most shots are soft, so they get most of the bar


def power_of(pull: float) -> int:
    """For a share of the bar's travel."""
    return round(SOFTEST + (MAX_POWER - SOFTEST) * math.pow(pull, CURVE))


def pull_for(power: int) -> float:
    return math.pow(max(0, power - SOFTEST) / (MAX_POWER - SOFTEST), 1 / CURVE)


class Stroke:
    def __init__(self, seen: Seen) -> None:
        self.angle = self.side = self.top = 0
        self.power = MAX_POWER if seen["breaking"] else AIM_POWER
        self.aimed = False  # until the player aims, the cue points at the nearest clear target
        self.hinted = False  # whether the power is a hint's
        self.advised: int | None = None  # the hint's angle; its call holds only at that angle
        self.ball: int | None = None  # a call made by hand, in place of the proposed one
        self.pocket: int | None = None
        self.safety = seen["safety"]
        self._proposed = Call(**seen["call"]) if seen["call"] else None
        self._line: tuple[tuple[Spot, Shot], Run, Aim] | None = None
        self.follow(seen)

    def follow(self, seen: Seen) -> None:
        """Take a newer view of the same turn, after a placing or a call, and keep the aim."""
        self._logged = seen
        x, y = seen["balls"][CUE] or (0, 0)
        self.cue, self.seen = (x, y), seen
        nearest = sorted(seen["targets"], key=self._distance)
        in_sight = (ball for ball in nearest if not hidden(seen, ball))
        self._target = next(in_sight, nearest[0] if nearest else None)
        self._put((x, y))

    def _put(self, spot: Spot) -> None:
        self.cue = spot
        self.seen = self._logged.copy()
        self.seen["balls"] = [list(spot), *self._logged["balls"][1:]]
        if self.aimed or not self._target:
            return
        if not must_cross(self.seen["hand"], self.seen["breaking"]):
            self.point_at(self._place_of(self._target))
            self.aimed = False
        elif not self.misplaced:
            self.angle = way_out(self.seen)

    def _place_of(self, ball: int) -> Point:
        x, y = self.seen["balls"][ball] or (0, 0)
        return (x, y)

    def _distance(self, ball: int) -> float:
        return math.dist(self.cue, self._place_of(ball))

    def _awkwardness(self, ball: int) -> tuple[bool, float]:
        return too_early(self.seen, self._place_of(ball)), self._distance(ball)

    # Aim and spin.

    def turn_to(self, angle: int) -> None:
        self.angle, self.aimed = angle % TURN, True

    def point_at(self, spot: Point) -> None:
        self.turn_to(bearing(spot[0] - self.cue[0], spot[1] - self.cue[1]))

    def spin(self, side: float, top: float) -> None:
        """The tip stays within a circle."""
        over = max(1.0, math.hypot(side, top) / MAX_SPIN)
        self.side, self.top = round(side / over), round(top / over)

    @property
    def shot(self) -> Shot:
        return Shot(self.angle, self.power, self.side, self.top)

    @property
    def line(self) -> Aim:
        return self._previewed()[1]

    @property
    def run(self) -> Run:
        """The simulation behind the line, so that a frame needs only one."""
        return self._previewed()[0]

    def _previewed(self) -> tuple[Run, Aim]:
        # The line of a stroke too soft to arrive still shows where it is aimed.
        shot = self.shot._replace(power=max(self.power, AIM_POWER // 2))
        if self._line is None or self._line[0] != (self.cue, shot):
            if self._line:
                # A run and its events hold each other, and the collector would stop a frame.
                self._line[1].events = iter(())
            run = preview(self.seen, shot)
            self._line = ((self.cue, shot), run, line_of(self.seen, run))
        return self._line[1:]

    # Ball in hand.

    def carry(self, x: float, y: float) -> None:
        """To a point, but not past a cushion or the head string. It may be over another ball."""
        edge = math.ceil(RADIUS)
        far = HEAD_STRING if self.seen["hand"] == HEAD else LENGTH - edge
        self._put((min(max(round(x), edge), far), min(max(round(y), edge), WIDTH - edge)))

    @property
    def misplaced(self) -> bool:
        return bool(self.seen["hand"] and placement_fault(self.seen, *self.cue))

    def set_down(self) -> None:
        """On the nearest free spot."""
        if self.misplaced:
            self._put(next(s for s in around(*self.cue, 60) if not placement_fault(self.seen, *s)))

    # The call.

    @property
    def call(self) -> Call | None:
        """The ball and pocket to call. With no callable ball in line, the last ones are kept."""
        offered = self.seen["callable"]
        if not offered or self.safety:
            return None
        if self.angle == self.advised and self._logged["call"]:
            self._proposed = Call(**self._logged["call"])
        elif not self.misplaced:
            self._proposed = proposed_call(self.seen, self.line) or self._proposed
        ball = self.ball or (self._proposed or [min(offered, key=self._awkwardness)])[0]
        if self.pocket is not None:
            return Call(ball, self.pocket)
        if self._proposed and self._proposed.ball == ball:
            return self._proposed
        place = self._place_of(ball)
        return Call(ball, min(range(len(POCKETS)), key=lambda n: math.dist(place, POCKETS[n][:2])))

    @property
    def setting(self) -> tuple[object, ...]:
        """All that a hint sets. The power is not among it, since the pull changes that."""
        return self.cue, self.angle, self.side, self.top, self.hinted, self.safety, self.call

    def placing(self) -> str | None:
        """The action that puts the cue ball where it is shown, unless it is there."""
        moved = list(self.cue) != self._logged["balls"][CUE]
        return f"place {self.cue[0]} {self.cue[1]}" if moved else None

    def calling(self) -> str | None:
        call, logged = self.call, self._logged["call"]
        if self.safety and not self._logged["safety"]:
            return f"call {SAFETY}"
        if call is None or (logged and call == Call(**logged)):
            return None
        return f"call {call.pocket}" if call.ball == EIGHT else f"call {call.pocket} {call.ball}"
