"""The sheet in which a member chooses a new cup's game, form and pace."""

from __future__ import annotations

from collections.abc import Callable

from .....competition import FORMS
from .....competition import cup as rules
from .....engines.core import Value
from .....engines.core.registry import GAMES, STANDARD, variants
from .....locales import digits, has, notation, t
from .....online.cafe.cups import NewCup
from ....platform import bundles
from ....widgets import sheets
from ....widgets.controls import button, choices
from ....widgets.markup import Child, h
from ...cafe.table.pace import span

LENGTHS = ("target", "rounds", "racks")  # the options that say how long a match is


def pace_words(slow: bool) -> str:
    wait = rules.SLOW_WAIT if slow else rules.LIVE_WAIT
    timer = rules.SLOW_TIMER if slow else rules.LIVE_TIMER
    return t("cups.pace_about", wait=span(wait), timer=span(timer))


class NewCupSheet:
    def __init__(self, group: str, submit: Callable[[NewCup], object]) -> None:
        self._group, self._submit = group, submit
        self._game, self._form, self._slow = "", next(iter(FORMS)), False
        self._options: dict[str, Value] = {}

    async def choose_game(self, game: str) -> None:
        try:
            await bundles.load(game)
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
            return
        if sheets.showing("new-cup"):
            self._game, self._options = game, {"variant": STANDARD}
            self.draw()

    def draw(self) -> None:
        games = [
            h(
                "button.game",
                h(f"span.art.{game}"),
                h("span", t(f"{game}.name")),
                type="button",
                key=f"cup-game:{game}",
                aria_pressed=game == self._game,
                on_click=lambda game=game: self.choose_game(game),
            )
            for game in GAMES
        ]
        forms = [(each, t(f"cups.form.{each}")) for each in FORMS]
        paces = [(each, t(f"cups.pace.{each}")) for each in ("live", "slow")]
        pace = "slow" if self._slow else "live"
        sheets.show(
            t("cups.new"),
            h("div.game-picks", games, role="group", aria_label=t("cups.game")),
            self._rules() if self._game else None,
            choices("cup-form", t("cups.form"), forms, self._form, self._choose_form),
            h("p.faint", t(f"cups.form_about.{self._form}")),
            choices("cup-pace", t("cups.pace"), paces, pace, self._choose_pace),
            h("p.faint", pace_words(self._slow)),
            button(
                "make-cup", t("cups.make"), self._make, "cup", "primary", disabled=not self._game
            ),
            name="new-cup",
        )

    def _rules(self) -> Child:
        game, variant = self._game, str(self._options["variant"])
        known = variants(game)
        offered = [(name, t(f"{game}.variant.{name}")) for name in known if not known[name].solo]
        fields = [choices("variant", t("common.variant"), offered, variant, self._choose_variant)]
        lengths = [self._length(name) for name in LENGTHS if name in known[variant].choices]
        return fields if len(offered) > 1 else None, lengths

    def _length(self, name: str) -> Child:
        def choose(value: Value) -> None:
            self._options[name] = value
            self.draw()

        def label(value: Value) -> str:
            return t(f"{key}.{value}") if has(f"{key}.{value}") else notation(digits(str(value)))

        key = f"{self._game}.option.{name}"
        option = variants(self._game)[str(self._options["variant"])].choices[name]
        offered = [(each, label(each)) for each in option.choices]
        chosen = self._options.get(name, option.default)
        return choices(name, t(key), offered, chosen, choose) if option.offered else None

    def _choose_variant(self, variant: str) -> None:
        self._options = {"variant": variant}
        self.draw()

    def _choose_form(self, form: str) -> None:
        self._form = form
        self.draw()

    def _choose_pace(self, pace: str) -> None:
        self._slow = pace == "slow"
        self.draw()

    def _make(self) -> object:
        sheets.close()
        return self._submit(
            NewCup(0, self._group, self._game, self._options, self._form, self._slow)
        )
