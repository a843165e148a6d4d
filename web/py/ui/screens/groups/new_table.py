"""The set-up of a group's table."""

from __future__ import annotations

from ....engines.core import RecordError
from ....locales import t
from ....online.cafe import groups as g
from ....online.cafe.invitation import read_cafe_invitation
from ....online.journal import online_rules
from ....storage.setups import Setup
from ... import router
from ...platform import bundles, device
from ...widgets import regions, sheets
from ...widgets.controls import bar, button
from ...widgets.markup import h
from ...widgets.name_field import problem_line
from ..cafe.table import PaceField, open_table
from ..online.words import problem
from ..setup import SetupForm
from .joining import waiting
from .place import Place


async def show(place: Place, game: str, after: str) -> None:
    """The table is offered to those at the table `after`."""
    await bundles.load(game)
    router.page(bar(t(f"{game}.name"), back=place.route), h("div.page.setup", id="setup"))
    _Form(place, Setup.remembered(game, device.settings.setup(game)), after).draw()
    await place.until(lambda: place.client.out)


class _Form(SetupForm):
    def __init__(self, place: Place, setup: Setup, after: str) -> None:
        super().__init__(setup, online=True)
        self._place, self._after, self._pace = place, after, PaceField(setup)

    def draw(self) -> None:
        timer, self._pace = self._pace.timer, PaceField(self.setup)
        self._pace.timer = 0 if self._pace.has_clock else timer
        seats = self._seat_count() if len(self.setup.rules.seat_counts) > 1 else None
        go = button("open-table", t("online.open_table"), self._open, "online", "primary")
        regions.fill(
            "setup",
            h(f"span.art.{self.game}"),
            h("section.card", self._variants(), seats, self._options(), h("div", id="online-pace")),
            h("div.buttons.go", go),
        )
        self._pace.draw()

    async def _open(self) -> None:
        place, setup = self._place, self.setup
        if sheets.is_open():
            return  # a second tap
        try:
            online_rules(setup.game, len(setup.players), setup.options)
        except RecordError as error:
            sheets.toast(problem(error))
            return
        self._remember()
        wait = h("div", waiting(t("online.connecting")), id="group-opening")
        sheets.show(t("online.open_table"), wait, problem_line(), name="opening")
        route = await open_table(setup, place.name(place.seen.me), self._pace.timer, place.id)
        if not route:
            regions.fill("group-opening", h("span"))
            return
        if self._after:
            room = read_cafe_invitation(route).room
            await place.ask(g.OfferTable(0, place.id, room, self._after))
        router.go(route, replace=True)
