"""Make the levels of 51: `python -m datagen.fifty_one.levels`.

Each is a seeded deal, kept only if the level-5 bot meets the goal while seeing no more than the
player does. What the bot is charged becomes the par, and the cap lies a little above it.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from datagen.attempts import Attempt, attempt, make_levels, too_easy
from joodi import Match
from joodi.challenges import WON, Level
from joodi.challenges.goals.fifty_one import LESSONS, turns_of
from joodi.engines.core import View
from joodi.engines.fifty_one import melding_for
from joodi.engines.fifty_one.cards import DEALT, JOKER
from joodi.engines.fifty_one.solver import legal_laydowns
from support.policies import Policy, bot, play_out

TRIES = 30
NO_CAP = 999
HAND = "hand"


class Plan(NamedTuple):
    kind: str
    slack: int  # between par and the cap
    opponent: int
    rounds: int = 1
    seats: int = 2
    asks: tuple[str, int] | None = None
    variant: str = "standard"
    lesson: str = ""


PLANS = [
    Plan("open", 100, 1, lesson="open"),
    Plan("take", 90, 1, lesson="take"),
    Plan("add", 80, 1, lesson="add"),
    Plan("swap", 75, 1, lesson="swap"),
    Plan("out", 70, 1, lesson="out"),
    Plan("under", 50, 1, lesson="cap"),
    Plan("open_by", 45, 1, asks=("turn", 6)),
    Plan("win", 60, 1, rounds=3),
    Plan("open_with", 40, 2, asks=("value", 60)),
    Plan("under", 30, 2, seats=3),
    Plan("no_joker", 55, 2, rounds=3),
    Plan("comeback", 40, 2, rounds=3, asks=("behind", 15)),
    Plan("open_by", 28, 2, seats=3, asks=("turn", 5)),
    Plan("open_with", 26, 2, asks=("value", 70)),
    Plan("win", 45, 2, rounds=3, variant=HAND, lesson="hand"),
    Plan("out_by", 35, 3, rounds=3, asks=("turn", 9)),
    Plan("under", 18, 3, seats=4),
    Plan("comeback", 25, 3, rounds=5, asks=("behind", 35)),
    Plan("open_by", 16, 3, seats=4, asks=("turn", 4)),
    Plan("win", 22, 3, rounds=3, seats=3),
    Plan("open_with", 14, 3, seats=3, asks=("value", 75)),
    Plan("no_joker", 20, 3, rounds=3),
    Plan("under", 15, 4, rounds=3),
    Plan("open_with", 12, 4, asks=("value", 80)),
    Plan("comeback", 15, 4, rounds=5, asks=("behind", 60)),
    Plan("hand", 40, 4, rounds=3, variant=HAND, lesson="whole_hand"),
    Plan("out_by", 12, 4, rounds=3, asks=("turn", 7)),
    Plan("win", 10, 4, rounds=3, seats=4),
    Plan("open_with", 8, 5, seats=3, asks=("value", 90)),
    Plan("no_joker", 8, 5, rounds=3),
    Plan("comeback", 6, 5, rounds=5, asks=("behind", 90)),
    Plan("win", 5, 5, rounds=5),
]


def aiming_at(goal: dict[str, Any]) -> Policy:
    """Level 5, held back where the goal asks for what it would not do of itself."""

    def act(view: View[Any], seed: str) -> str:
        seen, kind = view.table, goal["kind"]
        if kind == "no_joker" and seen["round"] == 1 and f"discard {JOKER}" in view.moves:
            return f"discard {JOKER}"
        waits = kind == "open_with" or (kind == "hand" and seen["round"] == 1)
        if waits and not seen["opened"][0] and seen["phase"] in ("play", "draw"):
            if seen["phase"] == "draw":
                return "draw" if kind == "hand" else bot(5)(view, seed)
            for way in legal_laydowns(seen["hand"], melding_for(view.options), opened=False):
                if len(way.cards) == DEALT if kind == "hand" else way.value >= goal["value"]:
                    return way.action
            only_throws = "throw" if kind == "hand" else "opened"
            view = replace(view, table={**seen, "phase": only_throws})
        return bot(5)(view, seed)

    return act


def candidates(number: int, plan: Plan) -> Iterator[Level]:
    options: dict[str, Any] = {"variant": plan.variant, "rounds": plan.rounds}
    goal = {"kind": plan.kind, **dict([plan.asks] if plan.asks else []), "cap": NO_CAP, "par": 0}
    for deal in count():
        seed = f"level {number} {deal}"
        level = Level("fifty_one", f"fifty_one-{number}", goal, [], None, seed, plan.seats)
        level = replace(level, options=options, opponent=plan.opponent, lesson=plan.lesson)
        match = Match.new("fifty_one", plan.seats, seed, options)
        if plan.kind in LESSONS:
            yield from (replace(level, position=each) for each in turn_starts(match))
        elif plan.asks and plan.kind == "comeback":
            yield replace(level, position=two_rounds_left(match, plan.rounds, plan.asks[1]))
        elif plan.kind not in ("no_joker", "hand") or JOKER in match.state.hands[0]:
            yield level


def turn_starts(match: Match) -> Iterator[str]:
    play_out(match, [bot(2)] * match.seats)
    for at, step in enumerate(match.steps[2:-1], 2):
        if step.state.turn == 0 and step.state.phase == "draw" and step.state.discards:
            yield json.dumps({**json.loads(match.position(at)), "events": []})


def two_rounds_left(match: Match, rounds: int, behind: int) -> str:
    lost = rounds - 2
    sheet = [[behind // lost + (row < behind % lost), 0] for row in range(lost)]
    return json.dumps({**json.loads(match.position()), "sheet": sheet})


def suits(plan: Plan, solved: Attempt) -> bool:
    """A lesson is done in one turn. In any other level, the goal takes some play."""
    turns = list(turns_of(solved.match, 0))
    if plan.kind in LESSONS:
        took = solved.actions[0] == "take"
        return len(turns) == 1 and len(solved.actions) <= 4 and took == (plan.kind == "take")
    if plan.kind == "open_by" and plan.asks:
        return bool(turns[plan.asks[1] - 1 :] and turns[plan.asks[1] - 2].opening)
    return not any(turn.opening for turn in turns[:2])


def make(number: int) -> Level:
    plan = PLANS[number - 1]
    for level in candidates(number, plan):
        solved = attempt(level, aiming_at(level.goal))
        if solved.standing.state != WON or not suits(plan, solved):
            continue
        par = solved.standing.facts["points"]
        worst = max(solved.match.rules.scores(step.state)[0] for step in solved.match.steps)
        goal = {**level.goal, "cap": worst + plan.slack, "par": par}
        level = replace(level, goal=goal, solution=solved.actions)
        if number <= 8:
            return level
        # From level 9 on, the weakest bot wins ever less often, and then never.
        if not too_easy(level, *((TRIES, 0) if number > 22 else (8, (22 - number) // 3))):
            return level
    raise AssertionError("candidates never end")


if __name__ == "__main__":
    make_levels("fifty_one", len(PLANS), make)
