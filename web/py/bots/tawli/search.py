"""Ranking a roll's outcomes, at a glance or by the best reply to each of the 21 rolls."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from operator import itemgetter

from ...engines.tawli.board import OFF, Board, Dice
from .race import effort, is_race
from .worth import Valuer

Ranked = list[tuple[float, Board]]  # best first

# Each with the number of ways to roll it.
ROLLS = [((a, b), 1 if a == b else 2) for a in range(1, 7) for b in range(1, a + 1)]
HALVES = 3  # how many of a double's best first two hops are searched further
TRUST = 0.7  # the share of the look-ahead in a value
TIDY = 0.0003  # where the result is certain, checkers still go home
HURRY = 0.05  # in a race, a bonus for each checker off that outweighs the net's error


def ranked(valued: Iterable[tuple[float, Board]]) -> Ranked:
    return sorted(valued, key=itemgetter(0), reverse=True)


def at_a_glance(valuer: Valuer, outcomes: Collection[Board]) -> Ranked:
    race = all(map(is_race, outcomes))
    valued = [(valuer.after(each), _untidiness(each, race), each) for each in outcomes]
    least = min(left for _, left, _ in valued)
    found = ranked((worth - (left - least), each) for worth, left, each in valued)
    return most_off_first(found) if race else found


def most_off_first(found: Ranked) -> Ranked:
    """The race net can be far out in positions that are rare in play."""
    top, best = max(found, key=lambda each: each[1].mine[OFF])
    return [(top, best), *((min(worth, top), each) for worth, each in found if each != best)]


def _untidiness(outcome: Board, race: bool) -> float:
    hurry = HURRY * outcome.mine[OFF] if race else 0.0
    return TIDY * effort(outcome.mine) - hurry


def best_reply(valuer: Valuer, board: Board, roll: Dice) -> tuple[float, Board]:
    movement = valuer.movement
    if roll[0] != roll[1]:
        outcomes: Iterable[Board] = movement.plays(board, roll)
    else:
        halves = at_a_glance(valuer, movement.in_order(board, roll))[:HALVES]
        outcomes = {end: None for _, half in halves for end in movement.in_order(half, roll)}
    return max(((valuer.after(each), each) for each in outcomes), key=itemgetter(0))


@lru_cache(maxsize=256)
def best_replies(valuer: Valuer, board: Board) -> tuple[tuple[float, Board], ...]:
    """One for each of ROLLS. A review needs them for a move, the cube, and the next roll's luck."""
    return tuple(best_reply(valuer, board, roll) for roll, _ in ROLLS)


def looking_ahead(valuer: Valuer, outcome: Board) -> float:
    """For the side that has just moved."""
    if valuer.rules.ending(outcome, 0):
        return valuer.after(outcome)
    total = 0.0
    for (_, ways), (worth, _) in zip(ROLLS, best_replies(valuer, outcome.flipped())):
        total -= ways * worth
    return total / 36


def reconsidered(valuer: Valuer, glance: float, outcome: Board) -> float:
    """Blend the quick value with the look-ahead's, since they err in different ways."""
    return glance + TRUST * (looking_ahead(valuer, outcome) - valuer.after(outcome))
