"""The tawli bot. Values are for one round, in which a plain win is 1 and a mars 2."""

from __future__ import annotations

from typing import NamedTuple

from ...engines.core import View
from ...engines.tawli.board import OFF, Board
from ...engines.tawli.state import MOVE, Seen
from ...engines.tawli.turn import Turn
from ..effort import Effort, Scored
from ..plugin import GameBot, Score
from . import cube
from .race import effort as race_effort
from .race import is_race
from .search import Ranked, at_a_glance, ranked, reconsidered
from .worth import Valuer, valuer


class Level(NamedTuple):
    blur: float  # the spread of its misjudgements
    timid: float  # how much it fears each lone checker of its own, exposed or not
    candidates: int  # how many moves it looks ahead from
    margin: float  # how far behind the best such a move may seem


LEVELS = {
    1: Level(0.35, 0.25, 0, 0.0),
    2: Level(0.22, 0.03, 0, 0.0),
    3: Level(0.12, 0.0, 0, 0.0),
    4: Level(0.055, 0.0, 2, 0.02),
    5: Level(0.0, 0.0, 5, 0.06),
}
COUNTS_RACES = 2  # up to this level a race is played by counting pips
EAGER = 2.0  # the bonus for bearing off, in units of `blur`: no beginner misses that


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    level = LEVELS[effort.level]
    if view.table["phase"] != MOVE:
        choices = cube.choices(view).items()
        blurred = [Scored(action, worth + _blur(effort) / 3) for action, worth in choices]
        return sorted(blurred, key=lambda each: -each.value)
    turn, judge = Turn.of(view), valuer(view.options["variant"])
    found = at_a_glance(judge, turn.plays)
    if not is_race(turn.start):
        leaning = _leaning(level, turn.start)
        found = ranked((w + _blur(effort) + _leaning(level, b) - leaning, b) for w, b in found)
    elif effort.level <= COUNTS_RACES:
        found.sort(key=lambda each: race_effort(each[1].mine))
    found = _looked_ahead(judge, found, level, effort)
    return [Scored(turn.spelled(board), worth) for worth, board in found]


def _leaning(level: Level, board: Board) -> float:
    """A bias for bearing off and against lone checkers, so that low levels err as people do."""
    return EAGER * level.blur * board.mine[OFF] - level.timid * board.mine[1:].count(1)


def _blur(effort: Effort) -> float:
    """A random error, bell-shaped, with the level's spread."""
    blur, draw = LEVELS[effort.level].blur, effort.chance.fraction
    return blur and blur * 2 * (draw() + draw() + draw() - 1.5)


def _looked_ahead(judge: Valuer, found: Ranked, level: Level, effort: Effort) -> Ranked:
    close = [each for each in found[: level.candidates] if each[0] > found[0][0] - level.margin]
    deeper: Ranked = []
    for worth, board in close if len(close) > 1 else ():
        if effort.out_of_time():
            break
        deeper.append((reconsidered(judge, worth, board), board))
    if not deeper:
        return found
    # The moves that were not looked into keep their distance from the first.
    deeper = ranked(deeper)
    shift = min(deeper[0][0] - found[0][0], deeper[-1][0] - found[len(deeper) - 1][0])
    return deeper + [(worth + shift, board) for worth, board in found[len(deeper) :]]


def _deep() -> Score:
    from . import deep

    return deep.score


PLUGIN = GameBot(score, deep=_deep)
