"""A match with a cursor in place of play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from ..engines.core import CHANCE, IllegalAction, View
from ..match import Match, Player
from .source import MatchSource

FINGERS_ALONG = 30  # a tap on the slider may miss by one part in so many


class ReviewedMatch(MatchSource):
    pauses = False
    # Given a step, the seat whose hand must show there in place of the chosen one.
    decider: Callable[[int], int | None] = staticmethod(lambda _: None)

    def __init__(self, match: Match, under_way: bool = False) -> None:
        """While a match is `under_way`, the hands of its last round stay hidden."""
        self.match, self.game = match, match.game
        self.end = self.cursor = len(match.steps) - 1
        self.people = [seat for seat, each in enumerate(match.record.players) if not each.bot]
        self.chosen: int | None = next(iter(self.people), 0)
        self.fork: int | None = None  # the step from which a line is being shown
        self._shown = match  # or that line
        self._own = self.people[0] if len(self.people) == 1 else None
        self._hidden_from = _last_deal(match) if under_way and match.rules.hidden else None
        self._choose_viewer()

    @property
    def players(self) -> Sequence[Player]:
        return self.match.record.players

    @property
    def left(self) -> Sequence[int]:
        return self._shown.steps[self.cursor].left

    @property
    def here(self) -> Sequence[int]:
        return ()

    @property
    def last(self) -> int:
        return self.cursor

    @property
    def place(self) -> int:
        """The step of the match itself."""
        return self.cursor if self.fork is None else self.fork

    def hides_hands(self, at: int) -> bool:
        return self._hidden_from is not None and at >= self._hidden_from

    def may_see(self, seat: int | None, at: int) -> bool:
        return not self.hides_hands(at) or seat in (self._own, None)

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self._shown.view(seat if self.may_see(seat, at) else self._own, at)

    def play(self, action: str, seat: int) -> None:
        raise IllegalAction("match_over")

    def clocks(self) -> Sequence[int] | None:
        return self.match.steps[self.place].clocks

    def over(self, view: View[Any]) -> bool:
        return False

    def go(self, at: int) -> None:
        """To a step of the match. One step on is animated; any other move is a jump."""
        at = max(0, min(self.end, at))
        self.epoch += at != self.cursor + 1 or self.fork is not None
        self.cursor, self.fork, self._shown = at, None, self.match
        self.refresh()

    def go_near(self, at: int, stops: Sequence[int]) -> None:
        """For a finger on the slider: a jump that lands beside one of `stops` goes to it."""
        reach = self.end // FINGERS_ALONG
        nearest = min(stops, key=lambda stop: abs(stop - at), default=at)
        self.go(nearest if abs(nearest - at) <= reach < abs(self.place - at) else at)

    def step(self, by: int) -> None:
        """Along the line, while one is shown. Stepping back to its start leaves it."""
        at = self.cursor + by
        if self.fork is None or at <= self.fork:
            self.go(at)
        elif at < len(self._shown.steps):
            self.epoch += by != 1
            self.cursor = at
            self.changed()

    def watch(self, seat: int | None) -> None:
        self.chosen = seat
        self.refresh()

    def refresh(self) -> None:
        self._choose_viewer()
        self.changed()

    def _choose_viewer(self) -> None:
        deciding = self.decider(self.place) if self.match.rules.hidden else None
        seat = self.chosen if deciding is None else deciding
        self.watching = seat if self.may_see(seat, self.place) else self._own

    # A line: other actions than were played, from the cursor on.

    def show_line(self, actions: Sequence[str]) -> None:
        """It ends at an action that is refused, and before a deal or a roll."""
        line = copy(self.match)
        line.record, line.steps = replace(line.record, log=list(line.record.log)), list(line.steps)
        line.rewind(start := self.place)
        with suppress(IllegalAction):
            for count, action in enumerate(actions, start + 2):
                line.play(action)
                if line.steps[count:]:
                    del line.steps[count:]
                    break
        self.epoch += 1
        self.cursor, self.fork, self._shown = start, start, line
        self.changed()

    def line(self) -> list[tuple[View[Any], str]]:
        """Each action of the line that is shown, after the view that it is played on."""
        steps = self._shown.steps
        shown = range(self.place + 1, len(steps)) if self.fork is not None else ()
        return [(self._shown.view(steps[at].seat, at - 1), steps[at].action) for at in shown]


def _last_deal(match: Match) -> int:
    steps = match.steps
    drawn = (at for at in reversed(range(len(steps))) if steps[at].seat == CHANCE)
    return next((at for at in drawn if match.rules.chance(steps[at - 1].state) == "deal"), 0)
