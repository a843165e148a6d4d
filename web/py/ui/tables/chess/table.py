"""Playing chess: tap a piece and then its square, or drag it there.

While the other side thinks, the same gestures set a premove.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from time import monotonic
from typing import ClassVar

from ....engines.chess import fen
from ....engines.chess.board import EMPTY, NAMES, SQUARES
from ....engines.chess.premoves import premoves
from ....engines.chess.rules import DECLINE, Chess
from ....engines.chess.state import Seen
from ....engines.core import Value, View
from ....locales import t
from ....render.canvas import Context, Point, between
from ....render.chess.board import PREMOVE, Board
from ....render.chess.looks import LOOKS
from ...platform import sound
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.markup import Child
from . import draws, words

DOUBLE_TAP = 0.45  # s
PROMOTIONS = "qnrb"
ROOK_IN_CASTLING = {"g": ("h", "f"), "c": ("a", "d")}


class ChessTable(Table[Seen]):
    flips = True
    preferences: ClassVar[Mapping[str, tuple[Value, ...]]] = {
        "board": tuple(LOOKS),
        "premoves": (True, False),
    }

    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self._arriving: View[Seen] | None = None  # the view that an animation leads to
        self._placed = ("", 0.0)  # the square on which a piece was last put, and when
        self._chosen = self._promoting = self._premove = ""
        self.show(view)

    def layout(self, width: float, height: float) -> None:
        look = str(self.context.preference("board"))
        self._board = Board(width, height, flipped=self.context.bottom == 1, look=look)
        if not self.context.preference("premoves"):
            self._premove = ""

    def show(self, view: View[Seen]) -> None:
        """What was begun while waiting outlasts the other side's step, but no undo or end."""
        goes_on = view is self._arriving and view.actor not in self.context.here and not view.result
        super().show(view)
        self._arriving, self._pressed, self._hint = None, "", ""
        self._moving: dict[str, Point] = {}  # pieces that are off their squares, by square
        self._dragging = False
        self._possible_premoves: list[str] | None = None
        if not (goes_on and self._chosen and self._own(self._chosen)):
            self._chosen = self._promoting = ""
        if self._promoting and f"{self._promoting}q" not in self._moves:
            self._chosen = self._promoting = ""
        if not goes_on:
            self._premove = ""
        elif self._premove and view.turn == view.seat:
            self._play_premove()

    def _play_premove(self) -> None:
        move, self._premove = self._premove, ""
        # A move would turn down an offer of a draw that the player has had no time to answer.
        offered = self.view.table["offer"] == self.view.actor
        if move in self.view.moves and self.context.live and not offered:
            self.context.play(move)

    @property
    def _waiting(self) -> bool:
        """Whether a move that is made now is a premove."""
        view, context = self.view, self.context
        theirs = list(context.here) == [view.seat] and view.turn not in (None, view.seat)
        return theirs and context.live and bool(context.preference("premoves"))

    @property
    def _moves(self) -> Sequence[str]:
        if not self._waiting:
            return self.view.moves
        if self._possible_premoves is None:
            self._possible_premoves = premoves(fen.read(self.view.table["fen"]))
        return self._possible_premoves

    def _piece(self, square: str) -> str:
        return self.view.table["board"][SQUARES[square]]

    def _targets(self, origin: str) -> list[str]:
        return [move[2:4] for move in self._moves if move[:2] == origin] if origin else []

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
        if premove := self._standing_premove:
            board.mark_premove(ctx, premove[:2])
            board.mark_premove(ctx, premove[2:4])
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
        elif premove:
            board.point(ctx, premove, PREMOVE)

    @property
    def _standing_premove(self) -> str:
        """An online table may close without another step."""
        return self._premove if self._premove and self.context.live else ""

    def _faces_away(self, piece: str) -> bool:
        return self.context.face_to_face and piece.islower() != self.context.bottom

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        self._arriving = after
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
        quick, self._dragging, self._hint = self._dragging or self._premove, False, ""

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
        if not (self.context.active or self._waiting) or self._repeats_tap(key):
            return
        if self._premove:
            self._premove = ""
        elif self._promoting:
            squares = {f"promote:{piece.lower()}": at for at, piece in self._picker().items()}
            move, self._promoting, self._chosen = self._promoting, "", ""
            if key in squares:
                self._play(move + key[-1], squares[key])
        elif key and self._own(key) and not self._lands_on_own(key):
            self._chosen = "" if key == self._chosen else key
        elif key and self._chosen:
            self._move(key)
        else:
            self._chosen = ""
        self.context.refresh()

    def _repeats_tap(self, key: str | None) -> bool:
        """The second half of a double tap must not cancel a premove, nor begin one."""
        square, at = self._placed
        return self._waiting and key == square and monotonic() - at < DOUBLE_TAP

    def _lands_on_own(self, square: str) -> bool:
        """In castling, or in a premove that takes back on a square where a capture may come."""
        return bool(self._castles_onto(square)) or square in self._targets(self._chosen)

    def _castles_onto(self, square: str) -> str:
        """Many players castle by putting the king on the rook. This gives the king's square."""
        target = {"h": "g", "a": "c"}.get(square[0], "") + square[1]
        king = self._chosen in ("e1", "e8") and self._piece(self._chosen) in "Kk"
        return target if king and target in self._targets(self._chosen) else ""

    def _move(self, target: str) -> bool:
        move = self._chosen + (self._castles_onto(target) or target)
        if move + "q" in self._moves:
            self._promoting = move
            return False
        self._chosen = ""
        return self._play(move, target)

    def _play(self, move: str, tapped: str) -> bool:
        """Whether it was played now."""
        self._placed = (tapped, monotonic())
        if not self._waiting:
            return self.context.play(move)
        self._premove = move if move in self._moves else ""
        return False

    def press(self, x: float, y: float) -> bool:
        free = not self._promoting and (self.context.active or self._waiting)
        spot = self.spot_at(x, y) if free else None
        self._pressed = spot.key if spot and self._own(spot.key) else ""
        return bool(self._pressed)

    def drag(self, x: float, y: float) -> None:
        self._chosen, self._moving, self._dragging = self._pressed, {self._pressed: (x, y)}, True
        self._premove = ""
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
        return draws.answers(self.context, self.view)

    def menu(self) -> Child:
        return draws.offers(self.context, self.view)

    def resign_question(self, seat: int) -> str | None:
        if seat not in self.view.table.get("cannot_lose", ()):
            return None
        return words.of_seat("resign_draws", self.context, seat)

    def status(self) -> str | None:
        if self._promoting:
            return t("chess.promote")
        if self._standing_premove:
            return words.premove(self._premove)
        return words.status(self.view, self.context)

    def score(self, seat: int) -> float | None:
        return self.view.scores[seat] if self.view.result else None

    def badge(self, seat: int) -> Child:
        return words.badge(self.view.table["board"], seat)

    def side_column(self, latest_moves: Callable[[], Child]) -> Child:
        return None  # the panel lists the moves

    def panel(self) -> Child:
        return words.move_list(self.view.table)

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(before, after, self.context)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self.view.table["board"])
