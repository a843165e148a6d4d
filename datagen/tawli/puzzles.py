"""Make the puzzles: `python -m datagen.tawli.puzzles`.

Positions come from the bot's own rounds. The answer is GNU Backgammon's at 2-ply, and beats every
other action by a clear gap. The coach must agree with it, so that it can say why.
"""

from __future__ import annotations

import argparse
import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from joodi import coach
from joodi.bots import choose
from joodi.bots.tawli import cube
from joodi.bots.tawli.race import is_race
from joodi.bots.tawli.search import at_a_glance
from joodi.bots.tawli.worth import valuer
from joodi.coach.puzzle import Puzzle
from joodi.engines.core import Chance
from joodi.engines.tawli.board import HOME, Board, pips, rearmost
from joodi.engines.tawli.gnubg_id import write_board
from joodi.engines.tawli.state import MOVE, State
from joodi.engines.tawli.turn import Turn
from support.tawli.oracle import WORK, finishes, oracle
from support.tawli.turns import choices

from .levels import RULES

WANTED = {
    "opening": 100,
    "contact": 240,
    "bear_off": 70,
    "race": 30,
    **dict.fromkeys(("double", "roll", "take", "drop"), 15),
}
GAP, RACE_GAP, CUBE_GAP = 0.07, 0.04, 0.12  # a race is judged more exactly, and has smaller gaps
FEWEST_PLAYS = 3
NEARLY_EVEN = 140  # pips: while both sides have so many, it is the opening
RIVALS = 8  # the best plays at 0-ply, which are judged at 2-ply
# The cubeless equities at which each answer is looked for, where the other one is tempting.
TEMPTING = {"roll": (0.25, 0.36), "double": (0.46, 0.6), "take": (0.42, 0.54), "drop": (0.6, 0.75)}
SPARED = 0.6  # the share of turns that are passed over, so that one round gives few puzzles
STRETCH = 100  # turns in a row, from one round after another
CUBE_OPTIONS = {"variant": "cube", "target": 7}
EASIEST, HARDEST = 600, 2400
SOLVERS, TRIES = (1, 2, 3), 10


def kind_of(board: Board) -> str:
    if is_race(board):
        return "race"
    if rearmost(board.mine) <= HOME + 2:
        return "bear_off"
    return "opening" if min(pips(board.mine), pips(board.theirs)) >= NEARLY_EVEN else "contact"


def worths(outcomes: Sequence[Board], plies: int) -> list[tuple[float, Board]]:
    """Best first, with a mars worth 2 and no triple."""
    found = oracle().chances(map(Board.flipped, outcomes), plies)
    equities = [1 - 2 * win - mars + lost for win, mars, _, lost, _, _ in found]
    return sorted(zip(equities, outcomes), reverse=True)


def best_play(turn: Turn) -> Puzzle | None:
    gap = RACE_GAP if is_race(turn.start) else GAP
    if len(turn.plays) < FEWEST_PLAYS or any(map(finishes, turn.plays)):
        return None
    (seeming, preferred), (next_best, _), *_ = at_a_glance(valuer("standard"), turn.plays)
    if seeming - next_best < gap * 0.7:
        return None
    outcomes = list(turn.plays)
    for plies in (0, 2):
        found = worths(outcomes, plies)
        (top, best), (second, _), *_ = found
        if best != preferred or top - second < gap:
            return None
        outcomes = [board for _, board in found[:RIVALS]]
    state = State(turn.start, 3, phase=MOVE, dice=tuple(turn.before["dice"]))
    return Puzzle("tawli", "", 0, [turn.spelled(preferred)], RULES.write_position(state))


def cube_decisions(board: Board, wanted: Counter[str]) -> Iterator[Puzzle]:
    """For money. The table plays them at the start of a long match, where they must hold too."""
    equity = valuer("cube").on_roll(board)
    sought = [key for key, (low, high) in TEMPTING.items() if wanted[key] and low <= equity <= high]
    if not sought:
        return
    held, taken, dropped = oracle().cube(board)
    doubled = min(taken, dropped)
    blank = Puzzle("tawli", "", 0, [], write_board(board), options=CUBE_OPTIONS)
    found = []
    if abs(doubled - held) >= CUBE_GAP:
        found.append(replace(blank, answers=["double" if doubled > held else "roll"]))
    if doubled > held and abs(taken - dropped) >= CUBE_GAP:
        answer = "take" if taken < dropped else "drop"
        found.append(replace(blank, answers=[answer], actions=["double"]))
    yield from (each for each in found if each.answers[0] in sought and _coach_agrees(each))


def _coach_agrees(puzzle: Puzzle) -> bool:
    match = puzzle.match()
    view = match.view(match.turn)
    at_the_score = replace(view, table={**view.table, "money": False})
    both = map(cube.choices, (view, at_the_score))
    return all(max(each, key=each.__getitem__) == puzzle.answers[0] for each in both)


def rating(puzzle: Puzzle) -> int:
    """From the share of tries in which the bot's levels 1 to 3 miss the answer."""
    match = puzzle.match()
    view = match.view(match.turn)
    tries = [choose("tawli", view, level, f"try {n}") for level in SOLVERS for n in range(TRIES)]
    missed = sum(action not in puzzle.answers for action in tries)
    return EASIEST + (HARDEST - EASIEST) * missed // len(tries)


def identity(puzzle: Puzzle) -> str:
    """From the decision itself, so that an id means the same puzzle in any later file."""
    return hashlib.sha256(f"{puzzle.position} {puzzle.actions}".encode()).hexdigest()[:6]


def from_stretch(number: int, wanted: Counter[str]) -> Iterator[tuple[str, Puzzle]]:
    chance = Chance(f"puzzles {number}")
    for turn, _ in islice(choices(f"puzzle {number}", 3), STRETCH):
        kind = kind_of(turn.start)
        spared = chance.fraction() < SPARED
        if wanted[kind] and not (spared and kind == "contact") and (play := best_play(turn)):
            yield kind, play
        elif chance.below(3) == 0:
            yield from ((each.answers[0], each) for each in cube_decisions(turn.start, wanted))


def made() -> list[Puzzle]:
    """What each stretch of play gave is kept, so a run can be stopped and taken up again."""
    path = WORK / "puzzles.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    kept = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    found = {fields["position"]: Puzzle(**fields) for line in kept for _, fields in line}
    wanted = Counter(WANTED) - Counter(kind for line in kept for kind, _ in line)
    number = len(kept)
    while +wanted:
        line = []
        for kind, puzzle in from_stretch(number, wanted):
            if wanted[kind] and puzzle.position not in found:
                wanted[kind] -= 1
                rated = replace(puzzle, id=identity(puzzle), rating=rating(puzzle))
                found[rated.position] = rated
                line.append([kind, vars(rated)])
        with path.open("a") as file:
            print(json.dumps(line), file=file)
        number += 1
        print("still wanted:", dict(+wanted), flush=True)
    return list(found.values())


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    blank = vars(Puzzle("tawli", "", 0, []))
    listed = [
        {name: value for name, value in vars(puzzle).items() if value != blank[name]}
        for puzzle in sorted(made(), key=lambda puzzle: (puzzle.rating, puzzle.id))
    ]
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in listed)
    path = Path(coach.__file__).parent / "puzzles" / "tawli.json"
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    print(len(listed), "puzzles")


if __name__ == "__main__":
    main()
