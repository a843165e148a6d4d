"""The day's challenge: the date alone decides it, so it is the same for all, and offline."""

from __future__ import annotations

from ..coach.puzzle import Puzzle, puzzles
from ..engines.core import Chance
from ..engines.core.registry import GAMES, game_of_day
from .level import PUZZLE, Level, levels

HARDEST_LEFT_OUT = 4  # one puzzle in so many


def daily(day: int) -> Level:
    """`day` counts from 1970. The games take turns, and no puzzle returns until all have come."""
    puzzle = daily_puzzle(day)
    if puzzle is None:
        return daily_level(day)
    return Level(
        puzzle.game,
        puzzle.id,
        {"kind": PUZZLE, "answers": puzzle.answers},
        puzzle.answers[:1],
        puzzle.position,
        puzzle.seed,
        puzzle.seats,
        puzzle.match().turn or 0,
        puzzle.options,
        actions=puzzle.actions,
    )


def daily_puzzle(day: int) -> Puzzle | None:
    """None if the day's game has no puzzles."""
    game = game_of_day(day)
    try:
        pool = sorted(puzzles(game), key=lambda each: (each.rating, each.id))
    except FileNotFoundError:
        return None
    pool = pool[: len(pool) - len(pool) // HARDEST_LEFT_OUT]
    return Chance("daily", game).shuffled(pool)[day // len(GAMES) % len(pool)]


def daily_level(day: int) -> Level:
    """For a game with no puzzles, and for an attempt that began before the game had any."""
    game = game_of_day(day)
    pool = [level for level in levels(game) if not level.lesson]
    return Chance("daily", game).shuffled(pool)[day // len(GAMES) % len(pool)]
