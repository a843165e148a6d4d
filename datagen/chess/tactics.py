"""Positions with one best move: `python -m datagen.chess.tactics [--count N] [--seconds S]`.

Stockfish plays itself at a depth of 1 or 2, with whims, so its moves look sensible and overlook
tactics. Where a move gives much away, deeper searches look for a single way to punish it.
Runs add up, in `bench/runs`; `--part I N` plays a share of the games beside others.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from joodi.bots.chess.book import openings
from joodi.engines.chess import fen
from joodi.engines.chess.board import EMPTY, SQUARES
from joodi.engines.chess.moves import Position, after, legal_moves, read_uci, stuck
from joodi.engines.core import Chance
from support.runs import RUNS
from support.stockfish import MATE, Stockfish, Variation

TACTICS = RUNS / "chess.tactics.jsonl"
STYLES = ((1, 60), (1, 120), (1, 350), (2, 60), (2, 150), (2, 350))  # depth, whim
SCOUTED, SIFTED, CONFIRMED = 5, 8, 13  # depths
SWING, GAP = 180, 200  # in hundredths of a pawn
WON = 1_200  # a game is stopped here
LONGEST = 130  # plies
LONGEST_MATE = 5
MOST_MATES = (170, 170, 70)  # in one, two and three moves, since mates are the easiest to find
APART = 8  # plies between two finds in one game, or a missed tactic would be found again


class Tactic(NamedTuple):
    game: int
    before: str  # the position in which the other side erred
    error: str
    line: list[str]
    value: int
    second: int  # the value of the next best move
    since: int  # the depth from which Stockfish chooses it

    @property
    def position(self) -> Position:
        return played(fen.read(self.before), self.error)


def stored() -> list[Tactic]:
    lines = TACTICS.read_text().splitlines() if TACTICS.exists() else []
    return [Tactic(*json.loads(line)) for line in lines]


def played(position: Position, action: str) -> Position:
    move = read_uci(action)
    assert move
    return after(position, move)


def clear(lines: list[Variation]) -> bool:
    """Whether the best move mates, wins or saves the game, and no other comes near."""
    best, second = lines[0].value, lines[1].value
    if best > MATE // 2:
        return MATE - best <= LONGEST_MATE and second < (900 if MATE - best < 3 else 400)
    return best >= -50 and second <= 150 and best - second >= max(GAP, second + 150)


def promising(before: Position, known: Variation, error: str, answer: Variation) -> bool:
    """Whether the error turned the game. Taking back is no puzzle."""
    if answer.value < -50 or -known.value > (900 if answer.value > MATE // 2 else 200):
        return False
    target = answer.moves[0][2:4]
    return target != error[2:4] or before.board[SQUARES[target]] == EMPTY


class Finder:
    def __init__(self) -> None:
        # Three of them, so that no search learns from a deeper one's table.
        self._player, self._judge = Stockfish(Hash=1), Stockfish(Hash=2)
        self._scout = Stockfish(Hash=1, **{"Use NNUE": "false"})  # which is quicker

    def game(self, number: int, shortest_mate: int) -> Iterator[Tactic]:
        chance = Chance("tactics", number)
        styles = chance.pick(STYLES), chance.pick(STYLES)
        position = fen.read(fen.START)
        for _, move in chance.pick(openings())[: 2 + chance.below(8)]:
            position = after(position, move)
        self._player.new_game()
        self._scout.new_game()
        known, found_at = self._scouted(position), 0
        while position.quiet < 16 and abs(known.value) < WON and position.ply < LONGEST:
            action = self._move(position, *styles[position.turn], chance)
            if stuck(reached := played(position, action)):
                return
            answer = self._scouted(reached)
            if answer.value + known.value >= SWING:
                fresh = position.ply >= found_at + APART and answer.value <= MATE - shortest_mate
                wanted = fresh and promising(position, known, action, answer)
                if wanted and (tactic := self._confirmed(number, position, action)):
                    found_at = position.ply
                    yield tactic
                # Most errors are taken back, since a level game has more to give.
                if chance.below(4):
                    if stuck(reached := played(position, known.moves[0])):
                        return
                    answer = self._scouted(reached)
            position, known = reached, answer

    def _scouted(self, position: Position) -> Variation:
        return self._scout.lines(fen.write(position), 1, f"depth {SCOUTED}")[0]

    def _move(self, position: Position, depth: int, whim: int, chance: Chance) -> str:
        lines = self._player.lines(fen.write(position), 4, f"depth {depth}")
        return max(lines, key=lambda line: line.value + chance.below(whim)).moves[0]

    def _confirmed(self, number: int, before: Position, error: str) -> Tactic | None:
        position = played(before, error)._replace(quiet=0)
        if len(list(legal_moves(position))) < 4:
            return None
        text = fen.write(position)
        if not clear(self._scout.lines(text, 2, f"depth {SCOUTED}")):
            return None
        self._judge.new_game()
        first = self._judge.lines(text, 2, f"depth {SIFTED}")
        if not clear(first):
            return None
        lines = self._judge.lines(text, 2, f"depth {CONFIRMED}")
        best, second = lines
        if not clear(lines) or best.moves[0] != first[0].moves[0]:
            return None
        start = fen.write(before._replace(quiet=0))
        return Tactic(number, start, error, best.moves, best.value, second.value, first[0].since)


def shortest_mate(kept: list[Tactic]) -> int:
    """The shortest of which there are not yet enough."""
    counts = Counter(MATE - each.value for each in kept)
    wanted = (moves for moves, most in enumerate(MOST_MATES, 1) if counts[moves] < most)
    return next(wanted, len(MOST_MATES) + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_005, help="stop when so many are stored")
    parser.add_argument("--seconds", type=float, default=3_600)
    parser.add_argument("--part", type=int, nargs=2, default=(0, 1), metavar=("I", "N"))
    given = parser.parse_args()
    deadline, finder, (part, parts) = time.monotonic() + given.seconds, Finder(), given.part
    RUNS.mkdir(exist_ok=True)
    first = max((each.game + 1 for each in stored()), default=0)
    for number in count(first + (part - first) % parts, parts):
        kept = stored()
        if len(kept) >= given.count or time.monotonic() > deadline:
            break
        for tactic in finder.game(number, shortest_mate(kept)):
            with TACTICS.open("a") as file:
                print(json.dumps(tactic), file=file)
    print(len(kept), "tactics are stored")


if __name__ == "__main__":
    main()
