"""Make the chess levels: `python -m datagen.chess.levels`.

The lessons are composed. The rest are found among the stored positions: the solver must prove that
exactly one first move meets the goal, Stockfish must have chosen it, and level 1 must miss it.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path

from joodi import challenges
from joodi.bots import choose
from joodi.challenges import PLAYING, Level
from joodi.challenges.goals.chess import aim
from joodi.engines.chess import fen
from joodi.engines.chess.board import in_check
from joodi.engines.chess.moves import Position, after, legal_moves, read_uci
from joodi.engines.chess.proof import forces, lead, on_course
from support.stockfish import MATE

from .positions import stored

LESSONS = [  # lesson, position, moves, points (0 for mate)
    ("lines", "6k1/5ppp/8/3q4/8/8/5PPP/3R2K1 w", 1, 9),
    ("knight", "6k1/5pp1/3r3p/3pp3/4N3/8/5PPP/6K1 w", 1, 5),
    ("pawn", "6k1/5ppp/8/3np3/4P3/8/5PPP/6K1 w", 1, 3),
    ("check", "6k1/5ppp/8/8/1B6/8/5PPP/4r1K1 w", 1, 5),
    ("mate", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w", 1, 0),
    ("stalemate", "7k/5K2/8/8/8/8/2Q5/8 w", 1, 0),
    ("promotion", "6nb/5Ppk/6pp/8/8/8/8/6K1 w", 1, 0),
    ("castling", "8/8/8/8/8/8/7R/k3K2R w K", 1, 0),
    ("en_passant", "6k1/5pp1/7p/3pP3/8/8/5PPP/6K1 w - d6", 1, 1),
    ("fork", "2q3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w", 2, 9),
    ("pin", "4k3/pp3ppp/8/4q3/8/7P/PP3PP1/R4K2 w", 2, 4),
]
# How many, moves, points.
FOUND = [(2, 1, 0), (3, 2, 3), (3, 2, 0), (2, 2, 5), (3, 2, 0), (3, 3, 0)]
TRIES = 30


def level_of(text: str, moves: int, points: int, lesson: str = "") -> Level:
    position = fen.read(text)._replace(quiet=0)
    text = fen.write(position._replace(ply=position.turn))
    goal = {"kind": "win", "points": points} if points else {"kind": "mate"}
    name = lesson or sha256(text.encode()).hexdigest()[:6]
    return Level(
        "chess", name, {**goal, "count": moves}, [], text, seat=position.turn, lesson=lesson
    )


def keys(position: Position, target: int, moves: int) -> Iterator[str]:
    """The moves that keep the goal in reach."""
    for move in legal_moves(position):
        if on_course(after(position, move), target, moves - 1):
            yield move.uci


def solved(level: Level) -> Level:
    match = challenges.start(level)
    target = aim(level, match.state.position)
    solution: list[str] = []
    while challenges.judge(level, match).state == PLAYING:
        if match.turn == level.seat:
            left = level.goal["count"] - len(solution)
            solution.append(next(keys(match.state.position, target, left)))
            match.play(solution[-1])
        else:
            match.play(challenges.reply(level, match))
    return replace(level, solution=solution)


def too_easy(level: Level, key: str) -> bool:
    view = challenges.start(level).view(level.seat)
    return any(choose("chess", view, 1, f"try {number}:1") == key for number in range(TRIES))


def sound(level: Level, key: str) -> bool:
    """Whether the game is still open, and `key` alone meets the goal, in no fewer moves."""
    position, move, moves = fen.read(level.position or ""), read_uci(key), level.goal["count"]
    assert move
    target, tactic = aim(level, position), level.goal["kind"] == "win"
    grabs = tactic and position.board[move.target] not in ".Pp"
    if grabs or in_check(position.board, position.turn) or abs(lead(position)) > 4 - 3 * tactic:
        return False
    played = after(position, move)
    # Three moves that open without a check are too hard for a level, and slow to prove.
    if moves > 2 and not in_check(played.board, played.turn):
        return False
    return (
        on_course(played, target, moves - 1)
        and (moves == 1 or not (forces(position, target, moves - 1) or too_easy(level, key)))
        and all(each == key for each in keys(position, target, moves))
    )


def found(moves: int, points: int) -> Iterator[Level]:
    last, before = -100, 0
    for at, (text, move, value) in enumerate(stored()):
        # A tactic is a chance that the last move gave. Lines close together are one game.
        promising = 300 < value < 1200 and before > -100 if points else value == MATE
        if promising and at >= last + 100 and sound(level := level_of(text, moves, points), move):
            last = at
            yield level
        before = value


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    levels = [level_of(text, moves, points, lesson) for lesson, text, moves, points in LESSONS]
    sources = {(moves, points): found(moves, points) for _, moves, points in FOUND}
    for count, moves, points in FOUND:
        fresh = (each for each in sources[moves, points] if each.id not in [x.id for x in levels])
        levels += list(islice(fresh, count))
    blank = asdict(Level("chess", "", {}, []))
    lines = [
        json.dumps({name: value for name, value in asdict(level).items() if value != blank[name]})
        for level in map(solved, levels)
    ]
    path = Path(challenges.__file__).with_name("levels") / "chess.json"
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
