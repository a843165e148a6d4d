"""A match's rules as a form. On its own it sets up an online table, where seats are given out."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from functools import partial
from importlib import import_module

from ....bots.effort import DEEP
from ....engines.core import Option, RecordError, Value
from ....engines.core.registry import STANDARD, variants
from ....locales import digits, has, notation, number, separated, t
from ....storage.setups import Setup
from ....wording.clock import clock_words
from ....wording.phrases import problem, title_of
from ... import router
from ...platform import address, device
from ...widgets import regions, sheets
from ...widgets.clock_field import clock_field
from ...widgets.controls import button, choices, switch
from ...widgets.fetching import fetched, level_6_fetched
from ...widgets.markup import Child, h
from .. import table


class SetupForm:
    def __init__(self, setup: Setup, online: bool = False) -> None:
        self.setup, self.online = setup, online
        self.game = setup.game
        self._fetching = False

    def draw(self) -> None:
        if self.setup.rules.solo:
            go = button("start", t("common.start"), self._start, look="primary")
        else:
            go = button("online", t("setup.invite"), self._host, "online", "primary")
        regions.fill(
            "setup",
            h(f"span.art.{self.game}"),
            h("section.card", self._variants(), self._seat_count(), self._options()),
            h("div.buttons.go", go),
        )

    def _variants(self) -> Child:
        offered = [(name, t(f"{self.game}.variant.{name}")) for name in variants(self.game)]
        chosen = str(self.setup.options["variant"])

        def choose(variant: str) -> None:
            self.setup.choose_variant(variant)
            self.draw()

        if len(offered) == 1:
            return None
        route = f"#/rules/{self.game}/{chosen}"
        note = partial(router.rename, address.route(), chosen)  # so that Back finds it chosen
        rules = h("a", t("setup.its_rules"), href=route, key="its-rules", on_click=note)
        words = t(f"{self.game}.variant_about.{chosen}")
        about = h("p.faint", words, None if chosen == STANDARD else (" ", rules))
        return choices("variant", t("common.variant"), offered, chosen, choose), about

    def _seat_count(self) -> Child:
        def choose(count: int) -> None:
            self.setup.choose_seats(count)
            self.draw()

        offered = [(count, number(count)) for count in self.setup.rules.seat_counts]
        if len(offered) == 1:
            return None
        return choices("seats", t("setup.how_many"), offered, len(self.setup.players), choose)

    def _options(self) -> Child:
        offered = self.setup.rules.choices.items()
        return [self._option(name, option) for name, option in offered if option.offered]

    def _option(self, name: str, option: Option) -> Child:
        def choose(value: Value) -> None:
            self.setup.choose_option(name, value)
            self.draw()

        label, chosen = t(f"{self.game}.option.{name}"), self.setup.option(name)
        if name == "clock":
            return clock_field(option, chosen, choose)
        if isinstance(chosen, bool):
            return switch(name, label, chosen, choose)
        offered = [(value, self._value_words(name, value)) for value in option.choices]
        return choices(name, label, offered, chosen, choose)

    def _value_words(self, name: str, value: Value) -> str:
        key = f"{self.game}.option.{name}.{value}"
        return t(key) if has(key) else notation(digits(str(value)))

    def _rules_in_words(self) -> Child:
        setup = self.setup
        said = [t("setup.seat_count", count=len(setup.players))] * (
            len(setup.rules.seat_counts) > 1
        )
        for name, option in setup.rules.choices.items():
            value = setup.option(name)
            if name == "clock":
                said.append(clock_words(value))
            elif option.offered and value is not False:
                label = t(f"{self.game}.option.{name}")
                said.append(
                    label if value is True else f"{label}: {self._value_words(name, value)}"
                )
        title = title_of(self.game, setup.options["variant"])
        return h("p", h("b", title), h("span.faint", separated(*said)))

    def _remember(self) -> None:
        device.settings.remember_setup(self.game, self.setup.stored())

    async def _start(self) -> None:
        try:
            match = self.setup.match()
        except RecordError as error:
            sheets.toast(problem(error, self.game))
            return
        self._remember()
        self._asked_for = match, deepcopy(self.setup)
        deep = any(player.bot == DEEP for player in match.record.players)
        if deep and not await self._level_6_ready():
            return
        # While it loaded, the form may have been changed, and Start tapped again.
        match, setup = self._asked_for
        if setup != self.setup:
            return
        device.people.remember(player.name for player in match.record.players)
        table.start(match)

    async def _level_6_ready(self) -> bool:
        """False for a further tap while it loads, which would start a second match."""
        if self._fetching:
            sheets.toast(t("common.loading"))
            return False
        self._fetching = True
        try:
            return await level_6_fetched(self.game)
        finally:
            self._fetching = False

    async def _host(self, summary: Child = None) -> None:
        self._remember()
        if not await fetched("online"):
            return
        setup = self.setup
        if self.online:  # the hidden first seat's name must not take the place of the player's
            setup = replace(setup, players=[each._replace(name="") for each in setup.players])
        await import_module("..online", __package__).host(setup, summary)
