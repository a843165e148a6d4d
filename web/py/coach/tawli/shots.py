"""The rolls that can hit a blot, or pin one in mahbousa."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ...bots.tawli.search import ROLLS
from ...engines.tawli.board import BAR, Board, Dice, to_play
from ...engines.tawli.movement import Movement
from .layout import struck


class Shots(NamedTuple):
    rolls: int  # of 36
    at: dict[int, int]  # for each blot in reach, by its owner's point: the rolls that strike it


def shots(movement: Movement, outcome: Board) -> Shots:
    """At the side that has just moved. A roll counts if one of its legal plays strikes."""
    board, rolls = outcome.flipped(), 0
    blots = {
        point for point in range(1, BAR) if board.theirs[BAR - point] == 1 and not board.mine[point]
    }
    at: dict[int, int] = {}
    for roll, ways in ROLLS if blots else ():
        points = _struck_by(movement, board, roll, blots)
        rolls += ways * bool(points)
        for point in points:
            at[BAR - point] = at.get(BAR - point, 0) + ways
    return Shots(rolls, dict(sorted(at.items())))


def _struck_by(movement: Movement, board: Board, roll: Dice, blots: set[int]) -> set[int]:
    """Listing a roll's plays is slow, so that is left for where one checker's way cannot tell."""
    if not board.mine[BAR]:
        ways = list(_ways(movement, board, to_play(roll), blots))
        if all(_can_finish(movement, *way) for way in ways):
            return {point for point, _, _ in ways}
    return {point for after in movement.plays(board, roll) for point in struck(board, after)}


def _ways(
    movement: Movement, board: Board, dice: Dice, blots: set[int]
) -> Iterator[tuple[int, Board, Dice]]:
    """Each open way of one checker to a blot: its point, the board then, and the dice left."""
    for order in dict.fromkeys((dice, dice[::-1])):
        for used, distance in enumerate(accumulate(order), 1):
            for point in blots:
                source = point + distance
                if source < BAR and (after := _walked(movement, board, source, order[:used])):
                    yield point, after, order[used:]


def _walked(movement: Movement, board: Board, source: int, dice: Dice) -> Board | None:
    for die in dice:
        if movement.refusal(board, source, die):
            return None
        board = movement.moved(board, movement.hop(board, source, die))
        source -= die
    return board


def _can_finish(movement: Movement, point: int, board: Board, left: Dice) -> bool:
    """Whether other checkers plainly can play the dice left, which makes the turn legal."""
    for die in left:
        hop = next((hop for hop in movement.hops(board, die) if hop.source != point), None)
        if hop is None:
            return False
        board = movement.moved(board, hop)
    return True
