"""The colours of the board and the checkers.

The field and both kinds of point are of middling brightness, so that white and black checkers
stand out on all three. The points are told from the field by their hue and their outline.
"""

from __future__ import annotations

from typing import NamedTuple

from ..reading import Reading


class Stuff(NamedTuple):
    """What a seat's checkers and dice are made of."""

    light: str
    dark: str
    edge: str
    carved: str
    ink: str


class Colours(NamedTuple):
    case: tuple[str, str]
    field: tuple[str, str]
    points: tuple[str, str]
    outline: str  # of a point
    numbers: str
    stuffs: tuple[Stuff, Stuff]
    plain: bool = False  # no grain, inlay or carving


WALNUT = Colours(
    case=("#5e371c", "#412310"),
    field=("#ad7f48", "#a47540"),
    points=("#1d7872", "#b5472f"),
    outline="#2a1408",
    numbers="#fff0cf",
    stuffs=(
        Stuff("#ffffff", "#f7efdc", "#2a1408", "#b3935a", "#17100a"),
        Stuff("#221c1a", "#050404", "#f0dcae", "#a8843f", "#ffffff"),
    ),
)
HIGH_CONTRAST = Colours(
    case=("#262626", "#262626"),
    field=("#000000", "#000000"),
    points=("#17568f", "#555555"),
    outline="#b5b5b5",
    numbers="#ffffff",
    stuffs=(
        Stuff("#ffffff", "#ffffff", "#000000", "#000000", "#000000"),
        Stuff("#000000", "#000000", "#ffffff", "#ffffff", "#ffffff"),
    ),
    plain=True,
)


def colours_for(reading: Reading) -> Colours:
    return HIGH_CONTRAST if reading.contrast else WALNUT
