"""Goals of dominoes. A level is the rest of one round; winning it by `par` earns three stars."""

from __future__ import annotations

from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals

# How the round must end, for the kinds of goal that say.
ENDINGS = {"out": "out", "out_with": "out", "block": "blocked", "block_with": "blocked"}


def judge(level: Level, match: Match) -> Standing:
    goal, ending = level.goal, match.state.ending
    if level.seat in match.steps[-1].left or (match.result and not ending):
        return Standing(LOST, note="gave_up")
    if not ending:
        return Standing(PLAYING, note="par", facts={"par": goal["par"]})
    if level.seat not in ending.winners:
        return Standing(LOST, note="beaten" if ending.winners else "tie")
    if ENDINGS.get(goal["kind"], ending.reason) != ending.reason:
        return Standing(LOST, note=f"won_{ending.reason}")
    facts = {"points": ending.points, "par": goal["par"]}
    if ending.points < goal.get("points", 0):
        return Standing(LOST, note="too_few", facts=facts)
    stars = 1 + (3 * ending.points >= 2 * goal["par"]) + (ending.points >= goal["par"])
    return Standing(WON, stars, "won", facts)


PLUGIN = GameGoals(judge)
