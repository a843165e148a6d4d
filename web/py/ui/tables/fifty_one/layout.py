"""Where one view's cards lie at rest, and whose names go with them."""

from __future__ import annotations

from collections.abc import Mapping

from ....engines.core import View
from ....engines.fifty_one.state import DRAW, Seen
from ....locales import language
from ....render.fifty_one.scene import FULL_HAND, RIM, Pose, Scene, narrowest, span
from ....render.fifty_one.spread import Spread
from ....render.geometry import Box
from ....render.reading import Reading
from . import plays
from .rack import keyed

Poses = dict[str, Pose]
STOCK, PILE, MORE = "stock", "pile", "more"
COMFORTABLE = 26  # px: the others' hands make way for melds that would be narrower


class Layout:
    """Poses are named as spots are: `card:<key>`, `stock`, `pile:<card>`, `meld:<number>:<key>`."""

    def __init__(
        self,
        size: Box,
        reading: Reading,
        view: View[Seen],
        bottom: int,
        tabs: Mapping[int, float],
        named: bool = False,
    ) -> None:
        """`tabs` has the width of each seat's name. `named` leaves room for one under each fan."""
        self._view, self._bottom, seen = view, bottom, view.table
        drawn = view.turn == bottom and seen["phase"] != DRAW
        most = seen["held"][bottom] + (not drawn) if seen["round"] else FULL_HAND
        scene = self.scene = Scene(size.width, size.height, reading, most)
        # From the top down, ending with the viewer's own, which then lie nearest the hand.
        seats = [(bottom + step + 1) % view.seats for step in range(view.seats)]
        laid = [(meld["owner"], meld["cards"]) for meld in seen["melds"]]
        ordered, rtl = {seat: tabs[seat] for seat in seats}, language() == "ar"

        def spread(top: float, over_rim: float = 0) -> Spread:
            x, y, width, height = scene.felt
            top -= over_rim
            felt = Box(x - over_rim, y + top, width + 2 * over_rim, height - top)
            return Spread(felt, laid, ordered, scene.card * 0.84, reading, rtl)

        top = scene.fans + named * scene.label * 1.4
        self.spread = spread(top)
        enough = min(COMFORTABLE, scene.card * 0.84)
        squeezed = self.spread.card < max(enough, narrowest(reading) * 1.05)
        self.has_fans = top <= scene.felt.height
        if (laid and squeezed) or not self.has_fans:
            # The hands stay where the melds would gain nothing by their room.
            whole = spread(0)
            self.has_fans &= self.spread.fits() and whole.card == self.spread.card
            self.spread = self.spread if self.has_fans else whole
        if len(self.spread.pages) > 1 and scene.felt.x < scene.caption[0]:
            self.spread = spread(0, over_rim=RIM - 1)
        self.pile = f"{PILE}:{(seen['discards'] or [''])[-1]}"
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        """Show this page of the melds, counted round and round."""
        self.page = page % len(self.spread.pages)
        self.trays, melds = self.spread.pages[self.page]
        self.melds = {at: span(poses) for at, poses in sorted(melds.items())}
        self.lying = self._backs()
        for at, poses in melds.items():
            keys = keyed(self._view.table["melds"][at]["cards"])
            self.lying |= {f"meld:{at}:{key}": pose for key, pose in zip(keys, poses)}
        self.lying |= self._piles()

    def reveal(self, melds: set[int]) -> None:
        """Turn to one of these melds, unless one is in sight."""
        pages = [at for at, page in enumerate(self.spread.pages) if melds & set(page.melds)]
        if pages and self.page not in pages:
            self.turn_to(pages[0])

    @property
    def pager(self) -> Box | None:
        """The button that shows the other melds, in the place of the round's number."""
        label = self.scene.label
        box = Box.around(*self.scene.caption, label * 4.8, max(44, label * 2.8))
        if self.scene.caption[0] < self.scene.felt.x:  # above the piles, so it can only grow upward
            box = box._replace(y=max(0, box.y + label * 0.75 - box.height / 2))
            box = box._replace(height=min(box.height, self.scene.stock.box.y - box.y))
        return box if len(self.spread.pages) > 1 else None

    def seat(self, seat: int) -> Pose:
        """Where this seat's cards come from and go to."""
        scene, seats = self.scene, self._view.seats
        if step := (seat - self._bottom) % seats:
            return Pose(*scene.seat(step, seats - 1), scene.small * 1.3, plain=True)
        return scene.hand([None])[0]

    def _piles(self) -> Poses:
        scene, seen, poses = self.scene, self._view.table, {}
        for depth in reversed(range(min(3, seen["stock"]) if seen["round"] else 3)):
            top = scene.stock._replace(x=scene.stock.x - depth * 1.5, y=scene.stock.y + depth * 1.5)
            poses[f"under:{STOCK}:{depth}" if depth else STOCK] = top
        *older, last = scene.discards(seen["discards"]) or [scene.pile]
        poses |= {f"under:{PILE}:{at}": pose for at, pose in enumerate(older)}
        return poses | ({self.pile: last} if last.card else {})

    def _backs(self) -> Poses:
        view, scene = self._view, self.scene
        took = {event["seat"]: event["card"] for event in plays.news(view) if event["card"]}
        poses: Poses = {}
        for seat, count in enumerate(view.table["held"]):
            if step := (seat - self._bottom) % view.seats:
                fan = scene.fan(step, view.seats - 1, count * self.has_fans)
            else:
                fan = [] if view.table["hand"] else scene.hand([None] * count)
            poses |= {f"back:{seat}:{at}": pose for at, pose in enumerate(fan)}
            if step and fan and seat in took:
                poses[f"took:{seat}"] = scene.taken(fan, took[seat])
        return poses
