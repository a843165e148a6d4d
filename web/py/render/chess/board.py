"""A board in a frame that carries its coordinates, and the marks on it."""

from __future__ import annotations

import math
from functools import partial

from ...engines.chess.board import FILES, NAMES, SQUARES, shade
from .. import reading
from ..canvas import (
    Box,
    Context,
    Point,
    Sprites,
    arrow,
    disc,
    fill_box,
    glow,
    gradient,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, HINT, IVORY, inlay, path, star, wood
from .looks import CONTRAST, LOOKS, Shades
from .pieces import paint_piece

TARGET = "#0b2f2dcc"
PREMOVE = "#5b2bc4"
ROOMY = 480  # px; from here the frame is as wide on all four sides


class Board:
    """Fewer than eight `ranks` show White's side alone, for diagrams."""

    def __init__(
        self,
        width: float,
        height: float,
        flipped: bool = False,
        ranks: int = 8,
        look: str = "walnut",
    ) -> None:
        eyes, side = reading.current(), min(width, height)
        self._flipped, self._ranks = flipped, ranks
        self._look = CONTRAST if eyes.contrast else LOOKS[look]
        self._letter = eyes.text(max(14.0, side * 0.028))
        self._rim = side * 0.018 if side > ROOMY else 0
        # The coordinates lie beside the squares, on the left and below, where no piece hides them.
        self._band = self._letter * 1.2
        near = self._rim + self._band
        far = near if self._rim else 4
        self.cell = max(1, min((width - near - far) / 8, (height - near - far) / ranks))
        wide, high = 8 * self.cell, ranks * self.cell
        self._frame = Box.around(width / 2, height / 2, wide + near + far, high + near + far)
        self._field = Box(self._frame.x + near, self._frame.y + far, wide, high)
        if ranks < 8:  # a diagram fills its canvas
            self._frame = Box(0, 0, width, height)
        self._size = (width, height)
        self._sprites = Sprites()

    def box(self, square: str) -> Box:
        rank, file = divmod(SQUARES[square], 8)
        column, row = (7 - file, rank) if self._flipped else (file, self._ranks - 1 - rank)
        field, cell = self._field, self.cell
        return Box(field.x + column * cell, field.y + row * cell, cell, cell)

    def centre(self, square: str) -> Point:
        return self.box(square).centre

    def draw(self, ctx: Context) -> None:
        self._sprites.get("board", *self._size, self._paint).put(ctx, *self._frame.centre)

    def _paint(self, ctx: Context) -> None:
        look = self._look
        self._surface(ctx, self._frame, look.frame, 6)
        if self._rim and not look.plain:
            inlay(ctx, self._frame.inset(self._rim * 0.7), self._rim * 0.65)
        stroke_box(ctx, self._field, 0, look.lettering if look.plain else BRASS, 3)
        self._surface(ctx, self._field, look.light)
        dark = [self.box(NAMES[n]) for n in range(self._ranks * 8) if not shade(n)]
        ctx.save()
        ctx.clip(path("".join(f"M{x} {y}h{side}v{side}h{-side}z" for x, y, side, _ in dark)))
        self._surface(ctx, self._field, look.dark)
        ctx.restore()
        for box in dark if look.glazed else ():
            star(ctx, *box.centre, self.cell * 0.42, "#ffffff26", 1.5)
            stroke_box(ctx, box, 0, "#12405755")
        self._paint_coordinates(ctx)

    def _surface(self, ctx: Context, box: Box, shades: Shades, radius: float = 0) -> None:
        if self._look.grained:
            wood(ctx, box, shades, radius)
        else:
            corner = (box.x + box.width, box.y + box.height)
            fill_box(ctx, box, radius, gradient(ctx, (box.x, box.y), corner, *shades))

    def _paint_coordinates(self, ctx: Context) -> None:
        field, size, colour = self._field, self._letter, self._look.lettering
        left, below = field.x - self._band / 2 - 1, field.y + field.height + self._band / 2
        for file in FILES:
            write(ctx, file, self.centre(f"{file}1")[0], below, size, colour)
        for rank in range(1, self._ranks + 1):
            write(ctx, str(rank), left, self.centre(f"a{rank}")[1], size, colour)

    def piece(
        self, ctx: Context, piece: str, at: Point, scale: float = 1, inverted: bool = False
    ) -> None:
        paint = partial(paint_piece, piece=piece, size=self.cell, plain=self._look.plain)
        sprite = self._sprites.get(piece, self.cell, self.cell, paint)
        sprite.put(ctx, *at, scale, math.pi * inverted)

    def _mark(self, ctx: Context, square: str, fill: str, edge: str, width: float) -> None:
        box, plain = self.box(square), self._look.plain
        fill_box(ctx, box, 0, fill[:7] if plain else fill)  # the plain board has no tints
        stroke_box(ctx, box.inset(width / 2), 0, "#000" if plain else edge, width)

    def mark_last(self, ctx: Context, square: str) -> None:
        self._mark(ctx, square, "#ffd23f99", "#7a520e", 2)

    def mark_chosen(self, ctx: Context, square: str) -> None:
        self._mark(ctx, square, "#8ff5e4", "#0b2f2d", 3.5)

    def mark_premove(self, ctx: Context, square: str) -> None:
        self._mark(ctx, square, "#c9adffe6", PREMOVE, 3)

    def mark_check(self, ctx: Context, square: str) -> None:
        if self._look.plain:
            self._mark(ctx, square, "#ff3b2b", "#000", 3.5)
            return
        shine = glow(
            ctx, *self.centre(square), self.cell * 0.8, "#ff2a1a", "#e82015bb", "#e8201500"
        )
        fill_box(ctx, self.box(square), 0, shine)

    def mark_target(self, ctx: Context, square: str, captures: bool) -> None:
        colour = "#000" if self._look.plain else TARGET
        if captures:  # in the corners, which no piece covers
            (x, y, side, _), cut = self.box(square), self.cell * 0.3
            corners = (
                f"M{x + right * side} {y + low * side}h{-cut if right else cut}"
                f"l{cut if right else -cut} {-cut if low else cut}z"
                for right in (0, 1)
                for low in (0, 1)
            )
            ctx.fillStyle = colour
            ctx.fill(path("".join(corners)))
        else:
            disc(ctx, *self.centre(square), self.cell * 0.18, colour)

    def point(self, ctx: Context, move: str, colour: str = HINT) -> None:
        start, end = self.centre(move[:2]), self.centre(move[2:4])
        ctx.save()
        ctx.shadowColor, ctx.shadowBlur = "#000c", 4
        arrow(ctx, start, end, colour + "e6", self.cell * 0.17)
        ctx.restore()

    def offer_pieces(self, ctx: Context, pieces: dict[str, str], inverted: bool) -> None:
        """The promotion picker: a piece on each of these squares."""
        fill_box(ctx, self._field, 0, "#17120e99")
        for square, piece in pieces.items():
            at = self.centre(square)
            disc(ctx, *at, self.cell * 0.48, IVORY)
            ring(ctx, *at, self.cell * 0.47, BRASS, 2)
            self.piece(ctx, piece, at, 0.82, inverted)
