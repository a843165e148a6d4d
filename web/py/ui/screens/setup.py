"""`#/<game>`: who plays, and by which rules. `#/<game>/online` leads only to an online table."""

from __future__ import annotations

from dataclasses import replace
from importlib import import_module

from ...engines.core import Option, RecordError, Value
from ...engines.core.registry import game_rules, variants
from ...locales import digits, has, notation, number, t, typed_digits
from ...match.link import untangle
from ...match.record import LEVELS
from ...storage.setups import Setup
from ...wording.phrases import problem
from .. import router
from ..platform import bundles, device
from ..widgets import regions, sheets
from ..widgets.controls import bar, button, choices, link_button, switch
from ..widgets.markup import Child, h
from ..widgets.names import avatar
from . import table

NAME_LENGTH = 24


async def show(game: str, *words: str) -> None:
    rules = link_button("rules", t("common.rules"), f"#/rules/{game}", "rules", "bare")
    router.page(bar(t(f"{game}.name"), rules), h("div.page.setup", id="setup"))
    SetupForm(Setup.remembered(game, device.settings.setup(game)), "online" in words).draw()


class SetupForm:
    def __init__(self, setup: Setup, online: bool = False) -> None:
        self.setup, self.online = setup, online
        self.game = setup.game

    def draw(self) -> None:
        solo = self.setup.rules.solo
        start = button("start", t("common.start"), self._start, look="primary")
        online = None if solo else button("online", t("common.online"), self._host, "online")
        only_online = self.online and not solo  # its seats are given out at the table
        if only_online:
            online = button("online", t("common.online"), self._host, "online", "primary")
        seats = self._seat_count(), None if only_online else self._seats()
        fixed = only_online and len(self.setup.rules.seat_counts) == 1
        regions.fill(
            "setup",
            h(f"span.art.{self.game}"),
            None if solo or fixed else h("section.card", seats),
            h("section.card", self._variants(), self._options(), self._position()),
            h("div.buttons.go", None if only_online else start, online),
        )

    def _variants(self) -> Child:
        offered = [(name, t(f"{self.game}.variant.{name}")) for name in variants(self.game)]
        chosen = str(self.setup.options["variant"])

        def choose(variant: str) -> None:
            self.setup.choose_variant(variant)
            self.draw()

        if len(offered) == 1:
            return None
        about = h("p.faint", t(f"{self.game}.variant_about.{chosen}"))
        return choices("variant", t("common.variant"), offered, chosen, choose), about

    def _seat_count(self) -> Child:
        def choose(count: int) -> None:
            self.setup.choose_seats(count)
            self.draw()

        offered = [(count, number(count)) for count in self.setup.rules.seat_counts]
        if len(offered) == 1:
            return h("span.label", t("common.players"))
        return choices("seats", t("common.players"), offered, len(self.setup.players), choose)

    def _seats(self) -> Child:
        def swap() -> None:
            self.setup.players.reverse()
            self.draw()

        seats = [self._seat(seat) for seat in range(len(self.setup.players))]
        sided = game_rules(self.game).sided
        return seats, button("swap", t("common.swap_seats"), swap, "flip") if sided else None

    def _seat(self, seat: int) -> Child:
        players, side = self.setup.players, f"{self.game}.seat.{seat}"
        player, label = players[seat], t(side) if has(side) else t("common.player", number=seat + 1)

        def rename(name: str) -> None:
            players[seat] = players[seat]._replace(name=name[:NAME_LENGTH])

        def choose(level: str) -> None:
            players[seat] = players[seat]._replace(bot=int(level))
            self.draw()

        name = h(
            "input.input",
            value=player.name,
            placeholder=label,
            aria_label=t("common.name_of", seat=label),
            maxlength=NAME_LENGTH,
            autocomplete="off",
            dir="auto",  # else a long name in the other script shows only its end
            key=f"name:{seat}",
            on_input=rename,
        )
        kinds = [
            h("option", t(f"common.level.{level}"), value=level, selected=level == player.bot)
            for level in (0, *LEVELS)
        ]
        who = t("common.who_plays", seat=label)
        kind = h("select.input", kinds, aria_label=who, key=f"level:{seat}", on_change=choose)
        computer = h("span", t("common.computer"), f" · {label}" if has(side) else None)
        return h("div.seat", avatar(player, seat), computer if player.bot else name, kind)

    def _options(self) -> Child:
        offered = self.setup.rules.choices.items()
        return [self._option(name, option) for name, option in offered if option.offered]

    def _option(self, name: str, option: Option) -> Child:
        def choose(value: Value) -> None:
            self.setup.choose_option(name, value)
            self.draw()

        def label(value: Value) -> str:
            return t(f"{key}.{value}") if has(f"{key}.{value}") else notation(digits(str(value)))

        key, chosen = f"{self.game}.option.{name}", self.setup.options[name]
        if isinstance(chosen, bool):
            return switch(name, t(key), chosen, choose)
        return choices(name, t(key), [(v, label(v)) for v in option.choices], chosen, choose)

    def _position(self) -> Child:
        """Offered in the games whose positions people get from other programs."""

        def change(text: str) -> None:
            self.setup.position = typed_digits(untangle(text))

        if self.online or not game_rules(self.game).pasted_positions:
            return None
        label, text = t(f"{self.game}.position"), self.setup.position
        field = h(
            "textarea.input", text, dir="ltr", aria_label=label, key="position", on_input=change
        )
        return h("details", h("summary", label, key="from-position"), field, open=bool(text))

    def _remember(self) -> None:
        device.settings.remember_setup(self.game, self.setup.stored())

    def _start(self) -> None:
        try:
            match = self.setup.match()
        except RecordError as error:
            sheets.toast(problem(error, self.game))
            return
        self._remember()
        table.start(match)

    async def _host(self) -> None:
        self._remember()
        try:
            await bundles.load("online")
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
            return
        setup = self.setup
        if self.online:  # the hidden first seat's name must not take the place of the player's
            setup = replace(setup, players=[each._replace(name="") for each in setup.players])
        await import_module(".online", __package__).host(setup)
