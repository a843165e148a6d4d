"""Checkers, dice, the cube and the marks on them, each painted around (0, 0)."""

from __future__ import annotations

from typing import NamedTuple

from ..canvas import Box, Context, dashed, disc, fill_box, glow, gradient, ring, stroke_box, write
from ..materials import BRASS, GOLD, INK, IVORY, RED, path, pips, star


class Stuff(NamedTuple):
    light: str
    dark: str
    edge: str
    carved: str
    ink: str


STUFFS = (
    Stuff("#fffdf4", "#e6d3a8", "#6b4f26", "#b3935a", INK),
    Stuff("#4b4340", "#151110", "#c9a862", "#a8843f", IVORY),
)
TEAL, AMBER = "#12837a", "#ffbe2e"
# On a grid of 24, around its middle.
SIGNS = {
    "hit": "M0-8 1.5-3.5 6-6 3.5-1.5 8 0 3.5 1.5 6 6 1.5 3.5"
    " 0 8-1.5 3.5-6 6-3.5 1.5-8 0-3.5-1.5-6-6-1.5-3.5z",
    "pin": "M-5 0h10v6h-10zM-3.5 0v-4a3.5 3.5 0 017 0v4",
    "done": "M-7 1l4.5 4.5L7-5",
}


def _shadow(ctx: Context, size: float) -> None:
    ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetY = "#000b", size * 0.16, size * 0.07


def checker(ctx: Context, size: float, seat: int) -> None:
    stuff, radius = STUFFS[seat], size * 0.485
    _shadow(ctx, size)
    disc(ctx, 0, 0, radius, stuff.dark)
    ctx.shadowColor = "transparent"
    disc(ctx, 0, 0, radius, glow(ctx, -size * 0.18, -size * 0.22, size * 0.8, *stuff[:2]))
    ring(ctx, 0, 0, radius - 0.4, stuff.edge, max(0.8, size * 0.025))
    dish = gradient(ctx, (0, -size * 0.34), (0, size * 0.34), stuff.dark, stuff.light)
    disc(ctx, 0, 0, size * 0.33, dish)
    ring(ctx, 0, 0, size * 0.33, stuff.carved + "aa", max(0.7, size * 0.02))
    star(ctx, 0, 0, size * 0.15, stuff.carved + "aa", 0 if seat else max(0.8, size * 0.025))


def slab(ctx: Context, width: float, height: float, seat: int) -> None:
    """A checker on its edge."""
    stuff, box = STUFFS[seat], Box.around(0, 0, width, height).inset(0.4)
    fill_box(ctx, box, 2, gradient(ctx, box[:2], (width / 2, height / 2), *stuff[:2]))
    stroke_box(ctx, box, 2, stuff.edge, 0.8)


def tally(ctx: Context, size: float, seat: int, text: str) -> None:
    """How many checkers lie in a pile."""
    disc(ctx, 0, 0, size * 0.32, STUFFS[seat][seat])
    write(ctx, text, 0, 0, size * 0.52, STUFFS[seat].ink, 800)


def _block(ctx: Context, size: float, light: str, dark: str, edge: str) -> None:
    box = Box.around(0, 0, size, size)
    _shadow(ctx, size)
    fill_box(ctx, box, size * 0.2, dark)
    ctx.shadowColor = "transparent"
    face = gradient(ctx, box[:2], (size * 0.7, size * 0.7), light, dark)
    fill_box(ctx, box.inset(size * 0.04), size * 0.24, face)
    stroke_box(ctx, box, size * 0.2, edge)


def die(ctx: Context, size: float, seat: int, face: int) -> None:
    stuff = STUFFS[seat]
    _block(ctx, size, *stuff[:3])
    pips(ctx, face, 0, 0, size * 0.94, stuff.ink)
    if not face:
        write(ctx, "?", 0, 0, size * 0.7, stuff.carved)


def cube(ctx: Context, size: float, text: str) -> None:
    _block(ctx, size, "#1f8d84", "#0b4744", BRASS)
    write(ctx, text, 0, 0, size * 0.64, IVORY, 800)


def plaque(ctx: Context, width: float, size: float, lines: tuple[str, ...]) -> None:
    box = Box.around(0, 0, width, size * (1.15 * len(lines) + 0.45))
    fill_box(ctx, box, size * 0.45, "#24140bea")
    stroke_box(ctx, box, size * 0.45, BRASS + "aa")
    ctx.font = f"700 {size:.1f}px Baloo, system-ui, sans-serif"
    fitted = size * min(1, (width - 6) / max(ctx.measureText(text).width for text in lines))
    for row, text in enumerate(lines):
        write(ctx, text, 0, (row - (len(lines) - 1) / 2) * size * 1.15, fitted, GOLD)


def sign(ctx: Context, size: float, name: str, fill: str) -> None:
    disc(ctx, 0, 0, size / 2, fill)
    ring(ctx, 0, 0, size / 2, IVORY, size * 0.06)
    ctx.scale(size / 27, size / 27)
    ctx.strokeStyle, ctx.lineWidth, ctx.lineCap, ctx.lineJoin = "#fff", 3, "round", "round"
    outline = path(SIGNS[name])
    if name == "hit":
        ctx.fillStyle, ctx.lineWidth = "#fff", 1
        ctx.fill(outline)
    elif name == "pin":
        fill_box(ctx, Box(-5, 0, 10, 6), 0, "#fff")
    ctx.stroke(outline)


def halo(ctx: Context, size: float, width: float) -> None:
    """A ring around a checker, darker than GOLD so that it shows on ivory."""
    ring(ctx, 0, 0, size * 0.5, "#1d110ad0", size * width + 2.5)
    ring(ctx, 0, 0, size * 0.5, AMBER, size * width)


def ghost(ctx: Context, size: float) -> None:
    """Where a checker stood."""
    disc(ctx, 0, 0, size * 0.42, "#1d110a55")
    with dashed(ctx, size * 0.13, size * 0.09):
        ring(ctx, 0, 0, size * 0.42, "#ffffffd0", max(1.2, size * 0.04))


def target(ctx: Context, size: float, text: str, effect: str) -> None:
    """Where a checker may land: how far that is, or what it does there."""
    if effect:
        with dashed(ctx, size * 0.16, size * 0.1):
            halo(ctx, size * 1.04, 0.08)
        sign(ctx, size * 0.62, effect, RED if effect == "hit" else TEAL)
        return
    disc(ctx, 0, 0, size * 0.47, "#1d110a88")
    disc(ctx, 0, 0, size * 0.4, TEAL)
    ring(ctx, 0, 0, size * 0.4, GOLD, size * 0.07)
    write(ctx, text, 0, 0, size * 0.5, "#fff", 800)
