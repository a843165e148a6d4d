"""Setting up a chess position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ....analysis.chess import Pieces
from ....engines.chess.board import EMPTY, NAMES
from ....locales import t
from ....render.canvas import Context
from ....render.chess.board import Board
from ....render.chess.looks import LOOKS
from ....render.chess.pieces import SHAPES
from ...platform import device
from ...play import Spot
from ...tables.chess import words
from ...widgets.controls import switch
from ...widgets.markup import Child, h
from .plugin import Editor


class ChessEditor(Editor[Pieces]):
    def layout(self, width: float, height: float) -> None:
        look = device.settings.get("chess.board", tuple(LOOKS))
        self._board = Board(width, height, look=str(look))

    def draw(self, ctx: Context) -> None:
        self._board.draw(ctx)
        if self.arrangement.lifted:
            self._board.mark_chosen(ctx, self.arrangement.lifted)
        for square, piece in zip(NAMES, self.arrangement.board):
            if piece != EMPTY:
                self._board.piece(ctx, piece, self._board.centre(square))

    def spots(self) -> Sequence[Spot]:
        return [
            Spot(square, self._board.box(square), words.square(square, piece, False))
            for square, piece in zip(NAMES, self.arrangement.board)
        ]

    def piece(self, piece: str) -> tuple[Child, str]:
        body, carving = (h("path", d=each) for each in SHAPES[piece.lower()])
        selector = f"svg.piece.side-{int(piece.islower())}"
        return h(selector, body, carving, viewBox="4 0 92 94"), words.piece(piece)

    def options(self, changed: Callable[[], None]) -> Child:
        def allow(right: str, allowed: bool) -> None:
            self.arrangement.allow(right, allowed)
            changed()

        held = self.arrangement.castling
        return [
            switch(f"castling:{it}", t(f"board.castling.{it}"), it in held, partial(allow, it))
            for it in self.arrangement.possible
        ]


EDITOR = ChessEditor
