"""A local match that is saved at every action, and shares its save with other tabs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...engines.core import IllegalAction, View
from ...locales import t
from ...match import Match
from .. import dom, router, sheets
from ..device import library
from ..markup import Child, h
from ..phrases import name_of, score_line
from ..sharing import share_match
from ..storage.library import BEHIND, Saved
from ..widgets import button, door
from .local_session import LocalSession
from .session import Ending


class SavedSession(LocalSession):
    def __init__(
        self, match: Match, saved: Saved, rematch: Callable[[Match, list[int]], None]
    ) -> None:
        super().__init__(match, saved.spent)
        self._saved, self.key = saved, saved.key
        self._start = rematch
        self._remember_place()
        if saved.pending:
            with suppress(IllegalAction):
                match.play(saved.pending)
        self._roll()
        if match.turn is not None or saved.turn is not None:
            self._save()  # which also makes it the latest

    @property
    def left(self) -> Sequence[int]:
        return self.match.steps[-1].left

    def _remember_place(self) -> None:
        router.rename(f"#/{self.game}/play", self._saved.key)

    async def run(self) -> None:
        with dom.listening("storage", self._follow), dom.listening("pagehide", self._stop_clock):
            try:
                await super().run()
            finally:
                self._stop_clock()

    def begin(self, action: str) -> None:
        self._save(pending=action)

    def moved(self) -> None:
        self._roll()
        super().moved()
        self._save()

    def _roll(self) -> None:
        """A match that began online has its rolls in the log, and goes on so."""
        while self.match.chance and not self.match.rules.typed_in():
            self.match.hand(self.match.seeded_outcome())

    def _stop_clock(self, _event: object = None) -> None:
        if self.spent():
            self._save()

    def _save(self, pending: str = "") -> None:
        ours = replace(self._saved, pending=pending, spent=self.spent(), updated=0)
        stored = library.find(ours.key)
        if stored is None or stored.code == self._saved.code:
            self._saved = library.keep(self.match, ours)
            return
        # Another tab acted at the same moment.
        saved, standing = library.receive(self.match)
        if standing == BEHIND:
            self._saved = replace(self._saved, key=saved.key)
            self._follow(None)
        else:
            self._saved = saved
        if saved.key != ours.key:
            sheets.toast(t("common.tabs_forked"))
            self._remember_place()

    def _follow(self, _event: object) -> None:
        """Show here what another tab played."""
        stored = library.find(self._saved.key)
        if stored and stored.code != self._saved.code and (match := library.open(stored)):
            self.match, self._saved = match, stored
            self.epoch += 1
            super().moved()

    def menu(self) -> Child:
        return button("share", t("common.share"), lambda: share_match(self.match), "share")

    def ending(self, view: View[Any]) -> Ending | None:
        if view.result is None:
            return None
        winners = view.result.winners if len(view.result.winners) < view.seats else ()
        solo, seats = self.match.rules.solo, range(view.seats)
        # What a bot won after taking a seat is not its person's.
        counted = () if solo else set(winners) - set(self.left)
        tally = [wins + (seat in counted) for seat, wins in enumerate(self._saved.tally)]
        evening = t(
            "common.tally",
            names=t("common.score_gap").join(
                name_of(self.match.record.players, seat) for seat in seats
            ),
            wins=score_line(tally),
        )
        buttons = h(
            "div.buttons",
            button(
                "rematch",
                t("common.again" if solo else "common.rematch"),
                partial(self._rematch, tally),
                "again",
                "primary",
            ),
            door("review", t("common.review"), f"#/history/{self._saved.key}", "chart"),
            door("menu", t("common.to_menu"), "#/"),
        )
        return Ending(
            (h("p.notice", evening) if any(self._saved.tally) and not solo else None, buttons)
        )

    def _rematch(self, tally: list[int]) -> None:
        """Everyone moves one seat on, and the unnamed keep the numbers that they had."""
        record = self.match.record
        people = 1 if self.match.rules.solo else sum(not each.bot for each in record.players)
        players = [
            player._replace(name=player.name or t("common.player", number=seat + 1))
            if not player.bot and people > 1
            else player
            for seat, player in enumerate(record.players)
        ]
        shift = 0 if self.match.rules.solo else 1
        players, tally = players[shift:] + players[:shift], tally[shift:] + tally[:shift]
        match = Match.new(self.game, None, None, record.options, record.position, players=players)
        self._start(match, tally)
