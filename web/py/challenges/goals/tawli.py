"""Tawli's goals. All but `bear_off` are met, or missed, in one turn."""

from __future__ import annotations

from collections.abc import Callable

from ...engines.tawli.board import BAR, CHECKERS, OFF, Board
from ...engines.tawli.dice import is_turn
from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals


def _closed(board: Board) -> int:
    return sum(count > 1 for count in board.mine[1:BAR])


def _wall(board: Board) -> int:
    row = "".join("x" if count > 1 else " " for count in board.mine[1:BAR])
    return max(map(len, row.split(" ")))


# What each goal counts, from the boards before and after the turn.
COUNTS: dict[str, Callable[[Board, Board], int]] = {
    "close": lambda before, after: _closed(after) - _closed(before),
    "hit": lambda before, after: after.theirs[BAR] - before.theirs[BAR],
    "off": lambda before, after: after.mine[OFF] - before.mine[OFF],
    "wall": lambda _, after: _wall(after),
    "safe": lambda _, after: 1 not in after.mine[1:],
}


def judge(level: Level, match: Match) -> Standing:
    goal = level.goal
    turns = [step for step in match.steps if step.seat == level.seat and is_turn(step.action)]
    if goal["kind"] == "bear_off":
        board = (turns or match.steps)[-1].state.board_of(level.seat)
        return _bearing_off(CHECKERS - board.mine[OFF], goal["count"] - len(turns), match)
    if not turns:
        return Standing(LOST, note="ended") if match.result else Standing(PLAYING)
    if goal["kind"] == "best":
        stars = goal["stars"].get(turns[0].action, 0)
        if not stars:
            return Standing(LOST, note="weaker")
        return Standing(WON, stars, "" if stars == 3 else "nearly")
    before, after = (step.state.board_of(level.seat) for step in (match.steps[0], turns[0]))
    if COUNTS[goal["kind"]](before, after) >= goal.get("count", 1):
        return Standing(WON, 3)
    return Standing(LOST, note=goal["kind"])


def _bearing_off(checkers: int, turns: int, match: Match) -> Standing:
    if not checkers:
        return Standing(WON, 3)
    if not turns:
        return Standing(LOST, note="left", facts={"count": checkers})
    if match.result:
        return Standing(LOST, note="ended")
    return Standing(PLAYING, note="turns", facts={"count": turns})


PLUGIN = GameGoals(judge)
