"""Mahbousa, محبوسة: a lone checker is not hit, but pinned."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from ..core import Option
from . import position
from .board import BAR, PIN, START, Board, Hop
from .movement import Movement, shifted
from .one_start import OneStart
from .rules import DICE
from .state import Ending, State

MOTHER = 1 << START


class Pinning(Movement):
    def held(self, board: Board, source: int) -> str:
        return "pinned" if board.my_pinned >> source & 1 else ""

    def closed(self, board: Board, target: int) -> bool:
        return board.theirs[BAR - target] > 1 or bool(board.my_pinned >> target & 1)

    def kept_on(self, board: Board) -> str:
        return super().kept_on(board) or ("one_is_pinned" if board.my_pinned else "")

    def effect(self, board: Board, target: int) -> str:
        return PIN if board.theirs[BAR - target] and not board.mine[target] else ""

    def moved(self, board: Board, hop: Hop) -> Board:
        mine, pinned = shifted(board, hop), board.their_pinned
        if not mine[hop.source]:
            pinned &= ~(1 << (BAR - hop.source))
        if hop.effect:
            pinned |= 1 << (BAR - hop.target)
        return Board(mine, board.theirs, board.my_pinned, pinned)


class Mahbousa(OneStart):
    choices: ClassVar[Mapping[str, Option]] = {"target": Option(5, (1, 3, 5, 7)), "dice": DICE}
    movement: ClassVar[Movement] = Pinning()

    def ending(self, board: Board, seat: int) -> Ending | None:
        if board.their_pinned & MOTHER:
            if board.my_pinned & MOTHER:
                return Ending("mothers", None, 0)
            if not board.mine[START]:
                return Ending("mother", seat, 2)
        return super().ending(board, seat)

    def points_fault(self, board: Board) -> str:
        for point in range(1, BAR):
            shared = bool(board.mine[point] and board.theirs[BAR - point])
            under, over = board.my_pinned >> point & 1, board.their_pinned >> (BAR - point) & 1
            if under + over != shared or (under and board.mine[point] > 1):
                return "pins"
        return ""

    def write_position(self, state: State) -> str:
        """Always JSON, since a GNU Backgammon ID cannot say who pins whom."""
        return position.write_json(state)
