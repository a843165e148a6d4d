"""A match with a bot, on this device, while the search goes on."""

from __future__ import annotations

from .....locales import t
from .....match import Match, Player
from .....online.cafe.search import STOPPED
from .....online.cafe.strangers import POOLS
from .....playback.saved import SavedMatch
from .....storage.saved import Saved
from .....storage.setups import FIRST_BOT
from .... import router
from ....platform import device, sound
from ....platform.worker import bot_worker
from ....play.run import play
from ....play.saved import SavedDecoration
from ....widgets import regions, sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from . import words
from .searching import Searching


async def play_bot(searching: Searching) -> None:
    library, search = device.library, searching.search
    if new := not searching.bot_match:
        game, seats, options, _ = POOLS[search.pool]
        players = [Player(search.name), *[Player("", FIRST_BOT)] * (seats - 1)]
        searching.bot_match = library.add(Match.new(game, None, None, options, players=players)).key
    saved = library.find(searching.bot_match)
    if not (saved and (match := library.open(saved))):
        search.stop()
        router.unopened()
        return
    regions.forget_screen()
    await play(_Meanwhile(SavedMatch(match, saved, library, bot_worker), searching), new)


class _Meanwhile(SavedDecoration):
    def __init__(self, source: SavedMatch, searching: Searching) -> None:
        self._searching, self._search = searching, searching.search
        self._shown: object = None
        self._asking = False
        super().__init__(source, self._start_rematch)
        searching.on_tick = self._follow

    def _remember_place(self) -> None:
        self._searching.bot_match = self.source.saved.key
        self._searching.note()

    def _start_rematch(self, match: Match, tally: list[int]) -> None:
        self._searching.bot_match = device.library.add(match, Saved("", tally=tally)).key
        self._searching.note()
        router.show_route()

    def _follow(self) -> None:
        left = self._search.answer_ms
        asking, was_asking = left is not None and not self._search.ended, self._asking
        self._asking = asking
        if asking and not was_asking:
            sound.play("alert", 1.0)
            self._ask()
        elif was_asking and not asking and sheets.showing("found"):
            sheets.close()
        if left is not None and sheets.showing("found"):
            regions.fill("found-left", t("strangers.answer_within", seconds=left // 1_000))
        if (state := (words.progress(self._search), asking)) != self._shown:
            self._shown = state
            self.source.changed()

    def _ask(self) -> None:
        go = button("accept", t("strangers.accept"), self._searching.accept, "person", "primary")
        stay = button("decline", t("strangers.decline"), self._stop, "bot")
        body = h("p", t("strangers.found_about")), h("p.faint", id="found-left")
        sheets.show(t("strangers.found"), body, h("div.stack", go, stay), name="found")

    def _stop(self) -> None:
        self._search.stop()
        self._searching.note()

    def banner(self) -> Child:
        search = self._search
        if search.ended == STOPPED:
            return None
        if self._asking:
            text = t("strangers.found")
            way = button("answer", t("strangers.accept"), self._searching.accept, look="primary")
        else:
            looking = search.waiting and not search.problem
            text = t("strangers.still_looking") if looking else words.progress(search)
            way = button("cancel-search", t("strangers.cancel"), self._stop)
        status = h("span", text, role="status", data_ended=search.ended or None)
        return h("div.online-banner.calm", status, None if search.ended else way)
