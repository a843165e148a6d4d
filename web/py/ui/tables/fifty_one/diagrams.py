"""The pictures of the rules page."""

from __future__ import annotations

from ....engines.fifty_one.cards import COST
from ....engines.fifty_one.melds import OPENING, Melding
from ....locales import number, t
from ....render import reading
from ....render.canvas import Box, Context, arrow
from ....render.fifty_one.painter import Painter
from ....render.fifty_one.scene import Pose, is_plain, span
from ....render.materials import GOLD


def diagram(ctx: Context, width: float, height: float, step: int) -> None:
    sketch = _Sketch(ctx, Box(0, 0, width, height))
    (sketch.opening, sketch.turn, sketch.adding, sketch.charges)[step]()


def _hand(ctx: Context, width: float, height: float, _step: int) -> None:
    _Sketch(ctx, Box(0, 0, width, height)).rising()


def _konkan(ctx: Context, width: float, height: float, step: int) -> None:
    sketch = _Sketch(ctx, Box(0, 0, width, height), across=(7, 8)[step])
    (sketch.opening, sketch.konkan)[step]()


def _partners(ctx: Context, width: float, height: float, _step: int) -> None:
    _Sketch(ctx, Box(0, 0, width, height), across=12).partners()


VARIANT_DIAGRAMS = {"hand": _hand, "konkan": _konkan, "hand_partners": _partners}


class _Sketch:
    """Places are shares of the picture's width and height."""

    def __init__(self, ctx: Context, box: Box, across: int = 7) -> None:
        """So many cards side by side would fill the picture."""
        self._ctx, self._box, self._card, eyes = ctx, box, box.width / across, reading.current()
        self._plain, self._label = is_plain(self._card, eyes), eyes.text(max(14, self._card * 0.28))
        self._painter = Painter(box, self._card, self._label, eyes, teams=(0, 1))
        self._painter.table(ctx, [])

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (x * self._box.width, y * self._box.height)

    def _row(self, cards: str, x: float, y: float, pitch: float = 0.63) -> list[Pose]:
        (x, y), width = self._at(x, y), self._card
        poses = [
            Pose(x + at * pitch * width, y, width, None if card == "?" else card, self._plain)
            for at, card in enumerate(cards.split())
        ]
        for pose in poses:
            self._painter.card(self._ctx, pose)
        return poses

    def _arrow(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        arrow(self._ctx, self._at(*start), self._at(*end), GOLD, self._card * 0.11)

    def opening(self) -> None:
        total = self._melds("KS KH KC", "6D 7D 8D")
        self._meter(total, OPENING, t("fifty_one.of", needed=OPENING))

    def rising(self) -> None:
        self._meter(self._melds("KS KH KC", "TD JD QD") + 1, None, t("fifty_one.to_open"))

    def _melds(self, first: str, second: str) -> int:
        """Gives what they are worth together."""
        melding, total = Melding(), 0
        for at, (cards, x) in enumerate(((first, 0.125), (second, 0.45))):
            poses = self._row(cards, x, 0.44, 0.56)
            for pose in poses:
                self._painter.card(self._ctx, pose)
                self._painter.tint(self._ctx, pose, at)
            value, box = melding.value(melding.read(cards.split())), span(poses)
            under = Box(box.x, box.y + box.height + 3, box.width, self._label + 4)
            self._painter.tag(self._ctx, under, at, value, kept=False)
            total += value
        return total

    def _meter(self, value: int, needed: int | None, caption: str) -> None:
        dial = max(self._card * 1.2, self._label * 3.3)
        self._painter.meter(
            self._ctx, Box.around(*self._at(0.83, 0.5), dial, dial), value, needed, caption
        )

    def konkan(self) -> None:
        self._row("3H 4H 5H 6H 7H 8H 9H TH JH QH", 0.135, 0.29, 0.65)
        self._row("KS KH KC KD", 0.378, 0.71, 0.65)

    def partners(self) -> None:
        width, height = self._label * 3.6, self._label * 1.5
        seats = ((0.5, 0.76), (0.82, 0.5), (0.5, 0.24), (0.18, 0.5))
        for seat, (x, y) in enumerate(seats):
            self._row("? ? ? ?", x - 0.05, y, 0.4)
            name = t("fifty_one.them" if seat % 2 else "fifty_one.us")
            self._painter.name(
                self._ctx, Box.around(*self._at(x, y), width, height), (name,), seat % 2
            )

    def turn(self) -> None:
        for pile in (self._row("? ? ?", 0.13, 0.5, 0.04), self._row("4C QH", 0.845, 0.5, 0.05)):
            self._painter.outline(self._ctx, span(pile), GOLD)
        self._row("9H TH JH", 0.41, 0.5)
        self._arrow((0.235, 0.5), (0.325, 0.5))
        self._arrow((0.76, 0.42), (0.675, 0.42))
        self._arrow((0.675, 0.6), (0.76, 0.6))

    def adding(self) -> None:
        self._painter.outline(self._ctx, span(self._row("9C TC JC", 0.17, 0.5)), GOLD)
        self._arrow((0.57, 0.5), (0.45, 0.5))
        self._row("QC", 0.66, 0.5)
        self._row("2H", 0.84, 0.5)

    def charges(self) -> None:
        for pose in self._row("4D 9S KH AC JK", 0.17, 0.42, 1.15):
            cost = number(COST[pose.card or ""])
            self._painter.label(
                self._ctx, (pose.x, pose.y + pose.width * 0.8 + self._label * 0.7), cost
            )
