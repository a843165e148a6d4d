"""Make the challenges: `python -m datagen.tawli.levels`.

Positions come from the bot's own rounds. A best play is GNU Backgammon's, at 2-ply.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from joodi import challenges
from joodi.bots import choose
from joodi.bots.tawli.race import is_race
from joodi.challenges import PLAYING, WON, Level
from joodi.challenges.goals.tawli import COUNTS
from joodi.engines.core import Chance
from joodi.engines.tawli.board import BAR, CHECKERS, OFF, Board, Dice, pips, rearmost, to_play
from joodi.engines.tawli.dice import ROLLS
from joodi.engines.tawli.notation import write
from joodi.engines.tawli.rules import Tawli
from joodi.engines.tawli.state import MOVE, State
from joodi.engines.tawli.turn import Turn
from support.tawli.oracle import oracle
from support.tawli.turns import choices

RULES = Tawli(2, {"target": 3, "dice": "rolled"})
STARS = ((3, 0.015), (2, 0.03), (1, 0.045))  # by the equity that a play loses
Maker = Callable[[Turn], "Level | None"]


def level_at(turn: Turn, goal: dict[str, Any], solution: list[str], **more: Any) -> Level:
    state = State(turn.start, 3, phase=MOVE, dice=tuple(turn.before["dice"]))
    return Level("tawli", "", goal, solution, RULES.write_position(state), **more)


def counting(kind: str, wanted: int, suits: Callable[[Turn], object], lesson: str = "") -> Maker:
    """A goal that few plays meet, and that the best play is among."""

    def make(turn: Turn) -> Level | None:
        count_of = partial(COUNTS[kind], turn.start)
        met = [board for board in turn.plays if count_of(board) >= wanted]
        if not (met and suits(turn)) or 2 * len(met) > len(turn.plays):
            return None
        best = max(zip(oracle().equities(list(turn.plays), 0), turn.plays))[1]
        if best not in met or count_of(turn.start) >= wanted:
            return None
        goal = {"kind": kind} if kind == "safe" else {"kind": kind, "count": wanted}
        return level_at(turn, goal, [turn.spelled(best)], lesson=lesson)

    return make


def best_play(gap: float, fewest: int, bearing_off: bool = False) -> Maker:
    """One play is better than the next by about `gap`, among at least so many."""

    def make(turn: Turn) -> Level | None:
        outcomes = list(turn.plays)
        home = rearmost(turn.start.mine) <= 6
        if len(outcomes) < fewest or is_race(turn.start) or home != bearing_off:
            return None
        for plies in (0, 2):
            found = oracle().chances(map(Board.flipped, outcomes), plies)
            # With a mars worth 2, and no triple.
            worths = [1 - 2 * win - mars + lost for win, mars, _, lost, _, _ in found]
            (top, best), (second, _), *_ = sorted(zip(worths, outcomes), reverse=True)
            if not gap <= top - second < gap * 1.6:
                return None
        stars = {
            turn.spelled(board): next(stars for stars, most in STARS if top - worth <= most)
            for worth, board in zip(worths, outcomes)
            if top - worth <= STARS[-1][1]
        }
        return level_at(turn, {"kind": "best", "stars": stars}, [turn.spelled(best)])

    return make


def way_off(board: Board, rolls: list[Dice]) -> list[str] | None:
    dice = [die for roll in rolls for die in to_play(roll)]
    if sum(dice) < pips(board.mine) or len(dice) < CHECKERS - board.mine[OFF]:
        return None
    reached: dict[Board, list[str]] = {board: []}
    for roll in rolls:
        if any(each.mine[OFF] == CHECKERS for each in reached):
            return None
        reached = {
            after: [*way, write(before, after, hops)]
            for before, way in reached.items()
            for after, hops in RULES.movement.plays(before, roll).items()
        }
    return next((way for each, way in reached.items() if each.mine[OFF] == CHECKERS), None)


def bear_off(turns: int, lesson: str = "") -> Maker:
    """The coming rolls are shown. Outside the lesson, the weakest bot's way falls short."""

    def make(turn: Turn) -> Level | None:
        board, own = turn.start, CHECKERS - turn.start.mine[OFF]
        slow = CHECKERS - board.theirs[OFF] > 4 * (turns - 1)
        if not (is_race(board) and slow and 2 * turns - 1 <= own <= 2 * turns + 3):
            return None
        for number in range(1 if lesson else 40):
            # The other seat's rolls fall between the player's.
            seed = f"tawli {number}"
            coming = [
                RULES.draw_lots(RULES.start(), Chance(seed, 2 * n + 1)) for n in range(turns - 1)
            ]
            rolls = [tuple(turn.before["dice"]), *(ROLLS[roll] for roll in coming)]
            if solution := way_off(board, rolls):
                shown = [f"{max(roll)}-{min(roll)}" for roll in rolls]
                goal = {"kind": "bear_off", "count": turns, "rolls": shown}
                level = level_at(turn, goal, solution, seed=seed, opponent=1, lesson=lesson)
                if lesson or not weakest_wins(level, "try"):
                    return level
        return None

    return make


def weakest_wins(level: Level, seed: str) -> bool:
    match = challenges.start(level)
    while (standing := challenges.judge(level, match)).state == PLAYING:
        view = match.view(match.turn)
        match.play(choose("tawli", view, 1, f"{seed}:{len(match.steps)}"))
    return standing.state == WON


def double(turn: Turn) -> bool:
    return len(turn.left) == 4


def plain(turn: Turn) -> bool:
    return not (double(turn) or turn.start.mine[BAR] or is_race(turn.start))


PLAN = [
    counting("close", 1, lambda turn: plain(turn) and turn.start.mine == Tawli.set_up, "move"),
    counting("hit", 1, plain, "hit"),
    counting("hit", 1, lambda turn: turn.start.mine[BAR] and not double(turn), "bar"),
    counting("close", 2, lambda turn: double(turn) and not is_race(turn.start), "double"),
    counting("safe", 1, plain, "safe"),
    counting("off", 1, lambda turn: not double(turn) and rearmost(turn.start.mine) > 7, "home"),
    bear_off(2, "high_die"),
    counting("wall", 6, plain, "wall"),
    counting("hit", 2, plain),
    best_play(0.3, 4),
    best_play(0.2, 6),
    best_play(0.12, 3, bearing_off=True),
    bear_off(2),
    best_play(0.16, 8),
    best_play(0.13, 10),
    bear_off(3),
    best_play(0.11, 12),
    best_play(0.09, 14),
    bear_off(3),
    best_play(0.08, 16),
    best_play(0.07, 18),
    bear_off(4),
    best_play(0.06, 20),
    best_play(0.05, 24),
]


def made(number: int, make: Maker) -> Iterator[Level]:
    hard = number > len(PLAN) - 10
    for turn, _ in choices(f"level {number}", 3):
        level = make(turn)
        if level is None:
            continue
        wins = (weakest_wins(level, f"try {n}") for n in range(40))
        if not hard or not any(wins):
            yield replace(level, id=f"tawli-{number:02}")


def main() -> None:
    """Levels that exist are kept, since players' progress is stored under their ids."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    path = Path(challenges.__file__).parent / "levels" / "tawli.json"
    listed = json.loads(path.read_bytes()) if path.exists() else []
    blank = vars(Level("tawli", "", {}, []))
    for number, make in list(enumerate(PLAN, 1))[len(listed) :]:
        level = next(made(number, make))
        listed.append({name: value for name, value in vars(level).items() if value != blank[name]})
        lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in listed)
        path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
        print(level.id, level.solution, flush=True)


if __name__ == "__main__":
    main()
