"""The colours of each board."""

from __future__ import annotations

from typing import NamedTuple

from ..materials import IVORY, MAPLE, WALNUT

Shades = tuple[str, str]  # from one corner to the other


class Look(NamedTuple):
    light: Shades
    dark: Shades
    frame: Shades
    lettering: str = IVORY
    grained: bool = False
    glazed: bool = False  # each square is a tile, with a star on the dark ones
    plain: bool = False  # no ornament, and solid marks


LOOKS = {
    "walnut": Look(MAPLE, ("#b07a48", "#9a6538"), WALNUT, grained=True),
    "tiles": Look(
        ("#f6efdc", "#e9dfc4"), ("#4aa9b4", "#3793a8"), ("#1b4078", "#122c57"), glazed=True
    ),
    "green": Look(("#eeeed6", "#eeeed6"), ("#6c9460", "#6c9460"), ("#24382a", "#24382a")),
}
CONTRAST = Look(("#fff", "#fff"), ("#7c7c7c", "#7c7c7c"), ("#000", "#000"), "#fff", plain=True)
