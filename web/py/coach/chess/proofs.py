"""What can be forced. The search prunes, so a reason's claim is proved again against every reply.

Material is counted in the players' points: 1, 3, 3, 5 and 9.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...bots.chess.moves import MOVE, captures, children, stuck
from ...bots.chess.nodes import Node, play
from ...bots.chess.search import Spent
from ...bots.chess.tables import PAWN

POINTS = [0, 1, 3, 3, 5, 9, 0, 0] * 2  # by piece
EXCHANGE = 8  # plies of captures that are played out
LONGEST_MATE = 5  # moves


def victim(node: Node, move: int) -> int | None:
    """The square of the piece that a move takes."""
    board, origin, target = node[0], move >> 6 & 63, move & 63
    if board[target]:
        return target
    return target ^ 8 if board[origin] & 7 == PAWN and (origin ^ target) & 7 else None


def points(node: Node, move: int) -> int:
    """What a move takes, and gains by promotion."""
    square = victim(node, move)
    taken = 0 if square is None else POINTS[node[0][square]]
    return taken + POINTS[move >> 12] - 1 if move >> 12 else taken


def taking(node: Node) -> Iterator[tuple[int, Node]]:
    """Each legal capture or queening, with the node after it."""
    for move in captures(node):
        if child := play(node, move & MOVE):
            yield move & MOVE, child


def recapture(node: Node, square: int) -> tuple[int, Node] | None:
    """The capture there by the smallest piece."""
    return next((each for each in taking(node) if victim(node, each[0]) == square), None)


def at_stake(node: Node, square: int) -> int:
    """What the side to move wins by an exchange on that square alone."""
    if not (found := recapture(node, square)):
        return 0
    return max(0, points(node, found[0]) - at_stake(found[1], square))


def exchange(node: Node, move: int, child: Node) -> int:
    """What a move wins once the exchange on its square is over."""
    return points(node, move) - at_stake(child, move & 63)


def mated(node: Node) -> bool:
    return node[4] is not None and stuck(node)


class Prover:
    """Raises `Spent` after looking at so many positions."""

    def __init__(self, budget: int) -> None:
        self._left = budget

    def wins(self, node: Node, move: int, child: Node, aim: int) -> bool:
        """Whether captures leave the mover `aim` points better off, whatever the reply."""
        aim -= points(node, move)
        return not stuck(child) and all(
            self._reaches(after, aim + points(child, reply), EXCHANGE)
            for reply, after in children(child)
        )

    def collects(self, node: Node, aim: int) -> int | None:
        """The move with which the side to move begins to take so many points."""
        return next(self._reaching(node, aim, EXCHANGE), None)

    def mate(self, node: Node, within: int = LONGEST_MATE) -> list[int] | None:
        """If the side to move cannot escape mate: its longest defence, and the moves that mate.

        `within` counts the move that led here. Checks are tried first, as they cost little.
        """
        tries = [(0, False), (1, False), (2, True), (3, True), (4, True), (2, False)]
        for moves, by_checks in tries:
            if moves < within and (line := self._doomed(node, moves, by_checks)) is not None:
                return line
        return None

    def _counted(self, moves: Iterator[tuple[int, Node]]) -> Iterator[tuple[int, Node]]:
        for each in moves:
            self._left -= 1
            if self._left < 0:
                raise Spent
            yield each

    def _reaches(self, node: Node, aim: int, plies: int) -> bool:
        if not plies or (aim <= 0 and node[4] is None):
            return aim <= 0
        return next(self._reaching(node, aim, plies), None) is not None

    def _reaching(self, node: Node, aim: int, plies: int) -> Iterator[int]:
        for move, child in self._counted(taking(node) if node[4] is None else children(node)):
            if not self._reaches(child, points(node, move) - aim + 1, plies - 1):
                yield move

    def _doomed(self, node: Node, moves: int, by_checks: bool) -> list[int] | None:
        longest: list[int] = []
        for reply, child in self._counted(children(node)):
            line = self._mates(child, moves, by_checks)
            if line is None:
                return None
            longest = max(longest, [reply, *line], key=len)
        return longest if longest or node[4] is not None else None

    def _mates(self, node: Node, moves: int, by_checks: bool) -> list[int] | None:
        options = list(self._counted(children(node))) if moves else []
        checks = [each for each in options if each[1][4] is not None]
        for left in range(moves):
            for move, child in options if left and not by_checks else checks:
                if (line := self._doomed(child, left, by_checks)) is not None:
                    return [move, *line]
        return None
