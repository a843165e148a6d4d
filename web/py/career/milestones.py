"""The feats that belong to no one game. They are worked out from results alone."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable

from ..engines.core.registry import GAMES
from ..storage.person import name_key
from ..storage.played import HELPED, LOST, RATED, WON, Played
from .ladder import Ladder, Matches, regulars_faced
from .records import people_faced

MASTER, LEGEND = 5, 6  # Hajji Nouri's level, and Dr Layla's
CAFE = range(1, MASTER + 1)  # fixed, or a new level would take the feat from those who have it


class Progress:
    """What a person's matches add up to so far. Only wins without help count as wins."""

    def __init__(self) -> None:
        self.finished = 0
        self.met: Counter[str] = Counter()  # matches against each person
        self.beaten: dict[str, set[int]] = {}  # levels, by game
        self.rating = self.streak = 0  # in the game of the latest win
        self.avenged = 0  # the most losses in a row to one regular that a win has ended
        self._ladders: dict[str, Ladder] = defaultdict(Ladder)
        self._losses: Counter[tuple[str, int]] = Counter()  # in a row, by game and level

    def count(self, played: Played, seat: int) -> None:
        self.finished += 1
        self.met.update({name_key(name) for name, _ in people_faced(played, seat)})
        if played.kind not in (RATED, HELPED):
            return
        game, outcome, levels = played.game, played.outcomes[seat], regulars_faced(played, seat)
        climbed = self._ladders[game]
        climbed.count(played, seat)
        if outcome == WON and played.kind == RATED:
            self.beaten.setdefault(game, set()).update(levels)
            self.rating, self.streak = climbed.rating, climbed.streak
            self.avenged = max([self.avenged, *(self._losses[game, level] for level in levels)])
        for level in levels:
            self._losses[game, level] = self._losses[game, level] + 1 if outcome == LOST else 0


MILESTONES: dict[str, Callable[[Progress], bool]] = {
    "first_win": lambda it: bool(it.beaten),
    "streak_3": lambda it: it.streak >= 3,
    "streak_10": lambda it: it.streak >= 10,
    "revenge": lambda it: it.avenged >= 3,
    "master": lambda it: any(MASTER in levels for levels in it.beaten.values()),
    "whole_cafe": lambda it: any(levels.issuperset(CAFE) for levels in it.beaten.values()),
    "legend": lambda it: any(LEGEND in levels for levels in it.beaten.values()),
    "every_game": lambda it: all(game in it.beaten for game in GAMES),
    "rating_1200": lambda it: it.rating >= 1200,
    "rating_1500": lambda it: it.rating >= 1500,
    "hundred": lambda it: it.finished >= 100,
    "company": lambda it: len(it.met) >= 5,
    "old_rivals": lambda it: max(it.met.values(), default=0) >= 25,
}


def milestones(matches: Matches) -> dict[str, tuple[int, str]]:
    """Each one reached, with the time and the id of the match that reached it."""
    progress, left, reached = Progress(), dict(MILESTONES), {}
    for match, played, seat in matches:
        progress.count(played, seat)
        for feat in [feat for feat, holds in left.items() if holds(progress)]:
            reached[feat] = played.at, match
            del left[feat]
    return reached
