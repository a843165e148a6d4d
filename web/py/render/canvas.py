"""What all renderers draw with. Lengths are in CSS pixels.

A canvas call from Python costs about 10 µs, so whatever takes many calls is painted once into a
sprite, and a frame only places sprites.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, window

from .geometry import Box as Box
from .geometry import Point as Point
from .geometry import between as between
from .geometry import mix as mix

Context = Any  # CanvasRenderingContext2D
MAX_DENSITY = 3


def density() -> float:
    return float(min(window.devicePixelRatio, MAX_DENSITY))


def sharp_context(canvas: Any, width: float, height: float) -> Context:
    """Size a canvas to the screen's own pixels."""
    fine = density()
    canvas.width = max(1, round(width * fine))
    canvas.height = max(1, round(height * fine))
    ctx = canvas.getContext("2d")
    ctx.scale(fine, fine)
    ctx.direction = "ltr"
    return ctx


class Sprite:
    def __init__(self, width: float, height: float, paint: Callable[[Context], None]) -> None:
        self.canvas = document.createElement("canvas")
        paint(sharp_context(self.canvas, width, height))
        self.width, self.height = self.canvas.width / density(), self.canvas.height / density()

    def put(self, ctx: Context, x: float, y: float, scale: float = 1, angle: float = 0) -> None:
        """Draw it with its centre at x, y."""
        width, height = self.width * scale, self.height * scale
        if not angle:
            ctx.drawImage(self.canvas, x - width / 2, y - height / 2, width, height)
            return
        ctx.save()
        ctx.translate(x, y)
        ctx.rotate(angle)
        ctx.drawImage(self.canvas, -width / 2, -height / 2, width, height)
        ctx.restore()


class Sprites:
    """Sprites painted when first wanted. Make a new one when the sizes change."""

    def __init__(self) -> None:
        self._painted: dict[Hashable, Sprite] = {}

    def get(
        self, key: Hashable, width: float, height: float, paint: Callable[[Context], None]
    ) -> Sprite:
        if key not in self._painted:
            self._painted[key] = Sprite(width, height, paint)
        return self._painted[key]


@contextmanager
def dashed(ctx: Context, dash: float, gap: float) -> Iterator[None]:
    ctx.save()
    ctx.setLineDash(window.Array.of(dash, gap))
    yield
    ctx.restore()


def fill_box(ctx: Context, box: Box, radius: float, style: Any) -> None:
    ctx.beginPath()
    ctx.roundRect(*box, radius)
    ctx.fillStyle = style
    ctx.fill()


def stroke_box(ctx: Context, box: Box, radius: float, style: Any, width: float = 1) -> None:
    ctx.beginPath()
    ctx.roundRect(*box, radius)
    ctx.strokeStyle, ctx.lineWidth = style, width
    ctx.stroke()


def disc(ctx: Context, x: float, y: float, radius: float, style: Any) -> None:
    ctx.beginPath()
    ctx.arc(x, y, radius, 0, math.tau)
    ctx.fillStyle = style
    ctx.fill()


def ring(ctx: Context, x: float, y: float, radius: float, style: Any, width: float = 1) -> None:
    ctx.beginPath()
    ctx.arc(x, y, radius, 0, math.tau)
    ctx.strokeStyle, ctx.lineWidth = style, width
    ctx.stroke()


def line(ctx: Context, start: Point, end: Point, style: Any, width: float = 1) -> None:
    ctx.beginPath()
    ctx.moveTo(*start)
    ctx.lineTo(*end)
    ctx.strokeStyle, ctx.lineWidth = style, width
    ctx.stroke()


def arrow(ctx: Context, start: Point, end: Point, style: Any, width: float) -> None:
    length, half = math.dist(start, end), width / 2
    neck = max(0.0, length - 2.2 * width)
    ctx.save()
    ctx.translate(*start)
    ctx.rotate(math.atan2(end[1] - start[1], end[0] - start[0]))
    ctx.beginPath()
    side = [(0, half), (neck, half), (neck, 3 * half)]
    for x, y in [*side, (length, 0), *((x, -y) for x, y in reversed(side))]:
        ctx.lineTo(x, y)
    ctx.fillStyle = style
    ctx.fill()
    ctx.restore()


def font(size: float, weight: int = 700) -> str:
    return f"{weight} {size:.1f}px Baloo, system-ui, sans-serif"


def write(
    ctx: Context, text: str, x: float, y: float, size: float, style: Any, weight: int = 700
) -> None:
    """Text with its middle at x, y."""
    ctx.font = font(size, weight)
    ctx.textAlign, ctx.fillStyle = "center", style
    # Browsers disagree on where "middle" is, but not on the baseline.
    ctx.fillText(text, x, y + size * 0.31)


def gradient(ctx: Context, start: Point, end: Point, *colours: str) -> Any:
    return _with_stops(ctx.createLinearGradient(*start, *end), colours)


def glow(ctx: Context, x: float, y: float, radius: float, *colours: str) -> Any:
    """A gradient from a point outward."""
    return _with_stops(ctx.createRadialGradient(x, y, 0, x, y, radius), colours)


def _with_stops(blend: Any, colours: tuple[str, ...]) -> Any:
    for index, colour in enumerate(colours):
        blend.addColorStop(index / (len(colours) - 1), colour)
    return blend
