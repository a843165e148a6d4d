"""What a round means to each side, given the scores that it began with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..search import OPENERS_EDGE, standing

NEAR, MIDWAY = 20, 45  # points still to make
USUAL_WIN = 20
LEAST_SWING = 0.1


class Stake(NamedTuple):
    kind: int  # the net's input: 0 in a match of one round, else how near each side is to winning
    swing: float  # half the gap between winning and losing a usual round: the net's unit


def stake(scores: Sequence[int], team: int, target: int) -> Stake:
    if not target:
        return Stake(0, 1.0)
    ours, theirs = scores[team], max(*scores[:team], *scores[team + 1 :], 0)
    own, other = ((target - score > NEAR) + (target - score > MIDWAY) for score in (ours, theirs))
    swing = (_after_a_win(ours, theirs, target) + _after_a_win(theirs, ours, target)) / 2
    return Stake(1 + 3 * own + other, max(swing, LEAST_SWING))


def _after_a_win(winner: int, loser: int, target: int) -> float:
    if winner + USUAL_WIN >= target:
        return 1.0
    return standing(winner + USUAL_WIN + OPENERS_EDGE, loser, target)
