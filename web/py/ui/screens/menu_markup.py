"""The menu's fixed part. The build writes it into the shell, so it needs no browser."""

from __future__ import annotations

from ...engines.core.registry import GAMES
from ...locales import t
from ..widgets.controls import link_button
from ..widgets.icons import icon
from ..widgets.markup import Child, Node, h


def menu(cafe: bool = False, offers_large_text: bool = True) -> Child:
    other = t("common.other_language")
    switch = h("button.button.bare", other, type="button", key="language", data_language=True)
    label = t("common.settings")
    settings = h(
        "a.button.bare", icon("settings"), href="#/settings", key="settings", aria_label=label
    )
    name = h("hgroup", h("h1", t("common.name"), tabindex=-1), h("p", t("common.tagline")))
    links = h(
        "div.doors",
        link_button("score-pad", t("common.score_pad"), "#/score", "tally"),
        link_button("evening", t("common.evening"), "#/evening", "moon"),
        link_button("drills", t("common.drills"), "#/drills", "target"),
        link_button("board", t("common.board"), "#/board", "squares"),
        link_button("challenges", t("common.challenges"), "#/challenges", "star"),
        link_button("people", t("setup.people"), "#/people", "cup"),
        link_button("history", t("common.history"), "#/history", "history"),
        link_button("open-link", t("common.open_link"), "#/m", "link"),
    )
    return (
        h("header.hero", h("div", h("span.logo"), name, switch, settings)),
        h(
            "div.page.wide",
            _text_offer() if offers_large_text else None,
            h("section", id="under-way"),
            h("ul.games", map(_game, GAMES), id="games"),
            h("div.features", _online() if cafe else None, daily_door()),
            links,
            h("div.stack", id="notices"),
        ),
        h("div", id="new-version", role="status"),
    )


def _text_offer() -> Node:
    def answer(selector: str, size: str, words: str) -> Node:
        return h(selector, words, type="button", key=f"text:{size}", data_text_size=size)

    return h(
        "section.card",
        h("p", h("b", t("setup.offer.question")), h("small", t("setup.offer.later"))),
        answer("button.button.primary", "large", t("setup.offer.yes")),
        answer("button.button", "normal", t("setup.offer.no")),
        id="text-offer",
    )


def _online() -> Node:
    words = h("span", h("b", t("common.online")), h("small", t("common.online_tagline")))
    return h("a.game.to-online", icon("online"), words, icon("next"), href="#/online", key="online")


def daily_door() -> Node:
    """`daily_door.py` fills in what depends on the day, and each part keeps its size."""
    words = h("span", h("b", t("common.daily")), h("small", t("common.daily_about"), id="streak"))
    picture, mark = h("i", icon("star"), id="daily-game"), h("i", icon("next"), id="daily-mark")
    return h("a.game.to-daily", picture, words, mark, href="#/challenges/daily", key="daily")


def _game(game: str) -> Node:
    words = h("b", t(f"{game}.name")), h("small", t(f"{game}.tagline"))
    return h("li", h("a.game", h(f"span.art.{game}"), words, href=f"#/{game}", key=game))
