"""Goals of 51. Each level has a `cap` on the points charged, and a `par` for three stars.

A lesson is won by the turn that does what it teaches. Any other level runs to the end of the match.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...engines.fifty_one import melding_for
from ...engines.fifty_one.cards import JOKER
from ...engines.fifty_one.notation import parse
from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals


class Turn(NamedTuple):
    """One finished turn of the player's. Until its discard, a lay-down may be taken back."""

    number: int  # in its round
    verbs: list[str]
    opening: int  # the value of the opening that it made, or 0
    ending: str  # "out" or "hand", if it won the round
    used_joker: bool  # in this round so far


Goal = dict[str, Any]
LESSONS: dict[str, Callable[[Turn, Goal], bool]] = {
    "open": lambda turn, goal: turn.opening > 0,
    "take": lambda turn, goal: turn.opening > 0 and "take" in turn.verbs,
    "add": lambda turn, goal: "add" in turn.verbs,
    "swap": lambda turn, goal: "swap" in turn.verbs,
    "out": lambda turn, goal: bool(turn.ending),
}
DEEDS: dict[str, Callable[[Turn, Goal], bool]] = {
    **LESSONS,
    "open_by": lambda turn, goal: turn.opening > 0 and turn.number <= goal["turn"],
    "open_with": lambda turn, goal: turn.opening >= goal["value"],
    "out_by": lambda turn, goal: bool(turn.ending) and turn.number <= goal["turn"],
    "no_joker": lambda turn, goal: bool(turn.ending) and not turn.used_joker,
    "hand": lambda turn, goal: turn.ending == "hand",
}
TO_WIN = ("win", "comeback")  # "under" asks for nothing but the cap


def judge(level: Level, match: Match) -> Standing:
    goal, kind, result = level.goal, level.goal["kind"], match.result
    points = match.rules.scores(match.state)[level.seat]
    turns = list(turns_of(match, level.seat))
    done = kind in DEEDS and any(DEEDS[kind](turn, goal) for turn in turns)
    facts = {"points": points, "cap": goal["cap"]}
    if lost := _lost(level, match, turns, done):
        return Standing(LOST, note=lost, facts=facts)
    if result or (done and kind in LESSONS):
        stars = 1 + (2 * points <= goal["par"] + goal["cap"]) + (points <= goal["par"])
        return Standing(WON, stars, "points", facts)
    if "turn" in goal and not done:
        this_round = [event for event in match.state.events if event.seat == level.seat]
        turn = 1 + sum(event.action.startswith("discard") for event in this_round)
        return Standing(PLAYING, note="turn", facts={**facts, "turn": turn})
    return Standing(PLAYING, note="done" if done else "points", facts=facts)


def _lost(level: Level, match: Match, turns: list[Turn], done: bool) -> str:
    goal, kind, result = level.goal, level.goal["kind"], match.result
    if level.seat in match.steps[-1].left or (result and not match.state.ending):
        return "gave_up"
    if match.rules.scores(match.state)[level.seat] > goal["cap"]:
        return "over_cap"
    if kind in TO_WIN and result and level.seat not in result.winners:
        return "beaten"
    if done or kind not in DEEDS:
        return ""
    # The levels that ask for an opening have one round, and so one chance.
    if kind == "open_by" and len(turns) >= goal["turn"]:
        return "too_late"
    if kind in ("open_with", "take") and any(turn.opening for turn in turns):
        return "wrong_opening"
    return "missed" if result else ""


def turns_of(match: Match, seat: int) -> Iterator[Turn]:
    melding = melding_for(match.rules.options)
    number, opening, used_joker = 0, 0, False
    verbs: list[str] = []
    for before, step in zip(match.steps, match.steps[1:]):
        if before.state.ending:
            number, used_joker = 0, False
        if step.seat != seat or step.state is before.state:
            continue
        action = parse(step.action)
        verbs.append(action.verb)
        if action.verb == "discard":
            number += 1
            ending = step.state.ending
            way = ending.reason if ending and ending.winner == seat else ""
            yield Turn(number, verbs, opening, way, used_joker)
            verbs, opening = [], 0
            continue
        used_joker = used_joker or JOKER in action.cards
        if action.verb == "meld" and not before.state.opened:
            opening = sum(melding.value(melding.read(group)) for group in action.groups)


PLUGIN = GameGoals(judge)
