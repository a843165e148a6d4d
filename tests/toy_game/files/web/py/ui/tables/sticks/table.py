"""A tap on a stick takes it, and those after it in its row."""

from __future__ import annotations

from typing import Any

from ....engines.core import View
from ....engines.sticks.rules import START
from ....locales import t
from ....render.canvas import Box, Context
from ....render.sticks import paint, row_boxes
from ...play import Spot, Table


class SticksTable(Table[Any]):
    """What both scenes share. A spot's key is the action that it plays."""

    def layout(self, width: float, height: float) -> None:
        self.width, self.height = width, height

    async def animate(self, before: View[Any], after: View[Any]) -> None:
        """Sticks are taken at once."""

    def draw(self, ctx: Context) -> None:
        paint(ctx, self.width, self.height, [spot.box for spot in self.spots()])

    def suggest(self, action: str) -> str:
        return t("sticks.hint", move=action)

    def describe(self, before: View[Any], after: View[Any]) -> str:
        return t("sticks.took", name=self.context.name(after.actor or 0))

    def mirror(self) -> list[str]:
        return []

    def tap(self, key: str | None) -> None:
        if key and self.context.active:
            self.context.play(key)

    def spot(self, action: str, box: Box) -> Spot:
        live = self.context.active and action in self.view.moves
        return Spot(action, box, t("sticks.stick"), live)


class HeapTable(SticksTable):
    def spots(self) -> list[Spot]:
        left, area = self.view.table["left"], Box(0, self.height / 3, self.width, self.height / 3)
        boxes = row_boxes(left, max(left, START), area)
        return [self.spot(f"take {left - n}", box) for n, box in enumerate(boxes)]


class RowsTable(SticksTable):
    def spots(self) -> list[Spot]:
        high = self.height / 3
        return [
            self.spot(f"leave {n} in {row}", box)
            for row, count in enumerate(self.view.table["rows"])
            for n, box in enumerate(row_boxes(count, 5, Box(0, row * high, self.width, high)))
        ]


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    paint(ctx, width, height, row_boxes((START, 10, 4, 1)[step], START, Box(0, 0, width, height)))
