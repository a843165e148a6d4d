"""The greedy player of tawli."""

from __future__ import annotations

from typing import Any

from joodi.engines.core import Chance, View
from joodi.engines.tawli.board import BAR, OFF, Board, pips
from joodi.engines.tawli.turn import Turn


def greedy(view: View[Any], seed: str) -> str:
    """Most checkers off; then the deepest pins; then most points closed; then most pips moved."""
    turn = Turn.of(view)

    def gain(board: Board) -> tuple[int, ...]:
        closed = sum(turn.movement.closed(board.flipped(), point) for point in range(1, BAR))
        return board.mine[OFF], board.their_pinned, closed, -pips(board.mine)

    return turn.spelled(max(Chance(seed).shuffled(turn.plays), key=gain))
