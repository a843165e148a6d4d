"""The shapes of tactics. Whether one wins anything is for `proofs` to say."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...bots.chess.moves import children
from ...bots.chess.nodes import Node, attacked, passing
from ...bots.chess.tables import BLACK, HOPS, KING, PAWN, RAYS
from .proofs import POINTS, at_stake, exchange

WORTHWHILE = 2  # points; a tactic wins at least so many


class Pattern(NamedTuple):
    name: str
    by: int  # the squares of the pieces, after the move
    targets: tuple[int, ...]


def patterns(before: Node, move: int, after: Node) -> Iterator[Pattern]:
    """The likeliest to be the point of the move first."""
    board, landed = after[0], move & 63
    attacks = _attacks(board, landed)
    threats = _threats(after, landed)
    if len(threats) > 1:
        yield Pattern("fork", landed, tuple(threats[:2]))
    for slider in after[2]:
        if slider != landed and RAYS[board[slider]] and before[0][slider]:
            known = _attacks(before[0], slider)
            fresh = [square for square in _threats(after, slider) if square not in known]
            if fresh and _in_the_way(board, slider, move >> 6 & 63, fresh[0]):
                yield Pattern("discovery", slider, (fresh[0],))
    for slider in sorted(after[2], key=lambda square: square != landed):
        for front, back in _lined_up(board, slider):
            if _rank(board[back]) > _rank(board[front]):
                if front in attacks and _rank(board[back]) > POINTS[board[slider]]:
                    yield Pattern("pin", slider, (front, back))
            elif slider == landed and front in threats and board[back] & 7 != PAWN:
                yield Pattern("skewer", slider, (front, back))
    if after[4] is None:
        for square in threats:
            if _trapped(after, square):
                yield Pattern("trap", landed, (square,))


def threatened(node: Node, square: int) -> bool:
    """Whether the side to move would lose that piece for less, were it the other's turn."""
    return node[4] is None and at_stake(passing(node), square) >= WORTHWHILE


def _rank(piece: int) -> int:
    return 100 if piece & 7 == KING else POINTS[piece]


def _standing(board: list[int], origin: int) -> Iterator[list[int]]:
    """For each of a slider's rays, the squares that have a piece."""
    for ray in RAYS[board[origin]][origin] if RAYS[board[origin]] else ():
        yield [square for square in ray if board[square]]


def _foe(board: list[int], origin: int, square: int) -> bool:
    return bool(board[square] and (board[square] ^ board[origin]) & BLACK)


def _attacks(board: list[int], origin: int) -> list[int]:
    """The squares of the other side's pieces that this one attacks."""
    hops = HOPS[board[origin]]
    met = hops[origin] if hops else [ray[0] for ray in _standing(board, origin) if ray]
    return [square for square in met if _foe(board, origin, square)]


def _threats(after: Node, origin: int) -> list[int]:
    """The attacked pieces, pawns aside, that are bigger or unguarded. The biggest first."""
    board = after[0]
    found = [
        square
        for square in _attacks(board, origin)
        if board[square] & 7 != PAWN
        and (_rank(board[square]) > _rank(board[origin]) or not attacked(board, square, after[3]))
    ]
    return sorted(found, key=lambda square: -_rank(board[square]))


def _in_the_way(board: list[int], slider: int, square: int, target: int) -> bool:
    return any(square in ray and target in ray for ray in RAYS[board[slider]][slider])


def _lined_up(board: list[int], slider: int) -> Iterator[tuple[int, int]]:
    for ray in _standing(board, slider):
        if len(ray) > 1 and all(_foe(board, slider, square) for square in ray[:2]):
            yield ray[0], ray[1]


def _trapped(node: Node, square: int) -> bool:
    return threatened(node, square) and all(
        exchange(node, move, child) <= -WORTHWHILE
        for move, child in children(node)
        if move >> 6 & 63 == square
    )
