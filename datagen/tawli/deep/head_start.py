"""Level 6's nets begin as level 5's, with idle neurons beside them."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from joodi.bots.tawli import net
from joodi.bots.tawli.features import features
from joodi.bots.tawli.net import CONTACT, NEURON_BITS, OUTPUTS, RACE, UNITS, WEIGHT_BITS
from joodi.engines.tawli.board import BAR, Board
from support.tawli.native import Array

from ..train import FURTHER
from .learner import CHECKER_ROWS, Learner


def _level_5(race: bool) -> list[Array]:
    weights = net.unpacked(Path(net.__file__).with_name("weights.bin").read_bytes())
    layers = []
    for told, *hidden in (CONTACT, RACE):
        widths = [CHECKER_ROWS + told, *hidden, OUTPUTS]
        for a, b, bits in zip(widths, widths[1:], (NEURON_BITS, WEIGHT_BITS, WEIGHT_BITS)):
            layers.append(np.fromiter(weights, float, (a + 1) * b).reshape(-1, b) / (1 << bits))
    return layers[3:] if race else layers[:3]


def give(learner: Learner, race: bool, boards: Array, told: Array) -> None:
    """The old features are fitted by sums of the new ones, on this sample of boards."""
    first, second, last = _level_5(race)
    old = [features(Board(tuple(b[: BAR + 1]), tuple(b[BAR + 1 :]))) for b in boards.tolist()]
    wanted = np.array(old) @ first[CHECKER_ROWS:-1] + first[-1]
    first[UNITS - 1 : CHECKER_ROWS : UNITS] /= FURTHER
    fitted = np.linalg.lstsq(learner.inputs(told), wanted, rcond=1e-2)[0]
    passing = [np.eye(len(last), len(last) - 1)] * (len(learner.layers) - 3)
    known = [np.vstack([first[:CHECKER_ROWS], fitted]), second, *passing, last]
    for layer, weights in zip(learner.layers, known):
        columns = layer.weights[:, : weights.shape[1]]
        columns[:] = 0
        columns[: len(weights) - 1], columns[-1] = weights[:-1], weights[-1]
