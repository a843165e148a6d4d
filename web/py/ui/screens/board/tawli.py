"""Setting up a tawli position."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ....analysis.tawli import BARS, POINTS, Checkers
from ....engines.tawli import VARIANTS
from ....engines.tawli.board import BAR
from ....engines.tawli.state import CUBE, SeenBoard, seen_board
from ....locales import t
from ....render import reading
from ....render.canvas import Box, Context
from ....render.tawli.painter import Painter
from ....render.tawli.scene import Lie, Scene, Slot, count
from ...platform import device, page
from ...play import Spot
from ...tables.tawli import words
from ...widgets.controls import choices
from ...widgets.markup import Child, h
from .plugin import Editor


class TawliEditor(Editor[Checkers]):
    def layout(self, width: float, height: float) -> None:
        upright = bool(device.settings.get("tawli.upright", (False, True)))
        right = device.settings.get("tawli.home", ("right", "left")) == "right"
        lie = Lie.of(page.matches_media("(orientation: portrait)"), upright)
        self._scene = Scene(Box(0, 0, width, height), lie, reading.current(), 0, right)
        self._painter = Painter(self._scene)

    @property
    def _seen(self) -> SeenBoard:
        return seen_board(self.arrangement.board, 0)

    def draw(self, ctx: Context) -> None:
        seen, lifted = self._seen, self.arrangement.lifted
        pinned = [Slot(seat, place, 0) for seat in (0, 1) for place in seen["pins"][seat]]
        self._painter.board(ctx, 0)
        for seat in (0, 1):
            if not seen["off"][seat]:
                self._painter.lid(ctx, seat, t(f"tawli.home.{seat}"))
        self._painter.checkers(ctx, self._scene.checkers(seen), pinned)
        if lifted and (piece := self.arrangement.top(lifted)):
            seat = int(piece)
            place = BAR if lifted in BARS else BAR - POINTS[lifted] if seat else POINTS[lifted]
            top = self._scene.slot(seen, seat, place, count(seen, seat, place) - 1)
            self._painter.halo(ctx, top, chosen=True)

    def spots(self) -> Sequence[Spot]:
        seen = self._seen
        places = [(key, 0, point) for key, point in POINTS.items()]
        places += [(key, seat, BAR) for seat, key in enumerate(BARS)]
        return [
            Spot(key, self._scene.area(seat, place), words.spot(seen, seat, place, None))
            for key, seat, place in places
        ]

    def piece(self, piece: str) -> tuple[Child, str]:
        return h(f"span.checker.side-{piece}"), t(f"tawli.checkers.{piece}", count=1)

    def options(self, changed: Callable[[], None]) -> Child:
        arrangement = self.arrangement

        def choose(variant: str) -> None:
            arrangement.choose_variant(variant)
            changed()

        def give(seat: int | None) -> None:
            arrangement.owner = seat
            changed()

        variants = [(name, t(f"tawli.variant.{name}")) for name in VARIANTS]
        owners = [(None, t("board.cube_centred")), *((s, t(f"tawli.seat.{s}")) for s in (0, 1))]
        cube = choices("cube", t("board.cube"), owners, arrangement.owner, give)
        return (
            choices("variant", t("common.variant"), variants, arrangement.variant, choose),
            cube if arrangement.variant == CUBE else None,
        )


EDITOR = TawliEditor
