"""Checkers, dice, the cube and the marks on them, each painted around (0, 0)."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..canvas import (
    Box,
    Context,
    Point,
    dashed,
    disc,
    fill_box,
    glow,
    gradient,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, IVORY, RED, path, pips, star
from .colours import Stuff

TEAL, AMBER = "#0b5f59", "#ffbe2e"
HOUSE = "M0-10 11 0H8v9H2.5V2h-5v7H-8V0h-3z"
TALLY, CUBE_TEXT = 1.22, 0.7  # a tally's disc over its text; a cube's text over its side
# On a grid of 24, around its middle.
SIGNS = {
    "hit": "M0-8 1.5-3.5 6-6 3.5-1.5 8 0 3.5 1.5 6 6 1.5 3.5"
    " 0 8-1.5 3.5-6 6-3.5 1.5-8 0-3.5-1.5-6-6-1.5-3.5z",
    "pin": "M-5 0h10v6h-10zM-3.5 0v-4a3.5 3.5 0 017 0v4",
    "done": "M-7 1l4.5 4.5L7-5",
}


def _shadow(ctx: Context, size: float) -> None:
    ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetY = "#000b", size * 0.16, size * 0.07


def checker(ctx: Context, size: float, stuff: Stuff, plain: bool) -> None:
    radius, edge = size * 0.485, max(2, size * 0.09) if plain else max(1.2, size * 0.035)
    _shadow(ctx, size)
    disc(ctx, 0, 0, radius, stuff.dark)
    ctx.shadowColor = "transparent"
    disc(ctx, 0, 0, radius, glow(ctx, -size * 0.18, -size * 0.22, size * 0.8, *stuff[:2]))
    ring(ctx, 0, 0, radius - edge / 2, stuff.edge, edge)
    if plain:
        return
    dish = gradient(ctx, (0, -size * 0.34), (0, size * 0.34), stuff.dark, stuff.light)
    disc(ctx, 0, 0, size * 0.32, dish)
    ring(ctx, 0, 0, size * 0.32, stuff.carved + "88", max(0.7, size * 0.02))
    star(ctx, 0, 0, size * 0.14, stuff.carved + "88")


def slab(ctx: Context, width: float, height: float, stuff: Stuff) -> None:
    """A checker on its edge."""
    box = Box.around(0, 0, width, height).inset(0.4)
    fill_box(ctx, box, 2, gradient(ctx, box[:2], (width / 2, height / 2), *stuff[:2]))
    stroke_box(ctx, box, 2, stuff.edge, 0.8)


def tally(ctx: Context, size: float, stuff: Stuff, text: str) -> None:
    """How many checkers lie in a pile. `size` is that of the disc under the number."""
    disc(ctx, 0, 0, size / 2, stuff.dark)
    write(ctx, text, 0, 0, size / TALLY, stuff.ink, 800)


def lid(ctx: Context, box: Box, stuff: Stuff, text: str, size: float) -> None:
    """On a tray that is not in use yet: whose home this is, and a house, as far as they fit."""
    fill_box(ctx, box.inset(0.5), 3, stuff.dark)
    stroke_box(ctx, box.inset(0.5), 3, stuff.edge)
    short, long = sorted(box[2:])
    house, width = min(short, size * 1.8) * 0.72, _widest(ctx, [text], size)
    if width + 6 > long or size > short:
        _house(ctx, box.centre, house, stuff.ink)
        return
    beside = house + 4 if width + house + 10 <= long else 0
    (x, y), standing, back = box.centre, box.height > box.width, (width + 4) / 2
    if beside:
        _house(ctx, (x, y - back) if standing else (x - back, y), house, stuff.ink)
    ctx.translate(x, y)
    ctx.rotate(math.pi / 2 * standing)
    write(ctx, text, beside / 2, 0, size, stuff.ink)


def _house(ctx: Context, at: Point, size: float, ink: str) -> None:
    ctx.save()
    ctx.translate(*at)
    ctx.scale(size / 22, size / 22)
    ctx.fillStyle = ink
    ctx.fill(path(HOUSE))
    ctx.restore()


def _widest(ctx: Context, lines: Iterable[str], size: float) -> float:
    ctx.font = f"700 {size:.1f}px Baloo, system-ui, sans-serif"
    return float(max(ctx.measureText(text).width for text in lines))


def _block(ctx: Context, size: float, light: str, dark: str, edge: str) -> None:
    box = Box.around(0, 0, size, size)
    _shadow(ctx, size)
    fill_box(ctx, box, size * 0.2, dark)
    ctx.shadowColor = "transparent"
    face = gradient(ctx, box[:2], (size * 0.7, size * 0.7), light, dark)
    fill_box(ctx, box.inset(size * 0.04), size * 0.24, face)
    stroke_box(ctx, box, size * 0.2, edge, max(1.2, size * 0.04))


def die(ctx: Context, size: float, stuff: Stuff, face: int) -> None:
    _block(ctx, size, *stuff[:3])
    pips(ctx, face, 0, 0, size * 0.96, stuff.ink)
    if not face:
        star(ctx, 0, 0, size * 0.27, stuff.carved, size * 0.06)


def cube(ctx: Context, size: float, text: str) -> None:
    _block(ctx, size, "#126c65", "#0b4744", BRASS)
    write(ctx, text, 0, 0, size * CUBE_TEXT, IVORY, 800)


def plaque(ctx: Context, _: float, size: float, lines: tuple[str, ...]) -> None:
    box = Box.around(0, 0, _widest(ctx, lines, size) + size * 0.5, size * (1.15 * len(lines) + 0.4))
    fill_box(ctx, box, size * 0.45, "#1d110a")
    stroke_box(ctx, box, size * 0.45, BRASS)
    for row, text in enumerate(lines):
        write(ctx, text, 0, (row - (len(lines) - 1) / 2) * size * 1.15, size, GOLD)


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


def target(ctx: Context, size: float, text: str, text_size: float, effect: str) -> None:
    """Where a checker may land: how far that is, or what it does there."""
    if effect:
        with dashed(ctx, size * 0.16, size * 0.1):
            halo(ctx, size * 1.04, 0.08)
        sign(ctx, size * 0.62, effect, RED if effect == "hit" else TEAL)
        return
    disc(ctx, 0, 0, size * 0.49, "#1d110a")
    disc(ctx, 0, 0, size * 0.44, AMBER)
    write(ctx, text, 0, 0, text_size, "#1d110a", 800)
