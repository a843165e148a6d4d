"""A new evening's set-up, between the evenings under way and the earlier ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ....competition.drop_in import FORMS
from ....evening import stored
from ....evening.games import VARIANTS, Game
from ....evening.plan import Plan
from ....locales import number, separated, t
from ....score_pad.stored import new_key
from ....storage.entries import EVENING
from ....storage.person import name_key
from ....wording.scorecards import together
from ... import router
from ...platform import device, dom
from ...widgets import name_field, regions, scorecard_rows
from ...widgets.controls import bar, button, choices
from ...widgets.markup import Child, h
from ..score_pad.fields import game_field, goal_field, person_chip, variant_field
from . import newcomer

ROUTE = "#/evening"
MOST_PEOPLE = 20  # offered by a tap; the others are typed


async def show() -> None:
    setup = Setup(Plan.loads(router.note()))
    people = (
        h("h2", t("evening.people")),
        h("div.people-chips", id="people", role="group", aria_label=t("evening.people")),
        newcomer.field(setup.add),
        h("div", id="order"),
    )
    content = (
        h("section.stack", id="evenings"),
        h("section.card", people),
        h("div.stack", id="rules"),
        h("div.set-off", id="set-off"),
        h("section.stack", id="earlier"),
    )
    router.page(bar(t("common.evening")), h("div.page.evening-setup", content))
    _list_evenings()
    setup.draw()
    with (
        dom.listening("storage", lambda _: _list_evenings()),
        name_field.on_enter(partial(newcomer.submit, setup.add)),
    ):
        await router.stay()


def open_with(plan: Plan) -> None:
    router.go(ROUTE)
    router.rename(ROUTE, plan.dumps())


def _list_evenings() -> None:
    going, over = (scorecard_rows.rows(EVENING, it, _list_evenings) for it in (False, True))
    listed = h("ul.rows", going), h("h2", t("evening.new"))
    regions.fill("evenings", listed if going else h("p.faint.centred", t("evening.about")))
    regions.fill("earlier", (h("h2", t("evening.earlier")), h("ul.rows", over)) if over else None)


class Setup:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._offered = device.people.names()[:MOST_PEOPLE]

    def add(self, typed: str) -> None:
        known = (name for name in self._offered if name_key(name) == name_key(typed))
        self._change(self._plan.add, next(known, typed))

    def _change(self, change: Callable[..., object], *given: Any) -> None:
        change(*given)
        router.rename(ROUTE, self._plan.dumps())  # so that a reload loses no name
        self.draw()

    def draw(self) -> None:
        plan = self._plan
        self._offered += [name for name in plan.names if name not in self._offered]
        regions.fill("people", map(self._person, self._offered))
        regions.fill("order", self._order() if plan.names[1:] else None)
        forms = [(form, t(f"evening.form.{form}")) for form in FORMS]
        choose = partial(self._change, plan.choose_form)
        label = t("evening.games" if plan.form == "league" else "score_pad.game")
        chosen = [each.game for each in plan.games]
        regions.fill(
            "rules",
            h(
                "section.card",
                choices("form", t("evening.form"), forms, plan.form, choose),
                h("p.faint", t(f"evening.form_about.{plan.form}")),
            ),
            h("h2", label),
            game_field(label, VARIANTS, chosen, partial(self._change, plan.choose_game)),
            map(self._game, plan.games),
        )
        regions.fill("set-off", self._set_off())

    def _person(self, name: str) -> Child:
        names = self._plan.names
        if name not in names:
            return person_chip("person", name, partial(newcomer.admit, self.add, name), False)
        mark = h("b.turn", number(names.index(name) + 1))
        return person_chip("person", name, partial(self._change, names.remove, name), True, mark)

    def _order(self) -> Child:
        plan, said = self._plan, t("evening.order")
        if plan.form != "league" and plan.games[0].size == 2:
            pairs = map(together, zip(plan.names[::2], plan.names[1::2]))
            said = t("evening.pairs", pairs=separated(*pairs))
        lots = button(
            "lots", t("evening.lots"), lambda: self._change(plan.draw_lots, new_key()), "again"
        )
        return h("p.faint", said), lots

    def _game(self, game: Game) -> Child:
        def change(to: Game) -> None:
            self._change(self._plan.change_game, to)

        name, scoring = game.game, game.scoring
        fields = [
            variant_field(
                name, VARIANTS[name], game.variant, lambda to: change(Game.usual(name, to))
            ),
            goal_field(scoring, game.goal, lambda to: change(game._replace(goal=to)))
            if scoring
            else None,
        ]
        title = h("h2", t(f"{name}.name")) if self._plan.games[1:] else None
        return h("section.card", title, fields) if any(fields) else None

    def _set_off(self) -> Child:
        plan, label = self._plan, t("evening.start")
        if len(plan.names) < plan.fewest:
            return button(
                "start", t("evening.needs", count=plan.fewest), self._start, disabled=True
            )
        if plan.form == "league":
            label += f" ({t('evening.matches', count=len(plan.evening('').upcoming))})"
        return button("start", label, self._start, look="primary")

    def _start(self) -> None:
        """A name that was typed, and not yet added, comes too."""
        if newcomer.typed().strip() and not newcomer.submit(self.add):
            return
        evening = self._plan.evening(new_key())
        device.people.remember(evening.names)
        stored.keep(device.store, evening)
        router.go(f"{ROUTE}/{evening.key}", replace=True)
