"""The chance of clearing the table from here, as level 6's hand would."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from ....engines.billiards.angles import RADIAN
from ....engines.billiards.pots import THINNEST, Line, clear, toward
from ....engines.billiards.rules import Billiards
from ....engines.billiards.state import State
from ....engines.billiards.table import CUE, DIAMETER, EIGHT, GROUPS, METRE, Balls, Point, Spot
from ..worth import Judge
from .hand import HAND
from .lanes import Access, Site

ERROR = 1.2 * HAND.aim_error  # of a stroke firm enough to move the cue ball on
# Areas, in m², from which a ball is a sure pot.
CRAMPED = 0.02  # with so little, it is half tied up
FREE = 0.08  # with so much, it can go before the balls that it blocks
ROOMY = 0.6  # with so much, it need not wait for any
TIED_UP = 0.55  # what a last ball with no pot costs,
LOOSENING = 0.35  # and how that falls with each ball that could be used to free it
IMPROVISED = 0.25  # the chance of going on from where no straight pot is on


class Ball(NamedTuple):
    lines: tuple[Line, ...]
    area: float
    chance: float  # that it will be potted when its time comes


class Layout(NamedTuple):
    """One group's balls, wherever the cue ball is."""

    balls: tuple[Ball, ...]  # those that may be potted next
    chance: float  # of all, and of the 8
    last: bool  # whether the next pot ends the rack


class Outlook(Judge):
    def __init__(self, rules: Billiards, seat: int) -> None:
        super().__init__(rules, seat, position=True)
        self.work = 0  # in simulated events that take as long
        self._sites: dict[tuple[int, Spot], Site] = {}
        self._layouts: dict[tuple[Balls, tuple[int, ...]], Layout] = {}

    def prospect(self, state: State) -> float:
        return max(_cleared(state, layout) for layout in self.layouts(state))

    def layouts(self, state: State) -> list[Layout]:
        """One for each group that the seat to act may yet have."""
        targets = self.rules.targets(state)
        if self.rules.solo or state.groups or targets == (EIGHT,):
            return [self.layout(state.balls, targets)]
        groups = (tuple(ball for ball in group if ball in targets) for group in GROUPS.values())
        return [self.layout(state.balls, group or (EIGHT,)) for group in groups]

    def layout(self, balls: Balls, own: tuple[int, ...]) -> Layout:
        key = (balls[1:], own)
        found = self._layouts.get(key)
        if found is None:
            found = self._layouts[key] = self._surveyed(balls, own)
        return found

    def _surveyed(self, balls: Balls, own: tuple[int, ...]) -> Layout:
        lying = {ball: spot for ball, spot in enumerate(balls) if spot and ball != CUE}
        theirs = [spot for ball, spot in lying.items() if ball not in own]
        everyone = list(lying.values())
        now = {ball: self._access(ball, lying[ball], everyone) for ball in own}
        staying = theirs + [lying[ball] for ball in own if now[ball].area < FREE]
        helpers = len(everyone) - len(staying)
        found, chance = [], 1.0
        for ball, (lines, area) in now.items():
            later = area
            if area < ROOMY and helpers:
                later = (area + self._access(ball, lying[ball], staying).area) / 2
            found.append(Ball(lines, area, _potted(later, helpers - (area >= FREE))))
            chance *= found[-1].chance
        if EIGHT in lying and EIGHT not in own:
            chance *= _potted(self._access(EIGHT, lying[EIGHT], theirs).area, helpers)
        return Layout(tuple(found), chance, own == (EIGHT,) or len(lying) == 1)

    def _access(self, ball: int, spot: Spot, others: list[Spot]) -> Access:
        site = self._sites.get((ball, spot))
        if site is None:
            site = self._sites[ball, spot] = Site(ball, spot)
            self.work += 8
        known = len(site.shadows)
        access = site.access(others)
        self.work += 1 + len(site.shadows) - known
        return access


def room_of(cue: Point, line: Line) -> float:
    """The error of aim that a pot forgives, in standard deviations."""
    heading, length = toward(cue, line.ghost)
    cut = heading[0] * line.heading[0] + heading[1] * line.heading[1]
    if cut < THINNEST:
        return 0.0
    return line.window * DIAMETER * cut * RADIAN / ERROR / (length + DIAMETER)


def drops(room: float) -> float:
    """Nearly the normal curve's chance of an error within so many standard deviations."""
    x = 0.8 * room + 0.19 * room * room * room
    return x / sqrt(x * x + 1.0)


def _potted(area: float, helpers: int) -> float:
    return 1 - TIED_UP / (1 + LOOSENING * helpers) / (1 + area / CRAMPED)


def _cleared(state: State, layout: Layout) -> float:
    """A ball that is on now is no longer a risk, however awkward it is from elsewhere."""
    balls, cue = state.balls, state.balls[CUE]
    assert cue
    best = first = second = 0.0
    for lines, area, chance in layout.balls:
        on = area / (area + 0.002) if state.hand else 0.0
        for line in lines:
            if room := room_of(cue, line):
                heading, length = toward(cue, line.ghost)
                cut = heading[0] * line.heading[0] + heading[1] * line.heading[1]
                going_on = drops(room) * _control(cut, length, room, layout.last)
                if going_on > on and clear(balls, line.ball, cue, heading, length):
                    on = going_on
        if on / chance > best:
            best, first, second = on / chance, on, max(first, second)
        else:
            second = max(second, on)
    return min(layout.chance * (best + (1 - first) * (IMPROVISED + 0.3 * second)), 1.0)


def _control(cut: float, length: float, room: float, last: bool) -> float:
    """The chance that a pot leaves the next. A straight, thin, long or tight one has few ways."""
    thin = 1 - cut
    lost = 0.08 * thin * thin + 0.012 * length / METRE + 0.08 / (1 + room)
    return 1 - 0.3 * lost if last else 1 - lost - 0.04 / (1 + 200 * thin)
