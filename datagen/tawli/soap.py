"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of a matrix's recent gradients.

The net's inputs are strongly correlated, and plain Adam crawls on those.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
MOMENTUM, MEMORY, REFRESH = 0.95, 0.99, 40


class Soap:
    def __init__(self, weights: Matrix) -> None:
        self.weights = weights
        self.steps = 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self.bases: list[Matrix] = []

    def step(self, gradient: Matrix, rate: float) -> None:
        for spread, side in zip(self.spreads, (gradient, gradient.T)):
            spread += (1 - MEMORY) * (side @ side.T - spread)
        if not self.bases:
            self.bases = [np.linalg.eigh(spread)[1][:, ::-1].copy() for spread in self.spreads]
            return
        self.steps += 1
        left, right = self.bases
        self.mean += (1 - MOMENTUM) * (gradient - self.mean)
        self.square += (1 - MEMORY) * (np.square(left.T @ gradient @ right) - self.square)
        rate *= (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        turned = (left.T @ self.mean @ right) / (np.sqrt(self.square) + 1e-8)
        self.weights -= rate * (left @ turned @ right.T)
        if self.steps % REFRESH == 0:
            self._refresh()

    def _refresh(self) -> None:
        for axis, (spread, basis) in enumerate(zip(self.spreads, self.bases)):
            moved = spread @ basis
            order = np.argsort(-(basis * moved).sum(axis=0))
            self.square = np.take(self.square, order, axis)
            self.bases[axis] = np.linalg.qr(moved[:, order])[0]
