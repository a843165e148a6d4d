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

KEPT_CLEAR = "#play :is(button, a, .clock, #status, #banner)"  # the canvas's spots are buttons
RIM = 24  # px of the canvas's edge that hold nothing of play
SLACK = 2  # px
NARROWEST = 150  # px


class Place(NamedTuple):
    name: str
    room: Box  # the bubble is as wide as this at most, and as tall as its words need


def show(remark: Remark) -> None:
    """In the first place where it covers nothing that is needed. With none, it stays away."""
    needed = [box.inset(SLACK) for box in map(_box, dom.find_all(KEPT_CLEAR)) if box.height]
    needed.append(_box(dom.element("stage")).inset(RIM))
    for name, (x, y, width, height) in _places(remark.seat):
        words = h("span.words", remark.words())
        bubble = h("p.remark", None if name == "plate" else face(remark.who), words)
        style = f"left:{x:.0f}px;top:{y:.0f}px;width:{width:.0f}px;height:{height:.0f}px"
        regions.fill("remark", h("div", bubble, data_place=name, style=style))
        taken = _box(dom.find("#remark .remark"))
        if width >= NARROWEST and not any(_meet(taken, each) for each in needed):
            return
    hide()


def hide() -> None:
    regions.fill("remark")


def _places(seat: int) -> Iterator[Place]:
    bar, banner, panel = (_box(dom.element(name)) for name in ("bar", "banner", "panel"))
    panel_place = Place("panel", panel.inset(6))
    if panel.height > 200:
        yield panel_place
    if name := dom.find(f"#seat-{seat} .who"):
        yield Place("plate", _box(name))
    top = bar.y + bar.height + banner.height
    yield Place("top", Box(bar.x + 6, top, bar.width - 12, 0))
    if panel.height > 60:
        yield panel_place


def _box(element: Any) -> Box:
    box = element.getBoundingClientRect()
    return Box(box.x, box.y, box.width, box.height)


def _meet(a: Box, b: Box) -> bool:
    return (
        a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height
    )
