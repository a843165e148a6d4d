"""31, واحد وثلاثين: one checker closes a point, and one runs home before the others start."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from ..core import Option
from .board import BAR, CHECKERS, HOME, OFF, START, Board
from .movement import Movement
from .one_start import OneStart
from .rules import DICE
from .state import Ending


class Blocking(Movement):
    def held(self, board: Board, source: int) -> str:
        waits = source == START and board.mine[START] < CHECKERS and not freed(board)
        return "runner_first" if waits else ""

    def closed(self, board: Board, target: int) -> bool:
        return board.theirs[BAR - target] > 0


def freed(board: Board) -> bool:
    """Whether the runner has reached home. No checker goes back, so the board shows it."""
    return any(board.mine[: HOME + 1])


class ThirtyOne(OneStart):
    choices: ClassVar[Mapping[str, Option]] = {"target": Option(31, (1, 31)), "dice": DICE}
    movement: ClassVar[Movement] = Blocking()

    def ending(self, board: Board, seat: int) -> Ending | None:
        if board.mine[OFF] < CHECKERS:
            return None
        return Ending("checkers", seat, CHECKERS - board.theirs[OFF])

    def points_fault(self, board: Board) -> str:
        if board.mine[START] < CHECKERS - 1 and not freed(board):
            return "runner"
        return super().points_fault(board)
