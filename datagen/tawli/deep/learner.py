"""A net in floats, and how it learns from the outcomes of whole rolls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from joodi.bots.tawli.net import PLACES, UNITS
from support.tawli import native
from support.tawli.native import BLOCK, Array

from ..soap import MEMORY, MOMENTUM, REFRESH, Matrix, Soap

CHECKER_ROWS = PLACES * UNITS
DECAY = 0.01
SPREAD_EVERY = 4
PIECE = 80  # rolls that are worked on at once, so that their neurons stay in the cache


class Rolls(NamedTuple):
    """Outcomes, roll after roll, each as the next side sees it."""

    sizes: Array
    boards: Array
    told: Array
    chances: Array

    def starts(self) -> Array:
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    def picked(self, starts: Array, rolls: Array) -> Rolls:
        sizes = self.sizes[rolls]
        rows = np.repeat(starts[rolls] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        return Rolls(sizes, *(each.take(rows, axis=0) for each in self[1:]))

    def pieces(self) -> Iterator[Rolls]:
        edges = [*self.starts()[::PIECE], len(self.boards)]
        for at, (start, end) in enumerate(zip(edges, edges[1:])):
            yield Rolls(self.sizes[at * PIECE :][:PIECE], *(each[start:end] for each in self[1:]))

    def each_roll(self, function: np.ufunc, values: Array) -> Array:
        """The sum or the maximum of each roll's values, once for each outcome."""
        return np.repeat(function.reduceat(values, self.starts()), self.sizes)


Loss = Callable[[Rolls, Matrix], Matrix]  # from the last layer's values to their gradient


class QuickSoap(Soap):
    """Half the work: the momentum stays in the eigenbasis, and the spreads skip steps."""

    def step(self, gradient: Matrix, rate: float) -> None:
        if not self.bases:
            super().step(gradient, rate)
            return
        self.steps += 1
        if self.steps % SPREAD_EVERY == 0 or self.steps < REFRESH:
            for spread, side in zip(self.spreads, (gradient, gradient.T)):
                spread += 2 * (1 - MEMORY) * (side @ side.T - spread)
        left, right = self.bases
        turned = left.T @ gradient @ right
        self.mean += (1 - MOMENTUM) * (turned - self.mean)
        self.square += (1 - MEMORY) * (np.square(turned) - self.square)
        rate *= (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        # Bounded, or the weights of counts that no example has would drift without end.
        step = (self.mean / (np.sqrt(self.square) + 1e-4)).clip(-1, 1)
        self.weights -= left @ (rate * step) @ right.T
        if self.steps % (REFRESH if self.steps > 1000 else REFRESH // 4) == 0:
            mean = left @ self.mean @ right.T
            self._refresh()
            self.mean = self.bases[0].T @ mean @ self.bases[1]


class Learner:
    """The last row of each matrix is its bias."""

    def __init__(self, told: Array, widths: tuple[int, ...]) -> None:
        """`told` is a sample of the features, by which they are scaled."""
        self.done, self.rng = 0, np.random.default_rng(1)
        self.centre, self.scale = told.mean(0, np.float32), 0.5 / (told.std(0, np.float32) + 0.1)
        widths = (CHECKER_ROWS + told.shape[1], *widths)
        self.layers = [
            QuickSoap(self.rng.normal(0, a**-0.5, (a + 1, b)).astype(np.float32))
            for a, b in zip(widths, widths[1:])
        ]

    def _table(self) -> Matrix:
        """A row for each count of checkers, from the weights' row for each checker."""
        table = self.layers[0].weights[:CHECKER_ROWS].reshape(PLACES, UNITS, -1).copy()
        for unit in range(1, UNITS - 1):
            table[:, unit] += table[:, unit - 1]
        return table

    def inputs(self, told: Array) -> Matrix:
        """The scaled features, and a 1 for the bias."""
        inputs = np.ones((len(told), len(self.centre) + 1), np.float32)
        inputs[:, :-1] = (told - self.centre) * self.scale
        return inputs

    def _forward(self, boards: Array, told: Array, table: Matrix) -> list[Matrix]:
        inputs = self.inputs(told)
        found = [inputs, inputs @ self.layers[0].weights[CHECKER_ROWS:]]
        native.call("add_checkers", boards, table.shape[2] // BLOCK, table, found[1])
        for layer in self.layers[1:]:
            x = found[-1] @ layer.weights[:-1]
            x += layer.weights[-1]
            found.append(x if layer is self.layers[-1] else np.maximum(x, 0, out=x))
        return found

    def outputs(self, boards: Array, told: Array) -> Matrix:
        return self._forward(boards, told, self._table())[-1]

    def learn(self, batch: Rolls, loss: Loss, rate: float) -> None:
        table, gradients = self._table(), [np.zeros_like(each.weights) for each in self.layers]
        blame = gradients[0][:CHECKER_ROWS].reshape(table.shape)
        for rolls in batch.pieces():
            found = self._forward(rolls.boards, rolls.told, table)
            back = loss(rolls, found[-1])
            for at in range(len(self.layers) - 1, 0, -1):
                gradients[at][:-1] += found[at].T @ back
                gradients[at][-1] += found[0][:, -1].copy() @ back
                back = np.dot(back, self.layers[at].weights[:-1].T)
                if at > 1:
                    back *= found[at] > 0
            native.call(
                "blame_checkers", rolls.boards, table.shape[2] // BLOCK, blame, found[1], back
            )
            gradients[0][CHECKER_ROWS:] += found[0].T @ back
        for unit in range(UNITS - 2, 0, -1):
            blame[:, unit - 1] += blame[:, unit]
        for layer, gradient in zip(self.layers, gradients):
            layer.weights *= 1 - rate * DECAY
            layer.step(gradient, rate)
        self.done += 1
