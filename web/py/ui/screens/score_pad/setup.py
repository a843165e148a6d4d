"""The pads that are under way, and a new one's set-up."""

from __future__ import annotations

from ....locales import number, t
from ....match.record import MAX_SEATS
from ....score_pad import stored
from ....score_pad.games import SCORINGS
from ....storage.entries import PAD
from ... import router
from ...platform import device, dom
from ...widgets import regions, scorecard_rows
from ...widgets.controls import bar, button, choices
from ...widgets.markup import h
from .fields import game_field, goal_field, variant_field
from .names import NameFields

SETTING = "score_pad.setup"


async def show() -> None:
    content = h("section.stack", id="pads"), h("div.stack", id="new-pad")
    router.page(bar(t("common.score_pad")), h("div.page.pad-setup", content))
    _list_pads()
    Setup().draw()
    with dom.listening("storage", lambda _: _list_pads()):
        await router.stay()


def _list_pads() -> None:
    rows = scorecard_rows.rows(PAD, False, _list_pads)
    listed = h("h2", t("common.under_way")), h("ul.rows", rows), h("h2", t("score_pad.new"))
    regions.fill("pads", listed if rows else h("p.faint.centred", t("score_pad.about")))


class Setup:
    def __init__(self) -> None:
        self._names = [""] * MAX_SEATS
        self._fields = NameFields(self._names)
        self._seats = 2
        self._take(next(iter(SCORINGS)))
        match device.settings.values.get(SETTING):
            case [str(game), str(variant), int(goal), int(seats)] if variant in SCORINGS.get(
                game, ()
            ):
                self._seats = seats
                self._take(game, variant, goal)

    def _take(self, game: str, variant: str = "", goal: int = -1) -> None:
        self._game, self._variant = game, variant or next(iter(SCORINGS[game]))
        self._scoring = SCORINGS[game][self._variant]
        self._goal = goal if goal in self._scoring.goals else self._scoring.goal

    def _choose(self, game: str, variant: str = "", goal: int = -1) -> None:
        self._take(game, variant, goal)
        self.draw()

    def _choose_seats(self, seats: int) -> None:
        self._seats = seats
        self.draw()

    @property
    def _seated(self) -> int:
        counts = self._scoring.seat_counts
        return self._seats if self._seats in counts else counts[0]

    def draw(self) -> None:
        game, variant, scoring = self._game, self._variant, self._scoring
        counts = [(count, number(count)) for count in scoring.seat_counts]
        seats = choices("seats", t("setup.how_many"), counts, self._seated, self._choose_seats)
        rules = (
            variant_field(game, SCORINGS[game], variant, lambda to: self._choose(game, to)),
            goal_field(scoring, self._goal, lambda to: self._choose(game, variant, to)),
            seats if counts[1:] else None,
        )
        names = h("h2", t("score_pad.names")), self._fields.markup(self._seated, scoring.pairs)
        regions.fill(
            "new-pad",
            game_field(t("score_pad.game"), SCORINGS, [game], self._choose),
            h("section.card", rules),
            h("section.card", names),
            h("div.set-off", button("start", t("score_pad.start"), self._start, look="primary")),
        )
        self._fields.after_draw()

    def _start(self) -> None:
        names = self._names[: self._seated]
        device.settings.set(SETTING, [self._game, self._variant, self._goal, self._seats])
        device.people.remember(names)
        pad = stored.start(device.store, self._game, self._variant, self._goal, names)
        router.go(f"#/score/{pad.key}", replace=True)
