"""Positions to learn from: `python -m datagen.tawli.examples NUMBER [SECONDS]`.

GNU Backgammon plays itself at 0-ply, some sides well and some badly. Of each roll's outcomes,
its best few and some others are written down with its chances. It is much faster on PyPy.
"""

from __future__ import annotations

import argparse
import random
import struct
import time
from typing import BinaryIO

from joodi.bots.tawli.features import CONTACT_FEATURES, features
from joodi.engines.tawli.board import Board
from joodi.engines.tawli.rules import Tawli
from support.tawli.oracle import WORK, Oracle, finishes

# Whether it starts a roll's outcomes, whether it is a race, both sides, the features, the chances.
ROW = struct.Struct(f"<2B52B{CONTACT_FEATURES}B5H")
SIDE_BY_SIDE = 64
JUDGED, BEST, OTHERS = 30, 5, 3
SLOPPINESS = (0.0, 0.0, 0.01, 0.02, 0.05, 0.15, 0.4)


def write(file: BinaryIO, judged: list[tuple[Board, tuple[float, ...]]]) -> None:
    for at, (board, chances) in enumerate(judged):
        told = features(board)
        spare = (0,) * (CONTACT_FEATURES - len(told))
        scaled = [round(min(max(chance, 0.0), 1.0) * 65535) for chance in chances[:5]]
        file.write(
            ROW.pack(at == 0, bool(spare), *board.mine, *board.theirs, *told, *spare, *scaled)
        )


def play(oracle: Oracle, rng: random.Random, file: BinaryIO) -> None:
    start = Board(Tawli.set_up, Tawli.set_up)
    games = [(start, rng.choice(SLOPPINESS), rng.choice(SLOPPINESS)) for _ in range(SIDE_BY_SIDE)]
    while games:
        choices = []
        for board, noise, other in games:
            found = list(Tawli.movement.plays(board, (rng.randint(1, 6), rng.randint(1, 6))))
            if not any(map(finishes, found)):
                some = rng.sample(found, min(len(found), JUDGED))
                choices.append(([each.flipped() for each in some], noise, other))
        answers = iter(oracle.chances(each for boards, _, _ in choices for each in boards))
        games = []
        for boards, noise, other in choices:
            judged = sorted(((each, next(answers)) for each in boards), key=lambda x: x[1][5])
            rest = judged[BEST:]
            write(file, judged[:BEST] + rng.sample(rest, min(len(rest), OTHERS)))
            blurred = [chances[5] + rng.gauss(0, noise) for _, chances in judged]
            games.append((judged[blurred.index(min(blurred))][0], other, noise))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int, help="the seed, and the number of the file written")
    parser.add_argument("seconds", type=float, nargs="?", default=100.0)
    args = parser.parse_args()
    oracle, rng, end = Oracle(), random.Random(args.number), time.monotonic() + args.seconds
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / f"examples.{args.number}").open("wb") as file:
        while time.monotonic() < end:
            play(oracle, rng, file)


if __name__ == "__main__":
    main()
