"""Around a match that is played on this device: Share, the evening's tally, and a rematch."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ...engines.core import View
from ...locales import t
from ...match import Match
from ...playback.saved import SavedMatch
from ...storage import fair_play
from ...wording.phrases import name_of, score_line
from .. import router
from ..platform import bundles, device, dom
from ..widgets import regions, sheets
from ..widgets.controls import button, link_button
from ..widgets.markup import Child, h
from ..widgets.sharing import share_match
from .decoration import Decoration, Ending


class SavedDecoration(Decoration[SavedMatch]):
    can_hint = True

    def __init__(self, source: SavedMatch, start: Callable[[Match, list[int]], None]) -> None:
        """`start` opens a rematch, with the tally so far."""
        super().__init__(source)
        self._start = start
        self._ended = asyncio.Event()
        self._career: Child = None  # the rating, the streak and new feats
        self._remember_place()

    async def run(self) -> None:
        source = self.source
        source.forked = self._say_forked
        try:
            with (
                dom.listening("storage", lambda _: source.follow()),
                dom.listening("pagehide", lambda _: source.save_clock()),
            ):
                await self._tell_career()
                await router.stay()
        finally:
            del source.forked

    async def _tell_career(self) -> None:
        await self._ended.wait()
        try:
            await bundles.load("career")
        except bundles.DownloadError:
            return  # the match still counts, and the person's page will show it
        told_in = None
        while await self._ended.wait():
            self._ended.clear()
            if (wording := [device.settings.get(it) for it in ("language", "digits")]) != told_in:
                told_in = wording
                async for lines in import_module(".career", __package__).lines(self.source.saved):
                    self._career = lines
                    regions.fill("career", lines)

    def _remember_place(self) -> None:
        router.rename(f"#/{self.source.game}/play", self.source.saved.key)

    def _say_forked(self) -> None:
        sheets.toast(t("common.tabs_forked"))
        self._remember_place()

    def menu(self) -> Child:
        source = self.source
        share = button("share", t("common.share"), lambda: share_match(source.match), "share")
        route = f"#/history/{source.saved.key}"
        review = link_button("review", t("common.review"), route, "chart")
        return share, review if source.match.record.log else None

    def closed_by(self) -> str | None:
        return fair_play.closed_by(device.store, self.source.saved)

    def ending(self, view: View[Any]) -> Ending:
        notice, again = self.sequel()
        buttons = h(
            "div.buttons",
            again,
            link_button(
                "review", t("common.review"), f"#/history/{self.source.saved.key}", "chart"
            ),
            link_button("menu", t("common.to_menu"), "#/"),
        )
        self._ended.set()
        career = h("div", self._career, id="career", role="status")
        return Ending((career, notice, buttons))

    def sequel(self) -> tuple[Child, Child]:
        """A line on the matches around this one, and the button that leads to the next."""
        match, saved = self.source.match, self.source.saved
        names = (name_of(match.record.players, seat) for seat in range(match.seats))
        wins = score_line(self.source.tally())
        evening = t("common.tally", names=t("common.score_gap").join(names), wins=wins)
        again = t("common.again" if match.rules.solo else "common.rematch")
        tallied = any(saved.tally) and not match.rules.solo
        rematch = button("rematch", again, self._rematch, "again", "primary")
        return h("p.notice", evening) if tallied else None, rematch

    def _rematch(self) -> None:
        """Everyone moves one seat on, and the unnamed keep the numbers that they had."""
        record, solo, tally = (
            self.source.match.record,
            self.source.match.rules.solo,
            self.source.tally(),
        )
        people = 1 if solo else sum(not each.bot for each in record.players)
        players = [
            player._replace(name=player.name or t("common.player", number=seat + 1))
            if not player.bot and people > 1
            else player
            for seat, player in enumerate(record.players)
        ]
        shift = 0 if solo else 1
        players, tally = players[shift:] + players[:shift], tally[shift:] + tally[:shift]
        match = Match.new(record.game, None, None, record.options, record.position, players=players)
        self._start(match, tally)
