"""Who sits where: a row for each seat, the remembered people, and the teams of a partnership."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....engines.core.registry import game_rules
from ....locales import has, own_words, t
from ....match import Player
from ....match.names import MAX_NAME
from ....match.record import LEVELS
from ....regulars.cast import character
from ....storage.setups import Setup
from ...platform import device, dom
from ...widgets import regions
from ...widgets.controls import button
from ...widgets.faces import seat_face
from ...widgets.markup import Child, h
from ...widgets.names import avatar

MOST_PEOPLE = 8  # offered by a tap; the others are typed


class Seats:
    def __init__(self, setup: Setup, redraw: Callable[[], None], renamed: Callable[[], None]):
        self._setup, self._redraw, self._renamed = setup, redraw, renamed
        self._people = device.people.names()[:MOST_PEOPLE]

    def markup(self, heading: str) -> Child:
        """`after_draw` fills the parts that follow the names."""
        setup, change = self._setup, None
        if game_rules(setup.game).sided:
            swap = partial(self._change, setup.players.reverse)
            change = button("swap", t("common.swap_seats"), swap, "flip")
        return (
            h("h2", heading),
            h("div.known", id="known-people", role="group", aria_label=t("setup.known")),
            [self._row(seat) for seat in range(len(setup.players))],
            change,
        )

    def after_draw(self) -> None:
        # Markup that is the same as last time is not drawn, though a name was typed since.
        for seat, player in enumerate(self._setup.players):
            if field := dom.find(f'[data-key="name:{seat}"]'):
                field.value = player.name
        self._follow_names()

    def _follow_names(self) -> None:
        """The fields stay as they are, so that typing goes on."""
        players = self._setup.players
        for seat in range(len(players)):
            regions.fill(f"face-{seat}", seat_face(players, seat))
        regions.fill("known-people", map(self._known, self._people))
        if dom.element("teams"):
            regions.fill("teams", self._teams())

    def _change(self, change: Callable[[], object]) -> None:
        change()
        self._redraw()

    def _known(self, name: str) -> Child:
        toggle = partial(self._change, partial(self._setup.toggle_person, name))
        label = avatar(Player(name), 0), h("span", own_words(name))
        seated = self._setup.seat_of(name) is not None
        return button(f"person:{name}", label, toggle, aria_pressed=seated)

    def _row(self, seat: int) -> Child:
        setup, side = self._setup, f"{self._setup.game}.seat.{seat}"
        player = setup.players[seat]
        label = t(side) if has(side) else t("common.player", number=seat + 1)
        hint = t("setup.name") if has(side) else label

        def rename(name: str) -> None:
            setup.rename(seat, name)
            self._follow_names()
            self._renamed()

        def choose(level: str) -> None:
            setup.choose_sitter(seat, int(level))
            self._redraw()

        def option(level: int) -> Child:
            return h("option", t(f"setup.level.{level}"), value=level, selected=level == player.bot)

        if player.bot:
            words = h("b", self._name(seat)), h("small", t("setup.computer"))
            sitter = h("span.sitter-name", words)
        else:
            sitter = h(
                "input.input",
                value=player.name,
                placeholder=t("common.your_name") if setup.is_alone else hint,
                aria_label=t("common.name_of", seat=label),
                maxlength=MAX_NAME,
                autocomplete="off",
                dir="auto",  # else a long name in the other script shows only its end
                key=f"name:{seat}",
                on_input=rename,
            )
        kinds = option(0), h("optgroup", map(option, LEVELS), label=t("setup.way.computer"))
        who = t("common.who_plays", seat=label)
        return h(
            "div.seat",
            h("span.label", label) if has(side) else None,
            h("div", h("span", id=f"face-{seat}"), sitter),
            h("select.input", kinds, aria_label=who, key=f"level:{seat}", on_change=choose),
        )

    def _name(self, seat: int) -> str:
        players = self._setup.players
        if who := character(players, seat):
            return t(f"regulars.{who}.name")
        if name := players[seat].name.strip():
            return own_words(name)
        return t("setup.you") if self._setup.is_alone else t("common.player", number=seat + 1)

    def _teams(self) -> Child:
        players, own = self._setup.players, self._setup.own_seat

        def team(first: int) -> Child:
            seats = first % 4, (first + 2) % 4
            both = [h("li", seat_face(players, at), h("span", self._name(at))) for at in seats]
            return h("ul", both, aria_label=t("setup.team"))

        rotate = partial(self._change, self._setup.change_partners)
        others = {each.bot or each.name for seat, each in enumerate(players) if seat != own}
        return (
            h("span.label", t("setup.teams")),
            h("div", team(own), h("b", t("setup.against")), team(own + 1)),
            button("partners", t("setup.change_partners"), rotate, "again")
            if len(others) > 1
            else None,
        )
