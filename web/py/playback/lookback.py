"""Finding earlier steps that are to be shown again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engines.core import CHANCE, View
from ..match.match import SEAT_ACTIONS
from .source import MatchSource

LONGEST = 24  # steps


def is_play(view: View[Any]) -> bool:
    """Whether the view follows a player's move, and not a deal, a roll or a forfeit."""
    return view.actor not in (None, CHANCE) and view.action not in SEAT_ACTIONS


def is_latest_round(end: View[Any], now: View[Any]) -> bool:
    """Whether no later round has been counted. What Aznif's ends scored since is left out."""
    since = now.table.get("scored", [0] * now.seats)
    return end.scores in (now.scores, [score - made for score, made in zip(now.scores, since)])


def recap_start(source: MatchSource, seat: int | None, end: int, hidden: bool) -> int:
    """The step at which `seat` last acted; with hidden hands, no earlier than the deal."""
    start = end
    while start > max(source.first, end - LONGEST):
        actor = source.view(seat, start).actor
        if actor == seat:
            break
        start -= 1
        if actor == CHANCE and hidden:
            break
    return start


def unanswered_round(
    source: MatchSource, seat: int | None, stops_at: Callable[[View[Any]], bool]
) -> View[Any] | None:
    """The last round's end, unless everybody here has played since."""
    waiting = set(source.here)
    for at in range(source.last, max(source.first - 1, source.last - LONGEST), -1):
        view = source.view(seat, at)
        if stops_at(view):
            return view
        waiting -= {view.actor}
        if source.here and not waiting:
            break
    return None
