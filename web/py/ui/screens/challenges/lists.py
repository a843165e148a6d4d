"""The games with their stars, and one game's levels."""

from __future__ import annotations

from ....engines.core.registry import GAMES, game_of_day
from ....locales import number, t
from ....playback.challenge import stars_won, unlocked
from ....storage import progress
from ... import router
from ...platform.device import store
from ...platform.page import today
from ...widgets.controls import bar
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from ...widgets.stars import star_row


def show_games() -> None:
    day = today()
    game, stars = game_of_day(day), progress.stars(store).get(progress.daily_key(day), 0)
    of_the_day = _row("daily", game, t("common.daily"), t(f"{game}.name"), star_row(stars))
    page = h("div.page", h("ul.rows.daily", of_the_day), h("ul.rows", map(_game_row, GAMES)))
    router.page(bar(t("common.challenges")), page)


def _game_row(game: str) -> Child:
    won = stars_won(store, game)
    done = t("challenges.done", done=len(won) - won.count(0), all=len(won))
    stars = h("span.stars", h("span.won", icon("star")), h("b", number(sum(won))))
    return _row(game, game, t(f"{game}.name"), done, stars)


def _row(route: str, game: str, title: str, about: str, stars: Child) -> Child:
    words = h("span.words", h("b", title), h("span.faint", about))
    link = h("a", h(f"span.art.{game}"), words, stars, href=f"#/challenges/{route}", key=route)
    return h("li.row", link)


def show_levels(game: str) -> None:
    reach = unlocked(store, game)

    def cell(place: int, stars: int) -> Child:
        if place > reach:
            label = t("challenges.locked", number=place)
            return h("span.level", icon("lock"), role="img", aria_label=label)
        route = f"#/challenges/{game}/{place}"
        return h(
            "a.level", h("b", number(place)), star_row(stars), href=route, key=f"level:{place}"
        )

    cells = [h("li", cell(place, stars)) for place, stars in enumerate(stars_won(store, game), 1)]
    title = t("challenges.of_game", game=t(f"{game}.name"))
    router.page(bar(title, back="#/challenges"), h("div.page", h("ol.levels", cells)))
