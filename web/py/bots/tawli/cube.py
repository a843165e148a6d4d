"""Doubles and takes, from the net's chances.

Janowski's model, in chances of winning the match: a cube is worth a blend of one that is never
turned again and one that is always turned at the perfect moment.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from ...engines.core import View
from ...engines.tawli.board import Board
from ...engines.tawli.cube import HIGHEST
from ...engines.tawli.state import ANSWER, Seen, board_seen
from . import net
from .net import Chances
from .race import is_race
from .search import ROLLS, best_replies
from .worth import valuer

LIFE_IN_CONTACT, LIFE_IN_RACE = 0.68, 0.6
ENDLESS = 500  # so long a match is a money game
LEAST_SPAN, CERTAIN = 0.001, 0.002
LATE_ROUND = 0.49  # after the Crawford round, the trailer wins about this share of rounds


class Prospects(NamedTuple):
    """For the seat that may double. Winning the cube's present value is 1, and losing it -1."""

    held: float
    taken: float


@cache
def match_chance(need: int, their_need: int, late: bool) -> float:
    """Between rounds, from the points that each still needs. `late` is after the Crawford round."""
    if need > their_need:
        return 1 - match_chance(their_need, need, late)
    if need <= 0:
        return 1.0
    lead = their_need - need
    if need > 1 or not lead:
        return min(0.5 + 0.85 * lead / (their_need + 6), 0.99)
    if not late:
        return min(0.525 + 0.57 * lead / (their_need + 2) + 0.04 / lead, 0.99)
    # The trailer doubles at once, so an odd point counts only through a mars.
    trailing = LATE_ROUND
    for behind in range(3, their_need + 1):
        trailing *= 0.64 if behind % 2 else 0.95
    return 1 - trailing


class Stakes(NamedTuple):
    """The match from one side, with the sizes of that side's wins and losses in this round."""

    need: int
    their_need: int
    wins: tuple[float, float]  # the shares of them that are at least a mars, and a triple
    losses: tuple[float, float]

    def flipped(self) -> Stakes:
        return Stakes(self.their_need, self.need, self.losses, self.wins)

    def gaining(self, points: int) -> float:
        late = 1 in (self.need, self.their_need)
        return match_chance(self.need - points, self.their_need, late)

    def winning(self, cube: int) -> float:
        mars, triple = self.wins
        single, double, treble = (self.gaining(cube * worth) for worth in (1, 2, 3))
        return single + mars * (double - single) + triple * (treble - double)

    def cash(self, cube: int, mine: bool) -> tuple[float, float]:
        """The chance of winning the round at which it is as good as won, and what that is worth."""
        if not mine or cube >= min(self.need, HIGHEST):
            return 1.0, self.winning(cube)
        their_chance, their_gain = self.flipped().cash(2 * cube, True)
        low, floor, gain = 1 - their_chance, 1 - their_gain, self.gaining(cube)
        rise = self.winning(2 * cube) - floor
        return (low + (1 - low) * (gain - floor) / rise if rise > 0 else 1.0), gain

    def cubeful(self, win: float, cube: int, mine: bool, theirs: bool, life: float) -> float:
        """`mine` and `theirs` say who may turn the cube."""
        other = self.flipped()
        top, bottom = self.winning(cube), 1 - other.winning(cube)
        their_chance, their_gain = other.cash(cube, theirs)
        line = [
            (0.0, bottom),
            (1 - their_chance, 1 - their_gain),
            self.cash(cube, mine),
            (1.0, top),
        ]
        live = top
        for (left, low), (right, high) in zip(line, line[1:]):
            if left <= win < right:
                live = low + (high - low) * (win - left) / (right - left)
        return life * live + (1 - life) * (bottom + win * (top - bottom))


def chances_by_roll(board: Board) -> list[tuple[int, Chances]]:
    """For the side on roll: the ways to roll each of the 21, and its chances after playing it."""
    return [
        (ways, net.chances(outcome.flipped()).flipped())
        for (_, ways), (_, outcome) in zip(ROLLS, best_replies(valuer("cube"), board))
    ]


def prospects(view: View[Seen], doubler: int) -> Prospects:
    """Each of the 21 rolls is played, so that those which leave the other no take are seen."""
    table = view.table
    board, cube, centred = board_seen(table, doubler), table["cube"], table["owner"] is None
    target = ENDLESS if table["money"] else table["target"]
    needs = [target - int(view.scores[seat]) for seat in (doubler, 1 - doubler)]
    life = LIFE_IN_RACE if is_race(board) else LIFE_IN_CONTACT
    held = taken = 0.0
    for ways, chances in chances_by_roll(board):
        stakes = stakes_of(needs, chances)
        held += ways / 36 * stakes.cubeful(chances.win, cube, True, centred, life)
        taken += ways / 36 * stakes.cubeful(chances.win, 2 * cube, False, True, life)
    won, lost = stakes.gaining(cube), 1 - stakes.flipped().gaining(cube)
    span = max(won - lost, LEAST_SPAN)
    return Prospects(1 + 2 * (held - won) / span, 1 + 2 * (taken - won) / span)


def stakes_of(needs: list[int], chances: Chances) -> Stakes:
    win, loss = max(chances.win, 1e-9), max(1 - chances.win, 1e-9)
    return Stakes(
        needs[0],
        needs[1],
        (min(chances.mars / win, 1.0), min(chances.triple / win, 1.0)),
        (min(chances.lost_mars / loss, 1.0), min(chances.lost_triple / loss, 1.0)),
    )


def choices(view: View[Seen]) -> dict[str, float]:
    """What each of the two actions is worth to the seat to act."""
    seat = view.turn or 0
    if view.table["phase"] == ANSWER:
        return {"take": -prospects(view, 1 - seat).taken, "drop": -1.0}
    found = prospects(view, seat)
    # With nothing to choose between them the round is certain, and a double spares playing it out.
    return {"double": min(found.taken, 1.0) + CERTAIN, "roll": found.held}
