"""Goals of billiards. A level allows `count` shots; `par` or fewer earn three stars.

A scratch always loses, and so does giving up the table, so the other seat never plays.
"""

from __future__ import annotations

from ...engines.billiards.simulation import BALL, CUSHION, Impact, simulate
from ...engines.billiards.state import Last, State
from ...engines.billiards.table import CUE
from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals

# The pockets along each cushion. Brushing it on the way to one of them is not a bank.
BESIDE = ((0, 1, 2), (0, 1, 2), (3, 4, 5), (3, 4, 5), (0, 3), (2, 5))
TRICKS = ("bank", "kick", "combo")


def judge(level: Level, match: Match) -> Standing:
    goal, state = level.goal, match.state
    shots = sum(entry.action.startswith("shoot") for entry in match.record.log)
    if match.result and not state.ending:
        return Standing(LOST, note="gave_up")
    if last := state.last:
        if fault := _fault(level, state, last):
            return Standing(LOST, note=fault)
        if _met(goal["kind"], state, last):
            return Standing(WON, max(1, min(3, 3 + goal["par"] - shots)), "won", {"count": shots})
        if goal["kind"] in TRICKS and last.pots:
            return Standing(LOST, note=f"no_{goal['kind']}")
        if state.turn != level.seat or shots >= goal["count"]:
            missed = state.turn != level.seat or not last.pots
            return Standing(LOST, note="missed" if missed else "out_of_shots")
    return Standing(PLAYING, note="left", facts={"count": goal["count"] - shots})


def _fault(level: Level, state: State, last: Last) -> str | None:
    if any(ball == CUE for ball, _ in last.pots):
        return "scratch"
    if state.ending and state.ending.winner != level.seat:
        return last.foul or state.ending.reason
    return last.foul


def _met(kind: str, state: State, last: Last) -> bool:
    if kind in ("pot", "clear", "eight"):
        return state.ending is not None
    if kind == "escape":
        return True
    if not last.pots or state.turn != last.seat:
        return False
    if kind == "combo":
        return any(ball != last.first for ball, _ in last.pots)
    if kind == "kick":
        kinds = [impact.kind for impact in _impacts(last)]
        return BALL in kinds and CUSHION in kinds[: kinds.index(BALL)]
    if kind == "bank":
        banks = [(each.ball, each.other) for each in _impacts(last) if each.kind == CUSHION]
        pockets = dict(last.pots)
        return any(ball in pockets and pockets[ball] not in BESIDE[at] for ball, at in banks)
    return True


def _impacts(last: Last) -> list[Impact]:
    run = simulate(last.before, last.shot)
    run.outcome()
    return run.impacts


PLUGIN = GameGoals(judge)
