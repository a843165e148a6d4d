"""The pieces, drawn on a grid of 100: an outline, and the lines turned or carved into it."""

from __future__ import annotations

from ..canvas import Context, gradient
from ..materials import path

_PEARLS = "".join(
    f"M{x - 4.5} {y}a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0"
    for x, y in ((14, 29), (32, 19), (50, 14), (68, 19), (86, 29))
)
_BANDS = "M29 69c14-4 28-4 42 0M29 77c14-3 28-3 42 0"
SHAPES = {
    "p": (
        "M28 88h44c1-9-4-14-10-18-4-5-6-11-6-18h7c0-5-3-8-7-9a12.5 12.5 0 1 0-12 0c-4 1-7 4-7 9h7"
        "c0 7-2 13-6 18-6 4-11 9-10 18z",
        "M45 52h10M33 80h34",
    ),
    "r": (
        "M23 88h54v-8l-7-4-4-7-2-28 7-6V16H61v7h-6v-7H45v7h-6v-7H29v19l7 6-2 28-4 7-7 4z",
        "M32 34h36M38 41h24M36 69h28M27 80h46",
    ),
    "n": (
        "M25 88h53v-8h-3c3-30-2-55-26-60l-4-9-5 10c-4 2-8 6-10 12L17 54c-1 5 3 9 8 10 3 0 5-3 8-5"
        " 5-1 11-2 15-8 0 12-16 15-18 29h-5z",
        "M54 28c12 7 15 25 14 45M32 80h41M36 36l3-3M23 55v1M48 51c1-2 2-4 2-7",
    ),
    "b": (
        "M24 88h52v-4c0-7-12-6-16-12v-3h4v-6h-4c14-10 7-28-6-40a6 6 0 1 0-8 0c-13 12-20 30-6 40h-4"
        "v6h4v3c-4 6-16 5-16 12z",
        "M58 32L49 47M41 63h18M41 69h18M30 81h40",
    ),
    "q": (
        "M24 88h52v-5l-5-6 1-9 13-35-19 20 1-30-12 27-5-32-5 32-12-27 1 30-19-20 13 35 1 9-5 6z"
        + _PEARLS,
        _BANDS,
    ),
    "k": (
        "M24 88h52v-5l-5-6v-8c10-9 17-17 13-27-4-9-17-10-26-2 0-6-2-10-5-12v-6h6v-6h-6v-7h-6v7h-6v6"
        "h6v6c-3 2-5 6-5 12-9-8-22-7-26 2-4 10 3 18 13 27v8l-5 6z",
        _BANDS + "M42 41c4 6 8 13 8 24M58 41c-4 6-8 13-8 24",
    ),
}
# Lit side, shaded side, edge, carving.
IVORY = ("#fffef8", "#e6d3a8", "#2b1a0e", "#6b4a2b")
EBONY = ("#4d4038", "#14100d", "#080504", "#d2ad66")
WHITE, BLACK = ("#fff", "#fff", "#000", "#000"), ("#000", "#000", "#000", "#fff")


def paint_piece(ctx: Context, piece: str, size: float, plain: bool = False) -> None:
    outline, carving = SHAPES[piece.lower()]
    lit, shaded, edge, carved = ((WHITE, BLACK) if plain else (IVORY, EBONY))[piece.islower()]
    body = path(outline)
    ctx.scale(size / 100, size / 100)
    ctx.lineJoin = ctx.lineCap = "round"
    if plain:  # a white rim sets either side off from a dark square
        ctx.strokeStyle, ctx.lineWidth = "#fff", 12
        ctx.stroke(body)
    else:
        ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetY = "#0007", size * 0.06, size * 0.04
    ctx.strokeStyle, ctx.lineWidth = edge, 7.5 if plain else 5.5
    ctx.stroke(body)
    ctx.shadowColor = "transparent"
    ctx.fillStyle = gradient(ctx, (30, 30), (80, 75), lit, shaded)
    ctx.fill(body)
    ctx.strokeStyle, ctx.lineWidth = carved, 2.4
    ctx.stroke(path(carving))
