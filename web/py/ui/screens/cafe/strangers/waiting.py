"""The screen of someone who waits for strangers."""

from __future__ import annotations

import asyncio

from .....engines.core.registry import STANDARD
from .....locales import digits, notation, t
from .....online.cafe.search import MISSED, Search
from .....online.cafe.strangers import ELSEWHERE, MISSED_TURNS, POOLS
from .... import router
from ....platform import wake_lock
from ....widgets import regions
from ....widgets.controls import bar, button
from ....widgets.markup import Child, Handler, h
from ...online.words import rule_lines
from . import words
from .searching import Searching


async def wait(searching: Searching) -> None:
    """Returns if the player takes the bot."""
    search, bot_taken = searching.search, asyncio.Event()
    shown: object = None

    def draw() -> None:
        nonlocal shown
        seconds = search.waited_ms // 1_000
        if (state := (words.progress(search), _offers_bot(search), search.fell_through)) != shown:
            regions.fill("search-state", _state(search))
            regions.fill("search-ways", _ways(search, bot_taken.set))
        shown = state
        clock = notation(digits(f"{seconds // 60}:{seconds % 60:02}"))
        regions.fill("search-clock", None if search.ended else clock)

    art, clock = h(f"span.art.{POOLS[search.pool].game}"), h("p", id="search-clock", role="timer")
    card = h("section.card.centred", h("div", id="search-state", role="status"), clock)
    body = art, card, h("div.stack", id="search-ways"), _terms(search.pool)
    router.page(bar(words.title(search.pool), back="#/online"), h("div.page.online.search", body))
    searching.on_tick = draw
    draw()
    async with asyncio.TaskGroup() as tasks:
        awake = tasks.create_task(wake_lock.stay_awake())
        await bot_taken.wait()
        awake.cancel()


def _offers_bot(search: Search) -> bool:
    return search.offers_bot and not search.ended


def _state(search: Search) -> Child:
    if search.ended:
        return h("p", words.progress(search), data_ended=search.ended)
    many = POOLS[search.pool].seats > 2
    looking = t("strangers.looking_for_three" if many else "strangers.looking")
    again = search.fell_through and not search.found
    return (
        h("span.waiting", aria_hidden=True),
        h("h2", t("strangers.found") if search.found else looking),
        h("p", words.progress(search), data_waiting=search.waiting),
        h("p.faint", t("strangers.fell_through")) if again else None,
    )


def _ways(search: Search, take_bot: Handler) -> Child:
    label = t("common.back" if search.ended else "strangers.cancel")
    leave = h("a.button", label, href="#/online", key="cancel-search", data_back=True)
    if search.ended in (ELSEWHERE, MISSED):
        again = button("look-again", t("strangers.look_again"), router.show_route, look="primary")
        return again, leave
    if not _offers_bot(search):
        return leave
    bot = button("play-bot", t("strangers.play_bot"), take_bot, "bot", "primary")
    return leave, h("section.card.bot-offer", bot, h("p.faint", t("strangers.bot_about")))


def _terms(pool: str) -> Child:
    game, _, options, timer = POOLS[pool]
    lines = rule_lines(game, {"variant": STANDARD, **options})
    lines.append(f"{t('online.timer')}: {t('online.seconds', seconds=timer)}")
    chips = h("ul.chips", [h("li", line) for line in lines])
    return h("section.card", chips, h("p.faint", t("strangers.terms", turns=MISSED_TURNS)))
