"""Three rows, and a turn takes any number from one. Its state, view and packing are its own."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..core import IllegalAction, RecordError, Result, Rules


@dataclass(frozen=True)
class Board:
    rows: tuple[int, ...]
    mover: int


class Rows(Rules[Board]):
    def start(self) -> Board:
        return Board((3, 4, 5), 0)

    def read_position(self, text: str) -> Board:
        if not re.fullmatch("[0-5]{3} [01]", text):
            raise RecordError("bad_position")
        return Board(tuple(map(int, text[:3])), int(text[-1]))

    def write_position(self, state: Board) -> str:
        return f"{''.join(map(str, state.rows))} {state.mover}"

    def turn(self, state: Board) -> int:
        return state.mover

    def moves(self, state: Board) -> list[str]:
        return [f"leave {n} in {row}" for n in range(5) for row in range(3) if n < state.rows[row]]

    def apply(self, state: Board, seat: int, action: str) -> Board:
        if action not in self.moves(state):
            raise IllegalAction("unreadable")
        rows = list(state.rows)
        rows[int(action[-1])] = int(action[6])
        return Board(tuple(rows), 1 - seat)

    def table(self, state: Board, seat: int | None) -> dict[str, list[int]]:
        return {"rows": list(state.rows)}

    def scores(self, state: Board) -> tuple[int, int]:
        return (0, 0) if any(state.rows) else (state.mover, 1 - state.mover)

    def result(self, state: Board) -> Result | None:
        return None if any(state.rows) else Result((1 - state.mover,), self.scores(state), "last")

    @staticmethod
    def pack(action: str) -> bytes:
        """A move is one byte, and any other action is its text."""
        move = re.fullmatch("leave ([0-4]) in ([0-2])", action)
        return bytes([int(move[1] + move[2])]) if move else action.encode()

    @staticmethod
    def unpack(packed: bytes) -> str:
        if len(packed) == 1:
            return "leave {} in {}".format(*divmod(packed[0], 10))
        return packed.decode()
