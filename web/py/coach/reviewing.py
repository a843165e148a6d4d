"""Going through a match, one decision at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..bots.effort import DEEP, Effort
from ..engines.core import CHANCE, Chance, View
from ..match import Match
from ..match.match import SEAT_ACTIONS
from .plugin import coach_for
from .verdict import Line, Luck, Verdict

LEVEL = 3  # of the effort that a game's judge is given
NOTABLE_LUCK = 5  # times the coach's `half_loss`


def review(match: Match) -> Iterator[Verdict]:
    """A verdict on each decision that had a choice, in order. The match need not be over."""
    for step in played_steps(match):
        seat, action = match.steps[step][:2]
        if verdict := judge(match.view(seat, step - 1), action, step):
            yield verdict


def luck(match: Match) -> Iterator[Luck]:
    """What each roll gave. Nothing, in a game whose coach does not measure it."""
    for step in chance_steps(match):
        if found := luck_of(match.view(None, step - 1), match.view(None, step), step):
            yield found


def accuracy(verdicts: Iterable[Verdict], seat: int) -> float | None:
    """From 0 to 100. None if the seat had no choice to make."""
    own = [verdict.accuracy for verdict in verdicts if verdict.seat == seat]
    return 100 * sum(own) / len(own) if own else None


def played_steps(match: Match) -> list[int]:
    no_moves = (*match.rules.any_time, *SEAT_ACTIONS)
    return [
        at
        for at, step in enumerate(match.steps)
        if step.seat not in (None, CHANCE) and step.action not in no_moves
    ]


def chance_steps(match: Match) -> list[int]:
    return [at for at, step in enumerate(match.steps) if step.seat == CHANCE]


def effort(time_cap: float | None = None, level: int = LEVEL) -> Effort:
    """Always the same seed, so that a verdict depends on nothing but the view and the action."""
    return Effort(level, Chance("coach"), time_cap)


def deeper_look(match: Match, step: int) -> Verdict | None:
    """Level 6's verdict on the decision at `step`. None if there was no choice to make."""
    if step not in played_steps(match):
        return None
    seat, action = match.steps[step][:2]
    return judge(match.view(seat, step - 1), action, step, level=DEEP)


def lines(view: View[Any], time_cap: float | None = None, level: int = LEVEL) -> list[Line]:
    coach = coach_for(view)
    if level == DEEP and coach.deeper and (deep_lines := coach.deeper().lines):
        return deep_lines(view, effort(time_cap, DEEP))
    return coach.lines(view, effort(time_cap)) if coach.lines else []


def judge(
    view: View[Any], played: str, step: int, time_cap: float | None = None, level: int = LEVEL
) -> Verdict | None:
    coach = coach_for(view)
    if level == DEEP and coach.deeper:
        found = coach.deeper().judge(view, played, effort(time_cap, DEEP))
    else:
        found = coach.judge(view, played, effort(time_cap))
    if found is None or view.seat is None:
        return None
    share = 0.5 ** (found.loss / coach.half_loss)
    return Verdict(view.seat, step, played, accuracy=round(share, 3), **found._asdict())


def luck_of(before: View[Any], after: View[Any], step: int) -> Luck | None:
    coach = coach_for(after)
    found = coach.luck(before, after) if coach.luck else None
    if found is None:
        return None
    seat, gain = found
    return Luck(seat, step, gain, abs(gain) >= NOTABLE_LUCK * coach.half_loss)
