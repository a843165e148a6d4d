"""`#/drills`: the mistakes that are due, the day's challenge, and each game's puzzles."""

from __future__ import annotations

from collections.abc import Sequence

from ....drills import mistakes, stream
from ....locales import number, t
from ....storage.person import Person
from ... import router
from ...platform.device import store
from ...platform.page import today
from ...widgets.controls import bar, link_button
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from .. import daily_door, menu_markup
from .parts import PUZZLE_GAMES, route, who


def show(person: Person, everyone: Sequence[Person]) -> None:
    progress = link_button(
        "progress", t("common.progress"), route("progress", person), "chart", "bare"
    )
    puzzles = h("ul.rows", [_game_row(person, game) for game in PUZZLE_GAMES])
    page = h(
        "div.page.drills",
        who("for", person, everyone),
        _own_mistakes(person),
        menu_markup.daily_door(),
        h("section.stack", h("h2", t("drills.puzzles")), puzzles),
    )
    router.page(bar(t("common.drills"), progress), page)
    daily_door.fill()


def _own_mistakes(person: Person) -> Child:
    waiting, due = mistakes.waiting(store, person), mistakes.due(store, person, today())
    way = link_button("history", t("drills.to_history"), "#/history", "history")
    if due:
        said = t("drills.due", count=len(due))
        way = link_button("mistakes", t("drills.begin"), route("mistakes", person), look="primary")
    elif waiting:
        said = t("drills.none_due", count=waiting[0].mistake.due - today())
    else:
        said = t("drills.none_yet")
    heading = h("header", icon("target"), h("h2", t("drills.mistakes")))
    return h("section.card", heading, h("p", said), way, id="own-mistakes")


def _game_row(person: Person, game: str) -> Child:
    own = stream.rating_of(store, person, game)
    about = (
        t("drills.solved", solved=own.solved, tried=own.tried) if own.tried else t("drills.untried")
    )
    words = h("span.words", h("b", t(f"{game}.name")), h("span.faint", about))
    rating = h("span.figure-of", h("b", number(own.rating)), h("small", t("drills.rating")))
    link = h("a", h(f"span.art.{game}"), words, rating, href=route(game, person), key=game)
    return h("li.row", link)
