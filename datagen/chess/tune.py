"""Fit the bot's evaluation to the stored positions: `python -m datagen.chess.tune`.

All weights start at zero. Gauss-Newton steps bring the winning chances that they give close to
those of Stockfish's values, with a pull between neighbouring squares to keep rare ones sensible.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from joodi.bots.chess import activity, evaluation, weights
from joodi.bots.chess.nodes import Node, node_of
from joodi.bots.chess.tables import BLACK
from joodi.engines.chess import fen
from joodi.engines.chess.board import SQUARES

from .positions import stored

Array = NDArray[np.float32]
SIZES = {name: len(row) for name, row in weights.WEIGHTS.items()}
STARTS = dict(zip(SIZES, np.cumsum([0, *SIZES.values()]).tolist()))
WIDTH = sum(SIZES.values())
SPREAD = 250  # of the curve from a value to winning chances
UNIT = 0.9  # our hundredths of a pawn in one of Stockfish's
SMOOTH, SHRINK = 3e-4, 8e-5
HELD_OUT = 10  # the last tenth of the positions


def features(node: Node) -> Array | None:
    """How much each weight counts for White. None where the evaluation is not their plain sum."""
    armies = evaluation.army(node[7], 0), evaluation.army(node[7], BLACK)
    if any(evaluation.scale(*pair) < evaluation.FULL_SCALE for pair in (armies, armies[::-1])):
        return None
    row = np.zeros(WIDTH, np.float32)
    row[STARTS["tempo"]] = -1 if node[3] else 1
    for side, men, terms in zip((0, BLACK), armies, evaluation.both_sides(node)):
        own, other = node[1:3] if side == node[3] else (node[2], node[1])
        active = [("activity", at) for at in activity.activity(node[0], own, side, other[0])]
        placed = [weights.place(node[0][square], square) for square in own]
        for name, index in (*terms, *placed, *active, *evaluation.army_terms(men)):
            row[STARTS[name] + index] += -1 if side else 1
    early = evaluation.phase(*armies) / evaluation.FULL_PHASE
    return np.concatenate([row * early, row * (1 - early)])


def quiet_samples() -> tuple[Array, Array]:
    """Positions where no capture is near and no random move has just upset the value."""
    nodes, calm, values = [], [], []
    for text, move, value in stored():
        node = node_of(fen.read(text))
        nodes.append(node)
        calm.append(node[4] is None and len(move) == 4 and not node[0][SQUARES[move[2:4]]])
        values.append(-value if node[3] else value)
    rows, kept = [], []
    for at in range(1, len(nodes)):
        steady = abs(values[at] - values[at - 1]) < 90 and abs(values[at]) < 1500
        if steady and all(calm[at : at + 2]) and (row := features(nodes[at])) is not None:
            rows.append(row)
            kept.append(UNIT * values[at])
    return np.array(rows, np.float32), np.array(kept, np.float32)


def neighbours() -> Iterator[tuple[str, int, int]]:
    """Pairs of weights that should be alike."""
    for name in weights.PLACES:
        squares = range(4, 28) if name == "pawn" else range(32)
        yield from ((name, one, one + 4) for one in squares[:-4])
        yield from ((name, one, one + 1) for one in squares if one % 4 < 3)
    for name in ("escort", "chase"):
        yield from ((name, one, one + 1) for one in range(16) if one % 8 < 7)
    starts = (*activity.REACH, *range(activity.FILES, activity.ATTACKERS + 1), activity.PRESSURE)
    yield from (("activity", one - 1, one) for one in range(activity.END) if one not in starts)


def penalty() -> NDArray[np.float64]:
    pull = np.eye(WIDTH) * SHRINK
    worths = np.arange(STARTS["king"])
    pull[worths, worths] /= 1000  # a piece's worth is not to be shrunk
    for name, *pair in neighbours():
        places = STARTS[name] + np.array(pair)
        pull[np.ix_(places, places)] += SMOOTH * np.array([[1, -1], [-1, 1]])
    return np.asarray(np.kron(np.eye(2), pull), np.float64)


def chances(values: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-values / SPREAD)), np.float32)


def fit(rows: Array, values: Array) -> Array:
    found, pull = np.zeros(2 * WIDTH, np.float32), penalty()
    for _ in range(7):
        guess = chances(rows @ found)
        slopes = rows * (guess * (1 - guess) / SPREAD)[:, None]
        downhill = slopes.T @ (chances(values) - guess) - pull @ found
        found += np.linalg.solve(slopes.T @ slopes + pull, downhill).astype(np.float32)
    return found


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    rows, values = quiet_samples()
    split = len(rows) - len(rows) // HELD_OUT
    found = fit(rows[:split], values[:split])
    errors = chances(rows @ found) - chances(values)
    for name, part in (("fitted", errors[:split]), ("held out", errors[split:])):
        print(f"{name}: {len(part)} positions, RMS error {np.sqrt(np.mean(part**2)):.4f}")
    both = np.rint(found).astype(int).reshape(2, WIDTH)
    lines = [
        f'"{name}": {json.dumps(both[:, at : at + SIZES[name]].tolist(), separators=(",", ":"))}'
        for name, at in STARTS.items()
    ]
    Path(weights.__file__).with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
