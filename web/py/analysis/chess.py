"""Chess on the analysis board."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from ..engines.chess import fen
from ..engines.chess.board import EMPTY, PIECES, SQUARES, put
from ..engines.chess.moves import CASTLINGS, Position, read_uci
from ..engines.chess.state import Seen, advance, set_up
from ..engines.core import View
from ..match import Match
from .arrangement import Arrangement
from .openings import opening
from .plugin import GameAnalysis
from .worth import Scale


class Pieces(Arrangement):
    pieces: ClassVar[Sequence[str]] = "KQRBNPkqrbnp"

    def __init__(self, position: Position) -> None:
        self._given = position
        self.board, self.turn = position.board, position.turn
        # A right that was lost with the king and rook at home stays off until it is switched on.
        self._withheld = "".join(right for right in self.possible if right not in position.castling)

    @property
    def possible(self) -> str:
        """The rights to castle whose king and rook stand at home."""
        return "".join(
            right
            for right, castling in CASTLINGS.items()
            if self.board[castling.king] + self.board[castling.rook]
            == ("KR" if right.isupper() else "kr")
        )

    @property
    def castling(self) -> str:
        return "".join(right for right in self.possible if right not in self._withheld)

    def allow(self, right: str, allowed: bool) -> None:
        self._withheld = self._withheld.replace(right, "") + ("" if allowed else right)

    def top(self, place: str) -> str | None:
        piece = self.board[SQUARES[place]]
        return None if piece == EMPTY else piece

    def add(self, place: str, piece: str) -> None:
        """A side has one king, so its king moves there."""
        if piece in "Kk":
            self.board = self.board.replace(piece, EMPTY)
        self.put(place, piece)

    def put(self, place: str, piece: str) -> None:
        self.board = put(self.board, SQUARES[place], piece)

    def take(self, place: str) -> None:
        self.put(place, EMPTY)

    def clear(self) -> None:
        self.board, self.lifted = EMPTY * len(SQUARES), None

    def reset(self) -> None:
        self.board, self.turn, self._withheld, self.lifted = fen.read(fen.START).board, 0, "", None

    def position(self) -> str:
        """One that was left as it stood keeps its counters and its capture en passant."""
        made = Position(self.board, self.turn, self.castling, None, 0, self.turn)
        return fen.write(self._given if made[:3] == self._given[:3] else made)

    def plain(self) -> list[object]:
        return [self.board, self.turn, self._withheld]

    def restore(self, plain: object) -> None:
        match plain:
            case [str(board), 0 | 1 as turn, str(withheld)]:
                if re.fullmatch(f"[{''.join(PIECES)}{EMPTY}]{{64}}", board):
                    self.board, self.turn, self._withheld = board, int(turn), withheld


def written(view: View[Seen], actions: Sequence[str]) -> list[str]:
    """In algebraic notation, with the moves' numbers."""
    state, words = set_up(fen.read(view.table["fen"])), list[str]()
    for move in filter(None, map(read_uci, actions)):
        number, black = divmod(state.position.ply, 2)
        state = advance(state, move)
        lead = f"{number + 1}." if not black else "" if words else f"{number + 1}…"
        words.append(lead + state.san)
    return words


PLUGIN = GameAnalysis(
    read=lambda text, _variant: Match.loads(text),
    arrange=lambda match, at: Pieces(match.steps[at].state.position),
    options=lambda _variant: {"clock": "none"},
    scale=Scale(decimals=1, for_first_seat=True),
    written=written,
    opening=lambda match, at: opening([step.state.position for step in match.steps[: at + 1]]),
)
