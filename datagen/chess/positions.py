"""Positions to learn from: `python -m datagen.chess.positions [--seconds S]`.

Stockfish plays itself at a shallow depth, with a random move now and then, so that material gets
out of balance as it does in a search. Each line is `FEN;its move;its value`. Runs add up.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator

from joodi.engines.chess import fen
from joodi.engines.chess.moves import legal_moves
from joodi.engines.chess.state import advance, claim, set_up
from joodi.engines.core import Chance
from support.runs import RUNS
from support.stockfish import Stockfish

POSITIONS = RUNS / "chess.positions.txt"


def stored() -> Iterator[tuple[str, str, int]]:
    for line in POSITIONS.read_text().splitlines():
        text, move, value = line.split(";")
        yield text, move, int(value)


def game(stockfish: Stockfish, chance: Chance) -> Iterator[str]:
    state = set_up(fen.read(fen.START))
    while not (state.stuck or claim(state) or state.position.quiet > 24):
        text = fen.write(state.position)
        moves = {move.uci: move for move in legal_moves(state.position)}
        move, value = stockfish.go(text, [], "depth 5")
        yield f"{text};{move};{value}\n"
        if abs(value) > 1200:
            return
        # Only the side that is not behind errs, which keeps the game going.
        errs = value > -50 and chance.below(2 if state.position.ply < 8 else 9) == 0
        state = advance(state, moves[chance.pick(list(moves)) if errs else move])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=200)
    deadline = time.monotonic() + parser.parse_args().seconds
    stockfish = Stockfish(Hash=1)
    RUNS.mkdir(exist_ok=True)
    with POSITIONS.open("a") as file:
        while time.monotonic() < deadline:
            file.writelines(game(stockfish, Chance("positions", file.tell())))


if __name__ == "__main__":
    main()
