"""A local match that is saved at every action, and shares its save with other tabs."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..engines.core import IllegalAction
from ..match import Match
from ..storage.library import BEHIND, Library
from ..storage.saved import Saved
from .local import Bots, LocalMatch


class SavedMatch(LocalMatch):
    # Called when another tab played differently, and this match went on as a copy.
    forked: Callable[[], None] = staticmethod(lambda: None)

    def __init__(self, match: Match, saved: Saved, library: Library, bots: Bots) -> None:
        super().__init__(match, bots, saved.spent)
        self.saved, self.key = saved, saved.key
        self._library = library
        if saved.pending:
            with suppress(IllegalAction):
                match.play(saved.pending)
        self._roll()
        if match.turn is not None or saved.turn is not None:
            self._save()  # which also makes it the latest

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self.save_clock()

    def tally(self) -> list[int]:
        """Each seat's wins this evening. What a bot won after taking a seat is not its person's."""
        match = self.match
        winners = match.result.winners if match.result else ()
        decided = len(winners) < match.seats and not match.rules.solo
        counted = set(winners) - set(self.left) if decided else ()
        return [wins + (seat in counted) for seat, wins in enumerate(self.saved.tally)]

    def begin(self, action: str) -> None:
        self._save(pending=action)

    def hinted(self) -> None:
        if not self.saved.helped:
            self.saved = replace(self.saved, helped=True)
            self._save()

    def undo(self, seat: int) -> None:
        if self.can_undo(seat):
            self.saved = replace(self.saved, helped=True)
        super().undo(seat)

    def moved(self) -> None:
        self._roll()
        super().moved()
        self._save()

    def _roll(self) -> None:
        """A match that began online has its rolls in the log, and goes on so."""
        while self.match.chance and not self.match.rules.typed_in():
            self.match.hand(self.match.seeded_outcome())

    def save_clock(self) -> None:
        if self.spent():
            self._save()

    def _save(self, pending: str = "") -> None:
        ours = replace(self.saved, pending=pending, spent=self.spent(), updated=0)
        stored = self._library.find(ours.key)
        if stored is None or stored.code == self.saved.code:
            # The hint may have been shown in another tab.
            ours = replace(ours, helped=ours.helped or bool(stored and stored.helped))
            self.saved = self._library.keep(self.match, ours)
            return
        # Another tab acted at the same moment.
        saved, standing = self._library.receive(self.match, ours)
        if standing == BEHIND:
            self.saved = replace(self.saved, key=saved.key)
            self.follow()
        else:
            self.saved = saved
        if saved.key != ours.key:
            self.forked()

    def follow(self) -> None:
        """Show here what another tab played."""
        stored = self._library.find(self.saved.key)
        if stored and stored.code != self.saved.code and (match := self._library.open(stored)):
            self.match, self.saved = match, stored
            self.epoch += 1
            super().moved()
