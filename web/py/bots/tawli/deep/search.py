"""Looking ahead: the best play of each of the 21 rolls, and of each roll after that."""

from __future__ import annotations

from typing import NamedTuple

from ....engines.tawli.board import CHECKERS, OFF, Board, Dice
from ...effort import Effort
from ..net import Chances
from ..search import ROLLS
from . import nets
from .moves import outcomes, struck
from .nets import FILTER_UNIT

Width = tuple[int, int]

# How many of a roll's outcomes the net sees, and how far behind the filter may put them.
# Errors among the 441 second rolls mostly cancel, so fewer do there.
FIRST_ROLL, SECOND_ROLL = (3, 2 * FILTER_UNIT), (2, FILTER_UNIT)
NET_WORK = 25  # a board that the net sees takes as long as so many that the filter does


class Prices(NamedTuple):
    """What a mars and a triple add for the side on roll, where a win is 1 and a loss -1."""

    mars: float
    triple: float
    lost_mars: float
    lost_triple: float

    def flipped(self) -> Prices:
        return Prices(self.lost_mars, self.lost_triple, self.mars, self.triple)

    def worth(self, chances: Chances) -> float:
        win, mars, triple, lost_mars, lost_triple = chances
        won = self.mars * mars + self.triple * triple
        return 2 * win - 1 + won - self.lost_mars * lost_mars - self.lost_triple * lost_triple


class Outlook(NamedTuple):
    """A board for the side on roll, and as much as is known of what follows."""

    mine: bytes
    theirs: bytes
    chances: Chances  # at a glance
    after: tuple[Outlook, ...] = ()  # the best play of each of ROLLS, as the other side sees it

    @staticmethod
    def of(board: Board) -> Outlook:
        return _glance(bytes(board.mine), bytes(board.theirs))


def _glance(mine: bytes, theirs: bytes) -> Outlook:
    return Outlook(mine, theirs, nets.chances(mine, theirs))


class Search:
    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.work = 0

    def deepened(self, outlook: Outlook, prices: Prices, width: Width = FIRST_ROLL) -> Outlook:
        """One roll further. Once the time is out, what it gives is uneven and of no use."""
        if outlook.theirs[OFF] == CHECKERS or self.effort.out_of_time():
            return outlook
        theirs = prices.flipped()
        if outlook.after:
            after = [self.deepened(each, theirs, SECOND_ROLL) for each in outlook.after]
        else:
            after = [self._best(outlook, roll, theirs, width) for roll, _ in ROLLS]
        return outlook._replace(after=tuple(after))

    def _best(self, outlook: Outlook, roll: Dice, their_prices: Prices, width: Width) -> Outlook:
        mine, theirs, (most, doubt) = outlook.mine, outlook.theirs, width
        found = outcomes(mine, theirs, roll)
        if mine[OFF] >= CHECKERS - 4:  # the filter never saw a round end
            found = {each for each in found if each[0][OFF] == CHECKERS} or found
        if len(found) == 1:
            likely = list(found)
        else:
            ranked = nets.loaded()[1][nets.is_race(mine, theirs)].ranked(found, theirs)
            least = ranked[0][0] - doubt
            likely = [(side, hits) for value, side, hits in ranked[:most] if value > least]
        self.work += len(found) + NET_WORK * len(likely)
        seen = [_glance(struck(theirs, hits), side) for side, hits in likely]
        return min(seen, key=lambda each: their_prices.worth(each.chances))
