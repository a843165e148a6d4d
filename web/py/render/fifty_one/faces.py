"""One card, painted 100 wide and 140 high. Only its left strip shows in a fan."""

from __future__ import annotations

from ...engines.fifty_one.cards import JOKER
from ..canvas import Box, Context, disc, fill_box, gradient, stroke_box
from ..materials import BRASS, path, star
from ..reading import Reading
from .artwork import ARCH, CLOTH, PORTRAITS, SUITS, ink
from .scene import RANK, STRIP

CARD = Box(0, 0, 100, 140)
CORNER = 9


def paint_card(ctx: Context, card: str | None, plain: bool, reading: Reading) -> None:
    """A `plain` card has no picture, and gives the room to its corner."""
    if reading.contrast:
        fill_box(ctx, CARD, CORNER, "#fff")
        stroke_box(ctx, CARD, CORNER, "#000", 4)
    else:
        ctx.shadowColor, ctx.shadowBlur = "#0008", 4
        fill_box(ctx, CARD, CORNER, gradient(ctx, (0, 0), (100, 140), "#fffefa", "#f7efdc"))
        ctx.shadowColor = "transparent"
        stroke_box(ctx, CARD, CORNER, "#8d7c5e", 1.2)
    if card is None and reading.contrast:
        fill_box(ctx, CARD.inset(9), 4, "#0a4a52")
    elif card is None:
        _back(ctx)
    else:
        colour, kind = ink(card[1], reading.four_colours), "plain" if plain else "pictured"
        _corner(ctx, card, STRIP[kind] * 52, RANK[kind] * 100, colour)
        if not plain:
            _picture(ctx, card, colour, colour if reading.four_colours else CLOTH[card[1]])


def paint_tint(ctx: Context, colour: str, washed: bool) -> None:
    if washed:
        # Faint down to the corner's suit, so that rank and suit keep their colour.
        shades = (colour + alpha for alpha in ("10", "14", "24", "70"))
        fill_box(ctx, CARD, CORNER, gradient(ctx, (0, 0), (0, 140), *shades))
    else:
        fill_box(ctx, Box(2, 124, 96, 14), CORNER / 2, colour)
    stroke_box(ctx, CARD.inset(1), CORNER, colour, 3)


def _suit(ctx: Context, suit: str, x: float, y: float, size: float, colour: str) -> None:
    ctx.save()
    ctx.translate(x - size / 2, y - size / 2)
    ctx.scale(size / 100, size / 100)
    ctx.fillStyle = colour
    ctx.fill(path(SUITS[suit]))
    ctx.restore()


def _corner(ctx: Context, card: str, x: float, size: float, colour: str) -> None:
    rank, suit = card[0], card[1]
    if card == JOKER:
        star(ctx, x, size * 0.49, size * 0.33, colour)
        star(ctx, x, size * 0.49, size * 0.16, "#f3c650")
    else:
        ctx.font = f"700 {size:.0f}px Baloo, system-ui, sans-serif"
        ctx.textAlign, ctx.fillStyle = "center", colour
        ctx.fillText("10" if rank == "T" else rank, x, size * 0.8, size * 0.73)
    _suit(ctx, suit, x, size * 1.29, size * 0.66, colour)


def _picture(ctx: Context, card: str, colour: str, cloth: str) -> None:
    rank, suit = card[0], card[1]
    layers = PORTRAITS.get(card) or PORTRAITS.get(rank)
    if layers is None:
        if rank == "A":
            star(ctx, 71, 108, 23, BRASS, 2)
        _suit(ctx, suit, 71, 108, 25 if rank == "A" else 42, colour)
        return
    ctx.save()
    ctx.translate(48, 56)
    ctx.scale(0.8, 0.82)
    for layer, outline in (("#f6e4b4", ARCH), *layers):
        ctx.fillStyle = layer or cloth
        ctx.fill(path(outline))
    ctx.strokeStyle, ctx.lineWidth = "#b98a35", 1.5
    ctx.stroke(path(ARCH))
    ctx.restore()


def _back(ctx: Context) -> None:
    field = CARD.inset(6)
    ctx.save()
    fill_box(ctx, field, 5, gradient(ctx, (0, 0), (100, 140), "#15807a", "#0a4a52"))
    ctx.clip()
    for x in range(6, 95, 22):
        for y in range(4, 137, 22):
            star(ctx, x, y, 11, "#e9bf6866", 1)
    ctx.restore()
    stroke_box(ctx, field.inset(3), 3, BRASS, 1.6)
    star(ctx, 50, 70, 30, BRASS)
    star(ctx, 50, 70, 26, "#0a4048")
    star(ctx, 50, 70, 15, "#f6ecd6")
    disc(ctx, 50, 70, 6, "#b5242a")
