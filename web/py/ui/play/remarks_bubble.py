"""A remark's bubble. It lies beside the board, never on it, and taps pass through it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...regulars.talk import Remark
from ...render.geometry import Box
from ..platform import dom
from ..widgets import regions
from ..widgets.faces import face
from ..widgets.markup import h

# The canvas's spots are among the buttons.
KEPT_CLEAR = "#play :is(button, a, .clock, #status, #banner, #mine .plate)"
RIM = 24  # px of the canvas's edge that hold nothing of play
SLACK = 2  # px
NARROWEST, STRIP, SHORT_PANEL, TALL_PANEL = 140, 100, 60, 200  # px


class Place(NamedTuple):
    name: str
    room: Box  # the bubble is as wide as this at most, and as tall as its words need


def show(remark: Remark) -> None:
    """In the first place where it covers nothing that is needed. With none, it stays away."""
    needed = [box.inset(SLACK) for box in map(_box, dom.find_all(KEPT_CLEAR)) if box.height]
    needed.append(_box(dom.element("stage")).inset(RIM))
    for name, (x, y, width, height) in _places(remark.seat):
        words = h("span.words", remark.words())
        bubble = h("p.remark", face(remark.who) if name in ("panel", "top") else None, words)
        style = f"left:{x:.0f}px;top:{y:.0f}px;width:{width:.0f}px;height:{height:.0f}px"
        regions.fill("remark", h("div", bubble, data_place=name, style=style))
        taken = _box(dom.find("#remark .remark"))
        if width >= NARROWEST and not any(_meet(taken, each) for each in needed):
            return
    hide()


def hide() -> None:
    regions.fill("remark")


def _places(seat: int) -> Iterator[Place]:
    """The best first."""
    bar, banner, panel, others, stage = (
        _box(dom.element(name)) for name in ("bar", "banner", "panel", "others", "stage")
    )
    if panel.height > TALL_PANEL:
        yield Place("panel", panel.inset(6))
    yield Place("name", _box(dom.find(f"#seat-{seat} .who")))
    if panel.height > SHORT_PANEL:
        yield Place("panel", panel.inset(6))
    # The strip under the bar, down to the board or, in a side column, to the last plate.
    top = bar.y + bar.height + banner.height
    bottom = stage.y if stage.y > top else others.y + others.height
    yield Place("top", Box(bar.x + 4, top, bar.width - 8, min(bottom - top, STRIP)))
    yield Place("plate", _box(dom.element(f"seat-{seat}")))


def _box(element: Any) -> Box:
    box = element.getBoundingClientRect()
    return Box(box.x, box.y, box.width, box.height)


def _meet(a: Box, b: Box) -> bool:
    return (
        a.x < b.x + b.width
        and b.x < a.x + a.width
        and a.y < b.y + b.height
        and b.y < a.y + a.height
    )
