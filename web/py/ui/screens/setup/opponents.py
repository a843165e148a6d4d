"""The regulars as cards to choose from, with the player's record against each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....career.ladder import Ladder, ladder
from ....locales import separator, t
from ....regulars.cast import REGULARS
from ....storage.person import Person
from ....storage.setups import FIRST_BOT, Setup
from ...platform import device, dom
from ...widgets import regions
from ...widgets.controls import button
from ...widgets.faces import face
from ...widgets.markup import Child, h


class Opponents:
    def __init__(self, setup: Setup, redraw: Callable[[], None]) -> None:
        self._setup, self._redraw = setup, redraw
        self._counted: tuple[Person | None, Ladder] | None = None

    def draw(self) -> None:
        if not dom.element("opponents"):
            return
        climbed, chosen = self._ladder(), self._setup.opponent_level
        cards = [self._card(level, level == chosen, climbed) for level in REGULARS]
        who = REGULARS[chosen]
        regions.fill(
            "opponents",
            h("header", h("h2", t("setup.choose_opponent")), self._rating(climbed)),
            h("div", cards),
            h("p", h("b", t(f"regulars.{who}.name"), ": "), t(f"regulars.{who}.about")),
        )

    def _ladder(self) -> Ladder:
        """Counting reads every result, so it waits for a name that is another person's."""
        name = self._setup.players[self._setup.own_seat].name
        person = device.people.find(name)
        if self._counted is None or self._counted[0] != person:
            self._counted = person, ladder(device.people, self._setup.game, name)
        return self._counted[1]

    def _rating(self, climbed: Ladder) -> Child:
        """Only a person who plays alone is rated."""
        if not self._setup.is_alone:
            return None
        streak = t("setup.streak", count=climbed.streak) if climbed.streak > 1 else None
        rating = h("b", t("setup.rating", rating=climbed.rating))
        return h("p", rating, streak and (separator(), streak), id="rating")

    def _card(self, level: int, chosen: bool, climbed: Ladder) -> Child:
        who, record = REGULARS[level], climbed.records[level]
        counts = zip(record._fields, record)
        results = [h("span", t(f"setup.{kind}", times=times)) for kind, times in counts if times]
        suggested = climbed.next_level if climbed.played else FIRST_BOT
        parts = (
            face(who),
            h("span.who", h("b", t(f"regulars.{who}.name")), h("span", t(f"setup.level.{level}"))),
            h("span.results", results) if results else None,
            h("span.suggested", t("setup.next")) if level == suggested else None,
        )
        choose = partial(self._choose, level)
        return button(f"regular:{who}", parts, choose, look="opponent", aria_pressed=chosen)

    def _choose(self, level: int) -> None:
        self._setup.choose_level(level)
        self._redraw()
