"""Make the levels of dominoes: `python -m datagen.dominoes.levels`.

Each is a moment from a seeded round. It is kept only if the level-5 bot, which sees no more than
the player does, meets the goal with two different seeds: no level rests on a blind guess.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from datagen.attempts import Attempt, attempt, make_levels, too_easy
from joodi import Match
from joodi.challenges import WON, Level
from joodi.engines.core import View
from support.greedy.dominoes import heaviest
from support.policies import bot, play_out

PARTNERS = "partners"


class Plan(NamedTuple):
    kind: str
    tiles: int  # in the player's hand
    opponent: int
    weak_wins: int  # the most that the level-1 bot may win of TRIES
    seats: int = 2
    lesson: str = ""
    variant: str = "standard"
    points: int = 0  # the least that it may ask for; the last ten ask for nearly par


TRIES = 40
PLANS = [
    Plan("out", 2, 2, 39, lesson="match"),
    Plan("out", 2, 2, 28, lesson="ends"),
    Plan("out", 2, 2, 39, lesson="draw"),
    Plan("block", 3, 2, 28, lesson="block"),
    Plan("out", 3, 2, 20, lesson="passes"),
    Plan("points", 3, 2, 20, lesson="points", points=25),
    Plan("out", 3, 3, 16, seats=3),
    Plan("block", 3, 3, 14),
    Plan("team", 3, 3, 14, 4, "partners", PARTNERS),
    Plan("out", 4, 3, 10),
    Plan("block", 4, 3, 8, seats=3),
    Plan("points", 4, 3, 6, points=40),
    Plan("out", 4, 3, 5, seats=4),
    Plan("team", 4, 3, 4, 4, variant=PARTNERS),
    Plan("out_with", 5, 3, 0, points=20),
    Plan("block_with", 5, 3, 0, points=25),
    Plan("points", 6, 3, 0, seats=3, points=35),
    Plan("out_with", 6, 3, 0, points=35),
    Plan("points", 6, 3, 0, 4, variant=PARTNERS, points=30),
    Plan("block_with", 6, 4, 0, points=40),
    Plan("out_with", 7, 4, 0, points=45),
    Plan("points", 7, 4, 0, 4, variant=PARTNERS, points=35),
    Plan("block_with", 7, 4, 0, points=50),
    Plan("points", 8, 4, 0, points=60),
]


def for_points(view: View[Any], seed: str) -> str:
    """Level 5, playing as if the round's points counted toward a long match."""
    return bot(5)(replace(view, options={**view.options, "target": 151}), seed)


def moments(number: int, plan: Plan) -> Iterator[Level]:
    options: dict[str, Any] = {"variant": plan.variant, "target": 0}
    goal = {"kind": plan.kind, "par": 0, **({"points": plan.points} if plan.points else {})}
    for deal in count():
        match = Match.new("dominoes", plan.seats, f"level {number} {deal}", options)
        play_out(match, [bot(2)] * plan.seats)
        for at in range(2, len(match.steps) - 1):
            view = match.view(0, at)
            choice = len(view.moves) > 1 or (plan.lesson in ("match", "draw") and view.moves)
            if choice and len(view.table["hand"]) == plan.tiles:
                yield Level(
                    "dominoes",
                    f"dominoes-{number}",
                    goal,
                    [],
                    match.position(at),
                    seats=plan.seats,
                    options=options,
                    opponent=plan.opponent,
                    lesson=plan.lesson,
                )
                break


def teaches(lesson: str, solved: Attempt) -> bool:
    first, actions = solved.match.view(0, 0), solved.actions
    stuck = [action for action in actions if action in ("draw", "pass")]
    if lesson == "draw":
        return actions[0] == "draw" and len(actions) <= 5
    if lesson == "ends":
        return not stuck and len({move[:3] for move in first.moves}) == 1
    if lesson == "passes":
        recent = first.table["events"][-4:]
        return not stuck and any(each["seat"] and each["action"] == "draw" for each in recent)
    return len(stuck) <= (0 if lesson else 2)


def solve(level: Level, plan: Plan) -> Level | None:
    # The cheap tests come first.
    if not plan.weak_wins and attempt(level, bot(4)).standing.state != WON:
        return None
    solved = attempt(level, for_points)
    par = solved.standing.facts["points"] if solved.standing.state == WON else 0
    if not par or not teaches(plan.lesson, solved):
        return None
    asked = {} if plan.weak_wins else {"points": par - par % 5}
    level = replace(level, goal={**level.goal, **asked, "par": par}, solution=solved.actions)
    if not plan.lesson and attempt(level, heaviest).standing.state == WON:
        return None
    if too_easy(level, TRIES, plan.weak_wins):
        return None
    return level if attempt(level, for_points, "again").standing.state == WON else None


def make(number: int) -> Level:
    plan = PLANS[number - 1]
    return next(filter(None, (solve(level, plan) for level in moments(number, plan))))


if __name__ == "__main__":
    make_levels("dominoes", len(PLANS), make)
