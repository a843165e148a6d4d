"""One card, painted 100 wide and 140 high. Only its left strip shows in a fan."""

from __future__ import annotations

from ...engines.fifty_one.cards import JOKER
from ..canvas import Box, Context, disc, fill_box, gradient, stroke_box
from ..materials import BRASS, path, star
from .artwork import ARCH, CLOTH, INKS, PORTRAITS, SUITS

CARD = Box(0, 0, 100, 140)
CORNER = 9


def paint_card(ctx: Context, card: str | None, plain: bool) -> None:
    """A `plain` card is too small for a picture, and gives the room to its corner."""
    ctx.shadowColor, ctx.shadowBlur = "#0008", 4
    fill_box(ctx, CARD, CORNER, gradient(ctx, (0, 0), (100, 140), "#fffefa", "#f7efdc"))
    ctx.shadowColor = "transparent"
    stroke_box(ctx, CARD, CORNER, "#8d7c5e", 1.2)
    if card is None:
        _back(ctx)
    elif plain:
        _corner(ctx, card, 33, 1.62)
    else:
        _corner(ctx, card, 19.5, 1)
        _picture(ctx, card)


def paint_tint(ctx: Context, colour: str) -> None:
    # Faintest at the top, so that the corner's rank still reads as black or red.
    wash = gradient(ctx, (0, 0), (0, 140), colour + "14", colour + "22", colour + "70")
    fill_box(ctx, CARD, CORNER, wash)
    stroke_box(ctx, CARD.inset(1), CORNER, colour, 3)


def _suit(ctx: Context, suit: str, x: float, y: float, size: float, colour: str = "") -> None:
    ctx.save()
    ctx.translate(x - size / 2, y - size / 2)
    ctx.scale(size / 100, size / 100)
    ctx.fillStyle = colour or INKS[suit]
    ctx.fill(path(SUITS[suit]))
    ctx.restore()


def _corner(ctx: Context, card: str, x: float, scale: float) -> None:
    rank, suit = card[0], card[1]
    if card == JOKER:
        star(ctx, x, 22 * scale, 15 * scale, INKS[suit])
        star(ctx, x, 22 * scale, 7 * scale, "#f3c650")
    else:
        ctx.font = f"700 {45 * scale:.0f}px Baloo, system-ui, sans-serif"
        ctx.textAlign, ctx.fillStyle = "center", INKS[suit]
        ctx.fillText("10" if rank == "T" else rank, x, 36 * scale, 33 * scale)
    _suit(ctx, suit, x, 57 * scale, 28 * scale)


def _picture(ctx: Context, card: str) -> None:
    rank, suit = card[0], card[1]
    layers = PORTRAITS.get(card) or PORTRAITS.get(rank)
    if layers is None:
        if rank == "A":
            star(ctx, 65, 102, 30, BRASS, 2)
        _suit(ctx, suit, 65, 102, 32 if rank == "A" else 50)
        return
    ctx.save()
    ctx.translate(38, 42)
    ctx.scale(0.95, 0.96)
    for colour, outline in (("#f6e4b4", ARCH), *layers):
        ctx.fillStyle = colour or CLOTH[suit]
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
