"""Lays race through the same deals, and one that falls clearly behind is tried no more."""

from __future__ import annotations

from itertools import islice
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from ...effort import Effort
from ..bits import count
from ..ends import Lay
from .outlook import Outlook

FIRST_LAP, GROWTH = 24, 3  # deals; each later lap adds a third of those so far
BEHIND = 2.2  # standard errors
# The next three are in swings.
NETS_ERROR = 22  # in a gap, over the unseen tiles squared: the fewer, the more the deals know
SURPRISE = 0.7  # a difference in one deal, which a small sample may not have met yet
TRIFLE = 0.004


class Gap(NamedTuple):
    size: float
    error: float


class Race:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._values: dict[Lay, list[float]] = {lay: [] for lay in outlook.first_sight}
        self._times: list[int] = []  # that each deal counts
        unseen = count(outlook.now.off_line - outlook.hand)
        self._nets_error = NETS_ERROR / (unseen * unseen) * outlook.swing
        self._running = list(self._values)  # the leader first

    def run(self, effort: Effort, work: int, most_deals: int) -> dict[Lay, float]:
        """Each lay's value, the winner first."""
        outlook, deals, spent = self._outlook, self._outlook.deals(effort.chance), False
        while not spent:
            for times, deal in islice(deals, max(FIRST_LAP, len(self._times) // GROWTH)):
                self._times.append(times)
                for lay in self._running:
                    self._values[lay].append(outlook.value(deal, lay))
                spent = outlook.net.work >= work or len(self._times) >= most_deals
                if spent := spent or effort.out_of_time():
                    break
            self._thin_out()
            spent = spent or len(self._running) == 1
        winner = self._running[0]
        best = fsum(map(mul, self._values[winner], self._times)) / sum(self._times)
        behind = {lay: min(self._gap(lay, winner).size, 0.0) for lay in self._values}
        return {winner: best, **{lay: max(best + gap, -1.0) for lay, gap in behind.items()}}

    def _thin_out(self) -> None:
        leader = self._running[0]
        leader = max(self._running, key=lambda lay: self._gap(lay, leader).size)
        gaps = ((lay, self._gap(lay, leader)) for lay in self._running if lay != leader)
        trifle = TRIFLE * self._outlook.swing
        close = [lay for lay, gap in gaps if gap.size + BEHIND * gap.error > trifle]
        self._running = [leader, *close]

    def _gap(self, lay: Lay, other: Lay) -> Gap:
        """The deals' evidence and the net's first sight, each trusted as far as it is sure."""
        if lay == other:
            return Gap(0.0, 0.0)
        swing, sight = self._outlook.swing, self._outlook.first_sight
        tried = zip(self._times, self._values[lay], self._values[other])
        gaps = [(times, ours - theirs) for times, ours, theirs in tried]
        total = sum([times for times, _ in gaps])
        mean = fsum([times * gap for times, gap in gaps]) / total
        offs = [SURPRISE * swing, *[times * (gap - mean) for times, gap in gaps]]
        noise = fsum([off * off for off in offs]) / (total * total)
        doubt, expected = self._nets_error * self._nets_error, sight[lay] - sight[other]
        trust = doubt / (doubt + noise)
        return Gap(expected + trust * (mean - expected), sqrt(trust * noise))
