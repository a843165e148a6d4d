"""What can be tapped, reached by keyboard and read aloud: the places, and the dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engines.core import View
from ....engines.tawli.board import BAR, OFF
from ....engines.tawli.state import OPENING, Seen, SeenBoard
from ....locales import t
from ....render.tawli.scene import Scene
from ...play import Spot
from . import words
from .draft import Draft

PLACES = {"bar": BAR, **{f"point:{point}": point for point in range(BAR - 1, OFF, -1)}, "off": OFF}


def places(scene: Scene, board: SeenBoard, reader: int, draft: Draft | None) -> Iterator[Spot]:
    """In the order that the reader's checkers travel."""
    chosen = draft.chosen if draft else None
    live = [] if not draft else draft.sources if chosen is None else [chosen, *draft.routes]
    for key, place in PLACES.items():
        if place != BAR or board["bar"][reader]:
            label = words.spot(board, reader, place, draft)
            yield Spot(
                key, scene.area(reader, place), label, place in live, place == chosen or None
            )


def dice(
    scene: Scene, view: View[Seen], draft: Draft | None, typed: Sequence[int], unthrown: bool
) -> Iterator[Spot]:
    """Only while a tap on them does something."""
    area = scene.dice_area(0 if view.chance == OPENING else view.turn or 0)
    if draft and draft.action:
        yield Spot("dice", area, t("tawli.done"))
    elif typed:
        yield Spot("dice", area, t("tawli.retype"))
    elif unthrown or "roll" in view.moves:
        yield Spot("dice", area, t("tawli.action.roll"))
