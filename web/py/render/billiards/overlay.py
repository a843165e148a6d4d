"""Small pictures that lie over the table, and that the browser's compositor moves.

With no GPU, a frame that changes one pixel of a canvas paints and copies them all. Changing an
element's transform paints nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, window

from ..canvas import Box, Context, Sprite, density, sharp_context

Paint = Callable[[Context], None]
ASIDE = "translate(-9999px)"  # out of sight. Hiding a piece and showing it again both cost a layout


def freeze(canvas: Any, width: float, height: float, paint: Paint) -> None:
    """Have a canvas show a picture as a bitmap.

    With no GPU, Chromium copies every 2D canvas in sight in every frame, changed or not.
    """
    draft = window.OffscreenCanvas.new(1, 1)
    paint(sharp_context(draft, width, height))
    canvas.width, canvas.height = draft.width, draft.height
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(draft.transferToImageBitmap())


def add(parent: Any, look: str, box: Box | None = None, tag: str = "div") -> Any:
    """A new element with this class, over the parent's others."""
    made = parent.appendChild(document.createElement(tag))
    made.className = look
    if box:
        _place(made, box)
    return made


def add_sprite(parent: Any, sprite: Sprite) -> Any:
    """A sprite's own canvas, with its middle at the origin."""
    sprite.canvas.className = "piece"
    _place(sprite.canvas, Box.around(0, 0, sprite.width, sprite.height))
    # The browser puts painting off until a picture is used, which would be in a busy frame.
    window.OffscreenCanvas.new(1, 1).getContext("2d").drawImage(sprite.canvas, 0, 0)
    return parent.appendChild(sprite.canvas)


def add_frozen(parent: Any, look: str, box: Box, paint: Paint) -> Any:
    """For a large picture. `paint` draws from the box's corner."""
    canvas, fine = add(parent, look, tag="canvas"), density()
    freeze(canvas, box.width, box.height, paint)
    _place(canvas, Box(box.x, box.y, canvas.width / fine, canvas.height / fine))
    return canvas


def shift(x: float, y: float) -> str:
    return f"translate({x:.2f}px,{y:.2f}px)"


def _place(element: Any, box: Box) -> None:
    element.style.cssText = "left:{}px;top:{}px;width:{}px;height:{}px".format(*box)


class Piece:
    def __init__(self, element: Any) -> None:
        self.element, self._style = element, element.style
        self._transform, self._opacity = "", 1.0
        element.hidden = True

    def move(self, transform: str, opacity: float) -> None:
        if transform != self._transform:
            self._style.transform = self._transform = transform
        if opacity != self._opacity:
            self._style.opacity = self._opacity = opacity


class Overlay:
    """Pieces, the first made lowest. A frame shows those that were put in it, and no others."""

    def __init__(self, element: Any) -> None:
        self.element = element
        self._shown: set[Piece] = set()
        self._put: set[Piece] = set()
        element.replaceChildren()

    def put(self, piece: Piece, transform: str = "", opacity: float = 1) -> None:
        self._put.add(piece)
        piece.move(transform, opacity)

    def keep(self, pieces: set[Piece]) -> None:
        """Show these where they were."""
        self._put |= pieces

    @contextmanager
    def noting(self, pieces: set[Piece]) -> Iterator[None]:
        """Make `pieces` the ones that are put meanwhile."""
        others, self._put = self._put, pieces
        pieces.clear()
        yield
        self._put = others | pieces

    def end_frame(self) -> None:
        for piece in self._shown ^ self._put:
            piece.element.hidden = piece not in self._put
        self._shown, self._put = self._put, set()


class Film:
    """A few pictures, side by side behind a window that shows one."""

    def __init__(
        self, overlay: Overlay, box: Box, count: int, paint: Callable[[Context, int], None]
    ) -> None:
        """`paint` draws one of them within `box`."""
        fine = density()
        pitch = math.ceil(min(box.width, box.height) * fine) / fine
        across, down = (pitch, 0.0) if box.height > box.width else (0.0, pitch)

        def paint_all(ctx: Context) -> None:
            ctx.translate(-box.x, -box.y)
            for picture in range(count):
                paint(ctx, picture)
                ctx.translate(across, down)

        strip = Box(0, 0, count * across or box.width, count * down or box.height)
        canvas = add_frozen(add(overlay.element, "window", box), "piece", strip, paint_all)
        self._overlay, self._piece = overlay, Piece(canvas)
        self._shifts = [shift(-n * across, -n * down) for n in range(count)]

    def show(self, picture: int) -> None:
        self._overlay.put(self._piece, self._shifts[picture % len(self._shifts)])


class Pane:
    """A small picture in an overlay, painted again only when what it shows has changed."""

    def __init__(self, overlay: Overlay) -> None:
        self._overlay, self._fine = overlay, density()
        self._piece = Piece(add(overlay.element, "piece", tag="canvas"))
        self._screen = self._piece.element.getContext("bitmaprenderer")
        self._draft = window.OffscreenCanvas.new(1, 1)
        self._ctx: Context = None
        self._box: Box | None = None
        self._corner = (0.0, 0.0)
        self._transform = ""
        self._shows: object = self

    def show(self, box: Box, what: object, paint: Paint) -> None:
        """`paint` draws within `box`, whose size is fixed. Elsewhere, its picture is only moved."""
        fine = self._fine
        if self._ctx is None:
            canvas, self._ctx = self._piece.element, sharp_context(self._draft, *box[2:])
            canvas.width, canvas.height = self._draft.width, self._draft.height
            _place(canvas, Box(0, 0, canvas.width / fine, canvas.height / fine))
        if box != self._box:
            # On whole pixels of the screen, where it is copied without filtering.
            x, y = self._corner = round(box.x * fine) / fine, round(box.y * fine) / fine
            self._box, self._transform = box, f"translate({x}px,{y}px)"
        if what != self._shows:
            self._shows, ctx, (x, y) = what, self._ctx, self._corner
            ctx.setTransform(fine, 0, 0, fine, -x * fine, -y * fine)
            paint(ctx)
            self._screen.transferFromImageBitmap(self._draft.transferToImageBitmap())
        self._overlay.put(self._piece, self._transform)
