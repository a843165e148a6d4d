"""Weigh a variant's traits: `python -m datagen.tawli.self_play VARIANT [SECONDS]`.

The bot plays itself. After each batch of rounds, the weights take a step toward those at
which each position's value is that of the next (least-squares TD(λ)). A run goes on from the bot's
present weights, if it has any. It is much faster on PyPy.
"""

from __future__ import annotations

import argparse
import json
import random
import time
from pathlib import Path

from joodi.bots.tawli import worth
from joodi.bots.tawli.race import is_race
from joodi.bots.tawli.search import best_reply
from joodi.bots.tawli.worth import MARS, WEIGHERS, Weigher
from joodi.engines.tawli.board import Board

ROUNDS = 60  # in a batch
LAMBDA, EXPLORING = 0.7, 0.03
STEP, RIDGE, SHRINK = 0.5, 3.0, 0.3

Matrix = list[list[float]]


def gradient(weigher: Weigher, board: Board) -> tuple[float, list[float]]:
    """A board's value, and how each weight moves it."""
    described = weigher.described(board)
    value = weigher.weighed(described)
    slope = MARS * max(1 - (value / MARS) ** 2, 0.05) ** 1.5
    return value, [slope * trait for trait in described]


def play(weigher: Weigher, rng: random.Random, columns: Matrix, pull: list[float]) -> None:
    """One round, up to the race. Adds its errors to `pull`, and their slopes to `columns`."""
    board, nothing = Board(weigher.rules.set_up, weigher.rules.set_up), [0.0] * len(pull)
    trace = nothing
    while not (weigher.rules.ending(board.flipped(), 0) or is_race(board)):
        roll = (rng.randint(1, 6), rng.randint(1, 6))
        value, here = gradient(weigher, board)
        best, outcome = best_reply(weigher, board, roll)
        known = weigher.rules.ending(outcome, 0) or is_race(outcome)
        there = nothing if known else gradient(weigher, outcome.flipped())[1]
        # The sides alternate, so signs do.
        trace = [now - LAMBDA * before for now, before in zip(here, trace)]
        _add(pull, best - value, trace)
        for at, column in enumerate(columns):
            _add(column, here[at] + there[at], trace)
        if rng.random() < EXPLORING:
            outcome, trace = rng.choice(list(weigher.movement.plays(board, roll))), nothing
        board = outcome.flipped()


def _add(total: list[float], times: float, vector: list[float]) -> None:
    for at in range(len(total) if times else 0):
        total[at] += times * vector[at]


def solve(matrix: Matrix, sides: list[float]) -> list[float]:
    rows = [[*row, side] for row, side in zip(matrix, sides)]
    for at, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and (factor := row[at] / pivot[at]):
                row[:] = [a - factor * b for a, b in zip(row, pivot)]
    return [row[-1] / row[at] for at, row in enumerate(rows)]


def improve(weigher: Weigher, rng: random.Random, columns: Matrix, keep: float) -> None:
    """One batch. The more that is kept of earlier batches' slopes, the shorter the step."""
    pull = [-SHRINK * weight for weight in weigher.weights]
    for column in columns:
        column[:] = [keep * each for each in column]
    for _ in range(ROUNDS):
        play(weigher, rng, columns, pull)
    rows = [
        [x + RIDGE * (i == j) for j, x in enumerate(row)] for i, row in enumerate(zip(*columns))
    ]
    weigher.weights = [w + STEP * step for w, step in zip(weigher.weights, solve(rows, pull))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=WEIGHERS)
    parser.add_argument("seconds", type=float, nargs="?", default=100.0, help="of CPU time")
    args = parser.parse_args()
    variant, seconds = args.variant, args.seconds
    path = Path(worth.__file__).with_name(f"{variant}.json")
    weigher, resumed = WEIGHERS[variant](variant, []), path.exists()
    size = len(weigher.described(Board(weigher.rules.set_up, weigher.rules.set_up)))
    weigher.weights = json.loads(path.read_text()) if resumed else [0.0] * size
    columns = [[0.0] * size for _ in range(size)]
    rng, batches = random.Random(str(weigher.weights)), 0
    while time.process_time() < seconds:
        batches += 1
        improve(weigher, rng, columns, 0.6 + 0.35 * time.process_time() / seconds)
    print(f"{batches * ROUNDS} rounds")
    path.write_text(json.dumps([round(weight, 4) for weight in weigher.weights]) + "\n")


if __name__ == "__main__":
    main()
