"""Stockfish as a peer and a judge, over UCI."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

MATE = 30_000


class Answer(NamedTuple):
    move: str
    value: int  # of its best line, in hundredths of a pawn for the side to move


class Variation(NamedTuple):
    moves: list[str]
    value: int  # a mate is MATE less the moves that it takes
    since: int  # the depth from which its first move has held this place


def find() -> str | None:
    return shutil.which("stockfish", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")


class Stockfish:
    """It quits by itself when its input closes, as it does when this process ends."""

    def __init__(self, **options: object) -> None:
        program = find()
        if program is None:
            raise SystemExit("stockfish is not installed")
        self._process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for name, value in options.items():
            self._send(f"setoption name {name} value {value}")

    def new_game(self) -> None:
        self._send("ucinewgame")

    def go(self, fen: str, moves: Sequence[str], limit: str) -> Answer:
        self._send(f"position fen {fen} moves {' '.join(moves)}\ngo {limit}")
        assert self._process.stdout
        value = 0
        for line in iter(self._process.stdout.readline, ""):
            if line.startswith("bestmove"):
                return Answer(line.split()[1], value)
            if " multipv 1 score " in line:
                unit, amount = line.partition(" score ")[2].split()[:2]
                value = int(amount) if unit == "cp" else MATE if int(amount) > 0 else -MATE
        raise SystemExit("stockfish stopped")

    def lines(self, fen: str, count: int, limit: str) -> list[Variation]:
        """The best first. Fewer than `count` where there are fewer moves."""
        self._send(f"setoption name MultiPV value {count}\nposition fen {fen}\ngo {limit}")
        assert self._process.stdout
        found: dict[str, Variation] = {}
        for line in iter(self._process.stdout.readline, ""):
            if line.startswith("bestmove"):
                return list(found.values())
            if " pv " in line:
                words, moves = line.split(), line.partition(" pv ")[2].split()
                place, _, unit, amount = words[words.index("multipv") + 1 :][:4]
                value = int(amount)
                if unit == "mate":
                    value = (MATE if value > 0 else -MATE) - value
                held = place in found and found[place].moves[0] == moves[0]
                found[place] = Variation(
                    moves, value, found[place].since if held else int(words[2])
                )
        raise SystemExit("stockfish stopped")

    def _send(self, text: str) -> None:
        print(text, file=self._process.stdin, flush=True)
