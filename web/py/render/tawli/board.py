"""The empty board: a walnut case, inlaid points, brass hinges and two trays."""

from __future__ import annotations

from collections.abc import Iterable

from ...engines.tawli.board import BAR
from ..canvas import Box, Context, Point, disc, fill_box, gradient, line, ring, stroke_box
from ..materials import BRASS, inlay, path, star, wood
from .colours import Colours
from .scene import Scene

SET_IN = "#f3dfb2"  # the inlay of a point


def paint_board(ctx: Context, scene: Scene, colours: Colours) -> None:
    if colours.plain:
        fill_box(ctx, scene.box, 0, colours.case[0])
    else:
        wood(ctx, scene.box, colours.case)
        inlay(ctx, scene.box.inset(scene.band), scene.band)
    for seat in (0, 1):
        _home(ctx, scene, seat, colours)
        half = scene.half(seat)
        if colours.plain:
            fill_box(ctx, half, 2, colours.field[0])
        else:
            wood(ctx, half, colours.field, 2)
            _medallion(ctx, half.centre, scene.size)
    for parity in (0, 1):
        _points(ctx, scene, parity, colours)
    for seat in (0, 1):
        fill_box(ctx, scene.tray(seat), 3, colours.field[0] if colours.plain else "#1f1108")
        for hollow, depth in ((scene.half(seat), 0.6), (scene.tray(seat), 0.5)):
            if colours.plain:
                stroke_box(ctx, hollow, 2, colours.outline, 1.5)
            else:
                _sink(ctx, hollow, scene.size * depth)
    if not colours.plain:
        ends = [scene.on(seat, BAR, scene.band * 2 - scene.rim) for seat in (0, 1)]
        line(ctx, ends[0], ends[1], "#140a04", 1.5)
        for seat in (0, 1):
            _hinge(ctx, scene, seat)


def paint_way(ctx: Context, scene: Scene, seat: int, colours: Colours) -> None:
    """Arrowheads in a seat's colour, which point the way that its checkers go."""
    heads = ""
    for (x, y), (to_x, to_y) in scene.way(seat):
        across, down = (to_x - x) * 0.36, (to_y - y) * 0.36
        tail, notch = (x + across / 2, y + down / 2), (x + across * 1.1, y + down * 1.1)
        barbs = [(tail[0] + side * down, tail[1] - side * across) for side in (-1, 1)]
        heads += _outline([barbs[0], (to_x - across / 3, to_y - down / 3), barbs[1], notch])
    stuff, shape = colours.stuffs[seat], path(heads)
    ctx.fillStyle, ctx.strokeStyle = stuff.dark, stuff.edge
    ctx.lineWidth, ctx.lineJoin = 2.2, "round"
    ctx.stroke(shape)
    ctx.fill(shape)


def _home(ctx: Context, scene: Scene, seat: int, colours: Colours) -> None:
    stuff, strip = colours.stuffs[seat], scene.home(seat).inset(0.5)
    fill_box(ctx, strip, 3, stuff.dark)
    stroke_box(ctx, strip, 3, stuff.edge)


def _outline(corners: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "z"


def _points(ctx: Context, scene: Scene, parity: int, colours: Colours) -> None:
    def shapes(corners: Iterable[Point]) -> str:
        """The same shape on each point, from shares of its length and its width."""
        spread = [(depth * scene.reach, aside * scene.pitch) for depth, aside in corners]
        return "".join(
            _outline(scene.on(scene.bottom, place, *corner) for corner in spread)
            for place in range(1 + parity, BAR, 2)
        )

    points = path(shapes([(0, -0.46), (0.1, -0.46), (1, 0), (0.1, 0.46), (0, 0.46)]))
    ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = colours.points[parity], colours.outline, 1.2
    ctx.fill(points)
    ctx.stroke(points)
    if colours.plain:
        return
    ctx.lineWidth = 1
    ctx.strokeStyle = SET_IN + "55"
    ctx.stroke(path(shapes([(0, -0.33), (0.1, -0.33), (0.78, 0), (0.1, 0.33), (0, 0.33)])))
    lozenges = (
        shapes([(at - half * 0.36, 0), (at, half), (at + half * 0.36, 0), (at, -half)])
        for at, half in ((0.11, 0.16), (0.23, 0.11), (0.32, 0.07))
    )
    ctx.fillStyle = SET_IN + "99"
    ctx.fill(path("".join(lozenges)))


def _medallion(ctx: Context, at: Point, size: float) -> None:
    """An ornament in the wood's own tones, so that dice on it stay easy to read."""
    ring(ctx, *at, size * 0.72, "#3a1d0b55")
    for share, colour in ((0.66, "#3a1d0b55"), (0.5, "#e3c48c66"), (0.26, "#3a1d0b77")):
        star(ctx, *at, size * share, colour)


def _sink(ctx: Context, box: Box, size: float) -> None:
    """The shadow that the case casts into a hollow."""
    ctx.save()
    ctx.beginPath()
    ctx.rect(*box)
    ctx.clip()
    for share in (0.36, 0.24, 0.12):
        stroke_box(ctx, box, 2, "#1a0c041f", size * share)
    ctx.restore()
    stroke_box(ctx, box.inset(-0.5), 2, BRASS + "88")


def _hinge(ctx: Context, scene: Scene, seat: int) -> None:
    size, depth = scene.size, scene.reach * 0.36
    (x, y), (to_x, to_y) = (
        scene.on(seat, BAR, depth + side * size * 0.42, side * size * 0.22) for side in (-1, 1)
    )
    plate = Box(min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y))
    fill_box(ctx, plate, 2, gradient(ctx, (x, y), (to_x, to_y), "#c79a45", "#7d5a1e"))
    pin = [scene.on(seat, BAR, depth + side * size * 0.42) for side in (-1, 1)]
    line(ctx, pin[0], pin[1], "#4d3510", size * 0.05)
    for along in (-0.27, 0.27):
        for aside in (-0.13, 0.13):
            screw = scene.on(seat, BAR, depth + along * size, aside * size)
            disc(ctx, *screw, size * 0.03, "#4d3510")
