"""Train a variant's net by self-play: `python -m datagen.tawli.variants.train VARIANT`.

It starts from random weights. Each step plays a few rounds, and fits the net to the TD(λ) targets
of a batch of recent positions. A run that was stopped goes on from its last save.
"""

from __future__ import annotations

import argparse
import ctypes
import pickle
import time
import zlib
from pathlib import Path

import numpy as np

from joodi.bots.tawli.deep.variants import worth
from joodi.bots.tawli.deep.variants.inputs import PLACES
from joodi.bots.tawli.deep.variants.worth import FIRST, OUTPUTS, SECOND
from joodi.bots.tawli.net import NEURON_BITS, UNITS, WEIGHT_BITS
from support.tawli.oracle import WORK
from support.tawli.rounds import compiled

from ..soap import Matrix, Soap

ROW, LONGEST = 448, 600  # as in rounds.c
STEPS, ROUNDS, BATCH, RECENT = 5000, 20, 2048, 60_000
RATE, DECAY, WARM_UP = 0.003, 0.01, 50
LAMBDAS = 0.85, 0.5  # at the first step and the last
ODDS = 100  # against a random move
SAVE_EVERY = 500
# Self-play's weight on the points past the first: between playing to win and playing for points.
BEYOND = {"mahbousa": 0.5, "thirty_one": 3.0}


def scales(pinning: bool) -> Matrix:
    """What brings each input to about 1."""
    side = [1] * 100 + [4] * 25 + [6] * 12 + [12 if pinning else 1] + [4] * 25
    side += ([8] * 25 + [1] * 25) * pinning
    return np.array([[1 / each] for each in side * 2 + [1]], np.float32)


class Learner:
    def __init__(self, variant: str) -> None:
        self.pinning, self.beyond = variant == "mahbousa", BEYOND[variant]
        self.rng, self.scales = np.random.default_rng(1), scales(self.pinning)
        shapes = (len(self.scales), FIRST), (FIRST + 1, SECOND), (SECOND + 1, OUTPUTS)
        self.layers = [
            Soap(self.rng.normal(0, spread, shape).astype(np.float32))
            for shape, spread in zip(shapes, (0.08, 0.1, 0.02))
        ]
        self.rows = np.zeros((RECENT + LONGEST, ROW + 32), np.uint8)
        self.targets = np.zeros((RECENT + LONGEST, OUTPUTS), np.float32)
        self.step = self.at = self.filled = 0

    def weights(self) -> list[Matrix]:
        """For inputs as the bot gives them. Each layer's last row is its biases."""
        first, second, last = (layer.weights for layer in self.layers)
        return [first * self.scales, second, last]

    def packed(self) -> Matrix:
        """As the `Net` of rounds.c."""
        first, second, last = self.weights()
        unused = np.zeros((ROW + 1 - len(first), FIRST), np.float32)
        parts = first[:-1], unused, first[-1], second, last.T
        return np.concatenate([part.ravel() for part in parts])

    def file(self) -> bytes:
        """As the bot reads it: both sides' checkers place by place, then what else it is told."""
        first, *later = self.weights()
        sides = first[:-1].reshape(2, -1, FIRST)
        checkers = sides[:, : UNITS * PLACES].reshape(2, UNITS, PLACES, FIRST).swapaxes(1, 2)
        with_bar = np.pad(checkers, ((0, 0), (0, 1), (0, 0), (0, 0)))
        # The low bits of the checkers' weights are noise, and without them the file is smaller.
        parts = [np.rint(with_bar * (1 << NEURON_BITS - 3)) * 8]
        parts += [part * (1 << NEURON_BITS) for part in (sides[:, UNITS * PLACES :], first[-1])]
        parts += [part * (1 << WEIGHT_BITS) for part in later]
        weights = np.rint(np.concatenate([part.ravel() for part in parts]))
        if np.abs(weights).max() >= 1 << 15:
            raise SystemExit("a weight does not fit in 16 bits")
        return zlib.compress(weights.astype("<i2").tobytes(), 9)

    def play(self, rounds: ctypes.CDLL) -> None:
        net, seed = self.packed(), ctypes.c_uint64(int(self.rng.integers(1 << 63)))
        fading = float(np.interp(self.step, (0, STEPS), LAMBDAS))
        how = self.pinning, ctypes.c_float(self.beyond), ctypes.c_float(fading), ODDS
        for _ in range(ROUNDS):
            into = self.rows[self.at :].ctypes, self.targets[self.at :].ctypes
            self.at += rounds.play_round(net.ctypes, *how, ctypes.byref(seed), *into)
            self.filled = max(self.filled, self.at)
            self.at *= self.at < RECENT

    def fit(self) -> float:
        """One step on the cross-entropy. Returns the mean squared error of the chance to win."""
        batch, weights = self.rng.integers(self.filled, size=BATCH), self.weights()
        fed = [self.rows[batch, : len(self.scales) - 1].astype(np.float32)]
        for layer in weights[:-1]:
            fed.append(np.maximum(fed[-1] @ layer[:-1] + layer[-1], 0))
        logits = fed[-1] @ weights[-1][:-1] + weights[-1][-1]
        bent = logits + logits * logits * logits / 6
        error = 0.5 + 0.5 * bent / np.sqrt(1 + bent * bent) - self.targets[batch]
        rate = RATE * min((self.step + 1) / WARM_UP, 1 - self.step / STEPS)
        slope = error / BATCH
        for at in reversed(range(len(weights))):
            gradient = np.vstack([fed[at].T @ slope, slope.sum(axis=0)])
            if at:
                slope = slope @ weights[at][:-1].T * (fed[at] > 0)
            self.layers[at].step(gradient if at else gradient * self.scales, rate)
            self.layers[at].weights *= 1 - rate * DECAY
        self.step += 1
        return float(np.mean(np.square(error[:, 0])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=BEYOND)
    variant = parser.parse_args().variant
    WORK.mkdir(parents=True, exist_ok=True)
    save, learner = WORK / f"{variant}.pickle", Learner(variant)
    if save.exists():
        vars(learner).update(pickle.loads(save.read_bytes()))
    rounds = compiled()
    while learner.step < STEPS:
        learner.play(rounds)
        error = learner.fit()
        if learner.step % SAVE_EVERY == 0:
            save.write_bytes(pickle.dumps(vars(learner)))
            print(f"step {learner.step}, {time.process_time():.0f} s: {error:.5f}", flush=True)
    Path(worth.__file__).with_name(f"{variant}.bin").write_bytes(learner.file())


if __name__ == "__main__":
    main()
