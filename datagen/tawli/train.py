"""Fit the nets to the examples: `python -m datagen.tawli.train [SECONDS]`.

It stops after so many seconds and goes on from there when run again. Once both nets are done, it
writes the bot's `weights.bin`.
"""

from __future__ import annotations

import argparse
import math
import pickle
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from joodi.bots.tawli import net
from joodi.bots.tawli.features import CONTACT_FEATURES
from joodi.bots.tawli.net import CONTACT, NEURON_BITS, OUTPUTS, PLACES, RACE, UNITS, WEIGHT_BITS
from support.tawli.oracle import WORK

from .packing import write_weights
from .soap import Matrix, Soap

Rows = NDArray[Any]
ROW = np.dtype(
    [
        ("first", "?"),
        ("race", "?"),
        ("counts", "u1", PLACES),
        ("told", "u1", CONTACT_FEATURES),
        ("chances", "<u2", OUTPUTS),
    ]
)
STEPS = {CONTACT: 21_000, RACE: 12_000}
ROLLS = 320  # in a batch, each with all its outcomes
RATE, DECAY = 0.004, 0.005
RANKING = 6.0  # how much more an error counts where it differs between one roll's outcomes
APART = 3.0  # the weight of each chance's own error, beside that of the equity
EQUITY = np.array([2, 1, 1, -1, -1], np.float32)
FURTHER, TOLD = 1 / 4, 1 / 32  # the scale of a checker beyond the fourth, and of a feature
CODES = np.array(
    [[n >= 1, n >= 2, n >= 3, n >= 4, max(n - 4, 0) * FURTHER] for n in range(16)], np.float32
)


class Examples:
    def __init__(self, rows: Rows, race: bool) -> None:
        kept = rows["race"] == race
        roll = np.cumsum(rows["first"])[kept]
        self.rows = rows[kept]
        _, self.starts, self.sizes = np.unique(roll, return_index=True, return_counts=True)

    def batch(self, rolls: Rows) -> tuple[Rows, Rows]:
        sizes = self.sizes[rolls]
        shift = self.starts[rolls] - (np.cumsum(sizes) - sizes)
        return self.rows.take(np.repeat(shift, sizes) + np.arange(sizes.sum())), sizes


class Learner:
    """The last row of each matrix is its bias."""

    def __init__(self, shape: tuple[int, int, int]) -> None:
        self.told, self.done, self.rng = shape[0], 0, np.random.default_rng(1)
        widths = [PLACES * UNITS + self.told, *shape[1:], OUTPUTS]
        self.layers = [
            Soap(self.rng.normal(0, a**-0.5, (a + 1, b)).astype(np.float32))
            for a, b in zip(widths, widths[1:])
        ]

    def forward(self, rows: Rows) -> tuple[list[Matrix], Matrix, Matrix]:
        """Each layer's inputs, the errors of the chances, and the slopes of their squashing."""
        checkers = CODES.take(rows["counts"], axis=0).reshape(len(rows), -1)
        x = np.hstack([checkers, rows["told"][:, : self.told] * np.float32(TOLD)])
        inputs = []
        for layer in self.layers:
            inputs.append(x)
            x = x @ layer.weights[:-1]
            x += layer.weights[-1]
            if layer is not self.layers[-1]:
                np.maximum(x, 0, out=x)
        bent = x + x * x * x / 6
        root = 1 / np.sqrt(1 + bent * bent)
        errors = 0.5 + 0.5 * bent * root - rows["chances"] / np.float32(65535)
        # The bot knows that a side with a checker off cannot lose a mars.
        errors[:, 1:3] *= rows["counts"][:, PLACES // 2, None] == 0
        errors[:, 3:5] *= rows["counts"][:, 0, None] == 0
        return inputs, errors, 0.5 * root * root * root * (1 + x * x / 2) + 0.005

    def learn(self, rows: Rows, sizes: Rows, rate: float) -> None:
        inputs, errors, slopes = self.forward(rows)
        shared, own = _split(errors @ EQUITY, sizes)
        pull = np.clip(shared, -0.08, 0.08) + RANKING * np.clip(own, -0.025, 0.025)
        back = (APART * errors + pull[:, None] * EQUITY) * slopes
        for layer, x in zip(self.layers[::-1], inputs[::-1]):
            gradient = np.vstack([x.T @ back, back.sum(axis=0)])
            if layer is not self.layers[0]:
                back = (back @ layer.weights[:-1].T) * (x > 0)
            layer.weights *= 1 - rate * DECAY
            layer.step(gradient, rate)

    def report(self, rows: Rows, sizes: Rows) -> str:
        shared, own = _split(self.forward(rows)[1] @ EQUITY, sizes)
        return f"equity error {np.abs(shared).mean():.4f}, within a roll {np.abs(own).mean():.4f}"

    def whole_numbers(self) -> list[Rows]:
        first, *later = (layer.weights.astype(np.float64) for layer in self.layers)
        first *= 1 << NEURON_BITS
        checkers, told = first[: PLACES * UNITS], first[PLACES * UNITS : -1]
        checkers[UNITS - 1 :: UNITS] *= FURTHER
        told *= TOLD
        # The low bits of these weights change no move, and without them the file is smaller.
        checkers[:] = np.rint(checkers / 16) * 16
        return [np.rint(each) for each in (first, *(each * (1 << WEIGHT_BITS) for each in later))]


def _split(errors: Rows, sizes: Rows) -> tuple[Rows, Rows]:
    """The mean error of each roll's outcomes, and what is left of each."""
    means = np.add.reduceat(errors, np.cumsum(sizes) - sizes) / sizes.astype(np.float32)
    shared = np.repeat(means, sizes)
    return shared, errors - shared


def train(learner: Learner, examples: Examples, steps: int, end: float) -> None:
    held = 5_000  # the first rolls are kept to test on
    while learner.done < steps and time.monotonic() < end:
        learner.done += 1
        rate = RATE * min(learner.done / 200, 1 - learner.done / steps)
        rolls = learner.rng.integers(held, len(examples.starts), ROLLS)
        learner.learn(*examples.batch(rolls), rate)
    report = learner.report(*examples.batch(np.arange(held)))
    print(f"{len(examples.rows)} examples, step {learner.done} of {steps}: {report}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=math.inf)
    end = time.monotonic() + parser.parse_args().seconds
    rows = np.concatenate([np.fromfile(path, ROW) for path in sorted(WORK.glob("examples.*"))])
    saved = WORK / "learners.pickle"
    begun = pickle.loads(saved.read_bytes()) if saved.exists() else {}
    learners = {shape: begun.get(shape) or Learner(shape) for shape in STEPS}
    for shape, learner in learners.items():
        if learner.done < STEPS[shape]:
            train(learner, Examples(rows, shape == RACE), STEPS[shape], end)
    saved.write_bytes(pickle.dumps(learners))
    if all(learners[shape].done == steps for shape, steps in STEPS.items()):
        parts = [part for shape in (CONTACT, RACE) for part in learners[shape].whole_numbers()]
        weights = np.concatenate([part.ravel() for part in parts])
        write_weights(Path(net.__file__).with_name("weights.bin"), weights)


if __name__ == "__main__":
    main()
