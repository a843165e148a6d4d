"""Playing chess: tap a piece and then its square, or drag it there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ....engines.chess.board import EMPTY, NAMES, SQUARES
from ....engines.chess.rules import ACCEPT, CLAIM, DECLINE, OFFER, Chess
from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import t
from ....render.canvas import Context, Point, between
from ....render.chess.board import Board
from ...platform import sound
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child
from . import words

PROMOTIONS = "qnrb"
ROOK_IN_CASTLING = {"g": ("h", "f"), "c": ("a", "d")}


class ChessTable(Table[Seen]):
    flips = True

    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self.show(view)

    def layout(self, width: float, height: float) -> None:
        self._board = Board(width, height, flipped=self.context.bottom == 1)

    def show(self, view: View[Seen]) -> None:
        super().show(view)
        self._chosen = self._pressed = self._promoting = self._hint = ""
        self._moving: dict[str, Point] = {}  # pieces that are off their squares, by square
        self._dragging = False

    def _piece(self, square: str) -> str:
        return self.view.table["board"][SQUARES[square]]

    def _targets(self, origin: str) -> list[str]:
        return [move[2:4] for move in self.view.moves if move[:2] == origin]

    def _own(self, square: str) -> bool:
        piece = self._piece(square)
        return piece != EMPTY and piece.islower() == self.view.seat

    def _picker(self) -> dict[str, str]:
        """The squares of the promotion picker, which opens on the pawn's file."""
        file, white = self._promoting[2], self._promoting[3] == "8"
        pieces = PROMOTIONS.upper() if white else PROMOTIONS
        return {file + rank: piece for rank, piece in zip("8765" if white else "1234", pieces)}

    # Drawing.

    def draw(self, ctx: Context) -> None:
        board, seen = self._board, self.view.table
        board.draw(ctx)
        if last := seen["last"]:
            board.mark_last(ctx, last[:2])
            board.mark_last(ctx, last[2:4])
        if seen["check"]:
            board.mark_check(ctx, seen["check"])
        if self._chosen:
            board.mark_chosen(ctx, self._chosen)
        for target in dict.fromkeys(self._targets(self._chosen)):
            passing = self._piece(self._chosen) in "Pp" and target[0] != self._chosen[0]
            board.mark_target(ctx, target, passing or self._piece(target) != EMPTY)
        for square, piece in zip(NAMES, seen["board"]):
            if piece != EMPTY and square not in self._moving:
                board.piece(ctx, piece, board.centre(square), inverted=self._faces_away(piece))
        for square, at in self._moving.items():
            piece = self._piece(square)
            if self._dragging:
                ctx.globalAlpha = 0.3
                board.piece(ctx, piece, board.centre(square), inverted=self._faces_away(piece))
                ctx.globalAlpha = 1
            board.piece(ctx, piece, at, 1.35 if self._dragging else 1, self._faces_away(piece))
        if self._promoting:
            board.offer_pieces(ctx, self._picker(), self._faces_away(self._piece(self._chosen)))
        elif self._hint:
            board.point(ctx, self._hint)

    def _faces_away(self, piece: str) -> bool:
        return self.context.face_to_face and piece.islower() != self.context.bottom

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        if after.action in Chess.any_time:
            sound.play("alert")
            # Use a toast: the move that follows would replace the status line at once.
            if after.action == DECLINE and after.actor == after.turn not in self.context.here:
                sheets.toast(self.describe(before, after))
            return
        origin, target, said = after.action[:2], after.action[2:4], after.table["san"][-1]
        goals = {origin: target}
        if said.startswith("O-O"):
            start, end = ROOK_IN_CASTLING[target[0]]
            goals[start + origin[1]] = end + origin[1]
        await self._slide(goals)
        sound.play("capture" if "x" in said else "wood")
        if after.table["check"] and not after.result:
            sound.play("alert", 0.6)

    async def _slide(self, goals: dict[str, str]) -> None:
        """A dragged piece goes on from where it was let go."""
        centre = self._board.centre
        starts = {square: self._moving.get(square, centre(square)) for square in goals}
        quick, self._dragging, self._chosen, self._hint = self._dragging, False, "", ""

        def step(share: float) -> None:
            self._moving = {s: between(starts[s], centre(goals[s]), share) for s in goals}

        await self.context.stage.animate(70 if quick else 200, step)

    # Input.

    def spots(self) -> Sequence[Spot]:
        box = self._board.box
        if self._promoting:
            return [
                Spot(f"promote:{piece.lower()}", box(square), words.piece(piece))
                for square, piece in self._picker().items()
            ]
        targets = self._targets(self._chosen)
        live = targets or [move[:2] for move in self.view.moves]
        return [
            Spot(
                square,
                box(square),
                words.square(square, piece, square in targets),
                square in live,
                square == self._chosen or None,
            )
            for square, piece in zip(NAMES, self.view.table["board"])
        ]

    def spot_at(self, x: float, y: float) -> Spot | None:
        """A finger that lands just outside a legal square meant that square."""
        hit = super().spot_at(x, y)
        if hit is None or hit.live or (hit.key in SQUARES and self._own(hit.key)):
            return hit
        reach = self._board.cell * 0.22
        near = [spot for spot in self.spots() if spot.live and spot.box.distance(x, y) <= reach]
        return min(near, key=lambda spot: spot.box.distance(x, y), default=hit)

    def tap(self, key: str | None) -> None:
        if not self.context.active:
            return
        if self._promoting:
            move, self._promoting, self._chosen = self._promoting, "", ""
            if key:
                self.context.play(move + key[-1])
        elif key and self._own(key) and not self._castles_onto(key):
            self._chosen = "" if key == self._chosen else key
        elif key and self._chosen:
            self._move(key)
        else:
            self._chosen = ""
        self.context.refresh()

    def _castles_onto(self, square: str) -> str:
        """Many players castle by putting the king on the rook. This gives the king's square."""
        target = {"h": "g", "a": "c"}.get(square[0], "") + square[1]
        king = self._chosen in ("e1", "e8") and self._piece(self._chosen) in "Kk"
        return target if king and target in self._targets(self._chosen) else ""

    def _move(self, target: str) -> bool:
        move = self._chosen + (self._castles_onto(target) or target)
        if move + "q" in self.view.moves:
            self._promoting = move
            return False
        self._chosen = ""
        return self.context.play(move)

    def press(self, x: float, y: float) -> bool:
        spot = None if self._promoting or not self.context.active else self.spot_at(x, y)
        self._pressed = spot.key if spot and self._own(spot.key) else ""
        return bool(self._pressed)

    def drag(self, x: float, y: float) -> None:
        self._chosen, self._moving, self._dragging = self._pressed, {self._pressed: (x, y)}, True
        self.context.stage.redraw()

    def drop(self, at: Point | None) -> None:
        spot = self.spot_at(*at) if at and self._dragging else None
        if not (spot and spot.key != self._chosen and self._move(spot.key)):
            self._moving, self._dragging = {}, False
        self.context.refresh()

    def key(self, name: str, shift: bool) -> bool:
        if name == "Escape":
            self.tap(None)
        return name == "Escape"

    def suggest(self, action: str) -> str:
        if action in Chess.any_time:
            return t(f"chess.{action}")
        self._hint = action
        return t("chess.hint", move=words.written(self.view, action))

    # Around the board.

    def controls(self) -> Child:
        seen, here = self.view.table, self.context.here
        if self.view.result or not here:
            return None
        if seen["offer"] is not None and (asked := 1 - seen["offer"]) in here:
            decline = partial(self.context.play, DECLINE, asked)
            return (
                self._draw_button(ACCEPT, asked),
                button(DECLINE, t("chess.decline_draw"), decline, "close")
                if self.context.knows(DECLINE)
                else None,
            )
        return self._draw_button(CLAIM, self.view.seat) if seen["claim"] else None

    def menu(self) -> Child:
        view, here = self.view, self.context.here
        if view.result or view.table["offer"] is not None or not self.context.knows(OFFER):
            return None
        free = [seat for seat in here if seat not in view.table.get("declined", ())]
        if len(here) == 1:
            return [self._draw_button(OFFER, seat) for seat in free]
        # On one device either player may be the one who opened the menu.
        return [
            button(
                OFFER if seat == view.turn else f"{OFFER}:waiting",
                t(f"chess.offer_draw.{seat}"),
                sheets.closing(partial(self.context.play, OFFER, seat)),
                "equal",
            )
            for seat in free
        ]

    def resign_question(self, seat: int) -> str | None:
        draws = seat in self.view.table.get("cannot_lose", ())
        return t("chess.resign_draws", name=self.context.name(seat)) if draws else None

    def _draw_button(self, action: str, seat: int | None) -> Child:
        play = sheets.closing(partial(self.context.play, action, seat))
        return button(action, t(f"chess.{action}"), play, "equal")

    def status(self) -> str | None:
        if self._promoting:
            return t("chess.promote")
        return words.status(self.view, self.context.name, self.yours)

    def score(self, seat: int) -> float | None:
        return self.view.scores[seat] if self.view.result else None

    def badge(self, seat: int) -> Child:
        return words.badge(self.view.table["board"], seat)

    def side_column(self, latest_moves: Callable[[], Child]) -> Child:
        return None  # the panel lists the moves

    def panel(self) -> Child:
        return words.move_list(self.view.table)

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(before, after, self.context.name)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self.view.table["board"])
