"""A ball's ways to the pockets, narrowed by the other balls, and the cloth to play them from."""

from __future__ import annotations

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from ....engines.billiards.angles import direction
from ....engines.billiards.pots import Line, toward
from ....engines.billiards.table import DIAMETER, LENGTH, METRE, POCKETS, RADIUS, WIDTH, Point, Spot

CUTS = tuple(direction(cut) for cut in (0, 1900, -1900, 3800, -3800, 5700, -5700))
SECTOR = 0.33  # radians of cloth that each of them stands for
FARTHEST = 8_000  # cloth further from the ball counts for nothing
SURE = 0.004  # radians of error in aim that a pot must forgive, for its cloth to count
NARROWEST, WIDEST = 0.004, 0.4  # windows


class Lane(NamedTuple):
    """The way to one pocket on an empty table."""

    pocket: int
    heading: Point
    length: float
    low: float  # the slopes from its heading between which the ball drops
    high: float
    rays: tuple[tuple[float, float, float], ...]  # back from the ghost: x, y, the way to a cushion


class Shadow(NamedTuple):
    """What another ball takes from a lane."""

    lane: int
    low: float
    high: float
    rays: tuple[tuple[int, float], ...]  # (which, the length that is left of it)


class Access(NamedTuple):
    lines: tuple[Line, ...]
    area: float  # m² of cloth from which the ball is a sure pot


class Site:
    """A ball on one spot. A shot moves few balls, so what each other spot does to it is kept."""

    def __init__(self, ball: int, spot: Spot) -> None:
        self.ball, self.spot = ball, spot
        self.lanes = [lane for pocket in range(len(POCKETS)) if (lane := _lane(spot, pocket))]
        self.shadows: dict[Spot, list[Shadow]] = {spot: []}
        self._known: dict[tuple[Spot, ...], Access] = {}

    def access(self, others: Iterable[Spot]) -> Access:
        shadows, in_the_way = self.shadows, []
        for other in others:
            cast = shadows.get(other)
            if cast is None:
                cast = shadows[other] = self._cast_by(other)
            if cast:
                in_the_way.append(other)
        key = tuple(in_the_way)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = self._among(key)
        return found

    def _cast_by(self, other: Spot) -> list[Shadow]:
        x, y, found = other[0] - self.spot[0], other[1] - self.spot[1], []
        near = x * x + y * y < FARTHEST * FARTHEST
        for number, (_, (along_x, along_y), length, low, high, rays) in enumerate(self.lanes):
            along, off = x * along_x + y * along_y, y * along_x - x * along_y
            narrowed, shortened = False, []
            if 0 < along < length + RADIUS:
                if off > 0 and off - DIAMETER < high * along:
                    narrowed, high = True, (off - DIAMETER) / along
                elif off <= 0 and off + DIAMETER > low * along:
                    narrowed, low = True, (off + DIAMETER) / along
            if along < 0 and near and abs(off) < 2 * (DIAMETER - along):
                to_x, to_y = x + DIAMETER * along_x, y + DIAMETER * along_y
                for ray, (ray_x, ray_y, reach) in enumerate(rays):
                    beside = to_y * ray_x - to_x * ray_y
                    if -DIAMETER < beside < DIAMETER:
                        middle = to_x * ray_x + to_y * ray_y
                        half = sqrt(DIAMETER * DIAMETER - beside * beside)
                        if -half < middle < reach + half:
                            shortened.append((ray, max(middle - half, 0.0)))
            if narrowed or shortened:
                found.append(Shadow(number, low, high, tuple(shortened)))
        return found

    def _among(self, others: tuple[Spot, ...]) -> Access:
        lows, highs = [lane.low for lane in self.lanes], [lane.high for lane in self.lanes]
        reaches = [[ray[2] for ray in lane.rays] for lane in self.lanes]
        for other in others:
            for number, low, high, rays in self.shadows[other]:
                lows[number], highs[number] = max(lows[number], low), min(highs[number], high)
                left = reaches[number]
                for ray, reach in rays:
                    if reach < left[ray]:
                        left[ray] = reach
        lines, area = [], 0.0
        for lane, low, high, left in zip(self.lanes, lows, highs, reaches):
            window, slope, (x, y) = (high - low) / 2, (high + low) / 2, lane.heading
            if window < NARROWEST or not any(left):
                continue
            heading = x, y = toward((0, 0), (x - slope * y, y + slope * x))[0]
            ghost = (self.spot[0] - DIAMETER * x, self.spot[1] - DIAMETER * y)
            lines.append(Line(self.ball, lane.pocket, ghost, heading, lane.length, window))
            sure = min(window * DIAMETER / SURE, FARTHEST)
            for (cosine, _), reach in zip(CUTS, left):
                reach = min(reach, sure * cosine)
                area += reach * reach
        return Access(tuple(lines), area * SECTOR / 2 / (METRE * METRE))


def _lane(spot: Spot, pocket: int) -> Lane | None:
    """The widths are fitted to the simulation, for a medium stroke."""
    hole = POCKETS[pocket]
    (x, y), length = toward(spot, hole.mouth)
    in_x, in_y = hole.inward
    square = x * in_x + y * in_y
    # `near` is toward the cushion that the ball runs along, which may turn it into a corner.
    if length < DIAMETER and square < 0.7:
        (x, y), length = toward(spot, (hole.x, hole.y))
        near = far = RADIUS
    elif not in_x:
        near, far = 780 * square - 325, min(680 * square - 205, 450)
    else:
        near, far = min(max(330 * square, 2100 - 2000 * square), 440), 450 * square - 110
    if square < 0.45 and length > 2 * DIAMETER:
        return None
    near, far = min(near / length, WIDEST), min(far / length, WIDEST)
    low, high = (-far, near) if x * in_y > y * in_x else (-near, far)
    # The cue ball cannot meet the ball from inside a cushion.
    for at, size, along, across in ((spot[0], LENGTH, x, -y), (spot[1], WIDTH, y, x)):
        for gap, sign in ((at - RADIUS, 1), (size - RADIUS - at, -1)):
            if 0 <= gap < DIAMETER and across:
                most = (gap / DIAMETER - sign * along) / (sign * across)
                low, high = (low, min(high, most)) if sign * across > 0 else (max(low, most), high)
    if high - low < 2 * NARROWEST:
        return None
    ghost = (spot[0] - DIAMETER * x, spot[1] - DIAMETER * y)
    rays = tuple(_ray(ghost, y * sine - x * cos, -y * cos - x * sine) for cos, sine in CUTS)
    return Lane(pocket, (x, y), length, low, high, rays)


def _ray(start: Point, x: float, y: float) -> tuple[float, float, float]:
    reach: float = FARTHEST
    if x:
        reach = min(reach, ((LENGTH - RADIUS if x > 0 else RADIUS) - start[0]) / x)
    if y:
        reach = min(reach, ((WIDTH - RADIUS if y > 0 else RADIUS) - start[1]) / y)
    return x, y, max(reach, 0.0)
