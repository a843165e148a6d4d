"""What an outlook is worth at the score and with the cube as it stands.

Whatever the score, a plain win at the cube's present value is 1 and a plain loss -1.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ....engines.core import View
from ....engines.tawli.board import Board, pips
from ....engines.tawli.cube import HIGHEST
from ....engines.tawli.rules import Tawli
from ....engines.tawli.state import Seen
from ..cube import (
    ENDLESS,
    LEAST_SPAN,
    LIFE_IN_CONTACT,
    LIFE_IN_RACE,
    Prospects,
    match_chance,
    stakes_of,
)
from ..search import ROLLS
from ..worth import FOR_A_TRIPLE
from .nets import is_race
from .search import Outlook, Prices

LEAST_PRICE = 0.005  # a mars that the match cannot use still decides between equal plays
CUBELESS = 0.01  # likewise where every play leads to a double and a drop
SHORT_RACE, LONG_RACE = 40, 120  # pips; between them the cube's life grows by 0.1


class Cube(NamedTuple):
    """The match for the side on roll. Its methods give chances of winning the match."""

    need: int
    their_need: int
    value: int
    mine: bool  # whether this side may turn it
    theirs: bool

    def flipped(self) -> Cube:
        return Cube(self.their_need, self.need, self.value, self.theirs, self.mine)

    def turned(self) -> Cube:
        return Cube(self.need, self.their_need, 2 * self.value, False, True)

    def scoring(self, worth: int) -> float:
        """After a round that ends so; below zero it is lost."""
        won, lost = max(worth, 0) * self.value, max(-worth, 0) * self.value
        late = 1 in (self.need, self.their_need)
        return match_chance(self.need - won, self.their_need - lost, late)

    def rolling(self, outlook: Outlook) -> float:
        if outlook.after:
            return 1 - _mean(outlook, self.flipped().deciding)
        stakes = stakes_of([self.need, self.their_need], outlook.chances)
        win = outlook.chances.win
        return stakes.cubeful(win, self.value, self.mine, self.theirs, _life(outlook))

    def deciding(self, outlook: Outlook) -> float:
        """Before the side on roll chooses whether to double."""
        held = self.rolling(outlook)
        allowed = self.mine and self.value < min(self.need, HIGHEST)
        # The weaker side doubles only if it has little more to lose.
        if allowed and (outlook.chances.win > 0.5 or self.their_need <= 2 * self.value):
            cashed = self.scoring(1)
            if held < cashed:
                return max(held, min(self.turned().rolling(outlook), cashed))
        return held

    def scaled(self, chance: float) -> float:
        won = self.scoring(1)
        return 1 + 2 * (chance - won) / max(won - self.scoring(-1), LEAST_SPAN)

    def prospects(self, outlook: Outlook) -> Prospects:
        return Prospects(*(self.scaled(each.rolling(outlook)) for each in (self, self.turned())))


class Stake(NamedTuple):
    """For the side on roll."""

    prices: Prices
    cube: Cube | None = None

    def worth(self, outlook: Outlook) -> float:
        cubeless = _cubeless(outlook, self.prices)
        if self.cube is None:
            return cubeless
        cubeful = self.cube.scaled(self.cube.deciding(outlook))
        return cubeful + CUBELESS * (cubeless - cubeful)


def stake_of(view: View[Seen], seat: int) -> Stake:
    """A single round is played for points, and so is one that hardly moves a long match."""
    table, variant = view.table, view.options["variant"]
    points = Prices(1.0, FOR_A_TRIPLE[variant], 1.0, FOR_A_TRIPLE[variant])
    target = ENDLESS if table["money"] else table["target"]
    need, their_need = (target - int(view.scores[each]) for each in (seat, 1 - seat))
    if target == 1 or (variant != "cube" and table["money"]):
        return Stake(points)
    if variant != "cube":
        return Stake(_prices(lambda worth: _scoring(need, their_need, worth)) or points)
    may = [table["owner"] != 1 - each and not table["crawford"] for each in (seat, 1 - seat)]
    cube = Cube(need, their_need, table["cube"], *may)
    prices = _prices(cube.scoring)
    return Stake(prices, cube) if prices else Stake(points)


def _prices(scoring: Callable[[int], float]) -> Prices | None:
    """From the chance of the match after each end of the round."""
    half = (scoring(1) - scoring(-1)) / 2
    if half < LEAST_SPAN / 2:
        return None
    steps = (scoring(worth) - scoring(worth - 1) for worth in (2, 3, -1, -2))
    return Prices(*(max(step / half, LEAST_PRICE) for step in steps))


def _scoring(need: int, their_need: int, worth: int) -> float:
    """The chance of a match without the cube, after a round that ends so. Its winner starts."""
    if worth < 0:
        return 1 - _scoring(their_need, need, -worth)
    return _starting(need - min(worth, 2), their_need)


@cache
def _starting(need: int, their_need: int) -> float:
    if need <= 0:
        return 1.0
    win, mars, _, lost_mars, _ = _opening().chances
    total = 0.0
    for worth, chance in ((2, mars), (1, win - mars), (-1, 1 - win - lost_mars), (-2, lost_mars)):
        total += chance * _scoring(need, their_need, worth)
    return total


@cache
def _opening() -> Outlook:
    return Outlook.of(Board(Tawli.set_up, Tawli.set_up))


def _mean(outlook: Outlook, worth: Callable[[Outlook], float]) -> float:
    total = 0.0  # `sum` rounds differently in some Pythons
    for (_, ways), each in zip(ROLLS, outlook.after):
        total += ways * worth(each)
    return total / 36


def _cubeless(outlook: Outlook, prices: Prices) -> float:
    if not outlook.after:
        return prices.worth(outlook.chances)
    theirs = prices.flipped()
    return -_mean(outlook, lambda each: _cubeless(each, theirs))


def _life(outlook: Outlook) -> float:
    if not is_race(outlook.mine, outlook.theirs):
        return LIFE_IN_CONTACT
    length = min(max(pips(tuple(outlook.mine)), SHORT_RACE), LONG_RACE)
    return LIFE_IN_RACE + 0.1 * (length - SHORT_RACE) / (LONG_RACE - SHORT_RACE)
