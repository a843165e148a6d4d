"""Marks the spots and controls that a step speaks of. guide.css draws the rings and the arrow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....guide.pointing import CHOSEN, PLAIN, URGED, still_to_touch
from ...platform import dom


def point(touch: Sequence[str], show: Sequence[str]) -> str:
    """Gives the selector of what is to be touched now, or blank."""
    found = {key: element for key in (*show, *touch) if (element := dom.find(_selector(key)))}
    left = still_to_touch(touch, {key: _standing(each) for key, each in found.items()})
    marks = {key: "shown" for key in show if key in found} | dict(zip(left, ("now", "next")))
    for element in dom.find_all("[data-pointed]"):
        element.removeAttribute("data-pointed")
        element.removeAttribute("aria-describedby")
    for key, mark in marks.items():
        found[key].setAttribute("data-pointed", mark)
        if mark == "now":
            found[key].setAttribute("aria-describedby", "guide-words")
    return _selector(left[0]) if left else ""


def _selector(key: str) -> str:
    """`pile` also finds `pile:4S`."""
    return f'[data-spot="{key}"], [data-spot^="{key}:"], #controls .button[data-key="{key}"]'


def _standing(element: Any) -> str:
    if element.matches('[aria-pressed="true"]'):
        return CHOSEN
    return URGED if element.matches(".primary") else PLAIN
