"""How far back a player may go."""

from __future__ import annotations

from collections.abc import Collection

from ..engines.core import CHANCE
from .match import SEAT_ACTIONS, Match


def undo_point(match: Match, people: Collection[int]) -> int | None:
    """The step just before the last choice that one of `people` made, if it may be taken back."""
    rules, steps = match.rules, match.steps
    if match.result:
        return None
    for at in range(len(steps) - 1, 0, -1):
        seat, action = steps[at].seat, steps[at].action
        if action in SEAT_ACTIONS:
            return None
        if rules.hidden:
            # Only the last action, and only if it showed no hidden tile or card.
            return at - 1 if seat in people and not rules.reveals(action) else None
        if seat == CHANCE and rules.typed_in():
            return at - 1
        # Going back to a forced move would only play it again.
        if seat in people and len(rules.moves(steps[at - 1].state)) != 1:
            return at - 1
    return None
