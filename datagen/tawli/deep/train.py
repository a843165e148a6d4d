"""Fit level 6's nets to the examples: `python -m datagen.tawli.deep.train`.

It may be stopped, and goes on from there. At the end it writes `deep/weights.bin`.
"""

from __future__ import annotations

import argparse
import pickle
from pathlib import Path

import numpy as np

from joodi.bots.tawli.deep import nets
from joodi.bots.tawli.deep.nets import FILTER_UNIT, TOLD_BITS
from joodi.bots.tawli.net import UNITS, WEIGHT_BITS
from support.tawli.native import Array

from ..packing import write_weights
from ..train import FURTHER
from . import head_start
from .learner import CHECKER_ROWS, Learner
from .lessons import FILTERS, FOLDER, NETS, Lesson, written

SAVE_EVERY = 1_000  # steps


def trained(name: str, lesson: Lesson, rows: Array) -> Learner:
    saved = FOLDER / f"{name}.pickle"
    learner: Learner | None = pickle.loads(saved.read_bytes()) if saved.exists() else None
    if learner and learner.done >= lesson.steps:
        return learner
    examples = lesson.examples(rows)
    if not learner:
        learner = Learner(examples.told[::50], lesson.widths)
        if lesson in NETS:
            head_start.give(learner, lesson.race, examples.boards[::300], examples.told[::300])
        print(name, lesson.teach(learner, examples, 0))
    while learner.done < lesson.steps:
        print(name, lesson.teach(learner, examples, learner.done + SAVE_EVERY), flush=True)
        saved.write_bytes(pickle.dumps(learner))
    return learner


def first_layer(learner: Learner) -> Array:
    weights = learner.layers[0].weights.astype(np.float64)
    weights[UNITS - 1 : CHECKER_ROWS : UNITS] *= FURTHER
    return weights


def whole_net(learner: Learner) -> list[Array]:
    first, unit = first_layer(learner), 1 << WEIGHT_BITS
    told = np.rint(first[CHECKER_ROWS:-1] * learner.scale[:, None] * (1 << TOLD_BITS))
    bias = first[-1] - learner.centre @ told / (1 << TOLD_BITS)
    later = (layer.weights * unit for layer in learner.layers[1:])
    return [first[:CHECKER_ROWS] * unit, told, bias * unit, *later]


def whole_filter(learner: Learner) -> list[Array]:
    """A neuron's weight in the value moves into the first layer, and only its sign is left."""
    last = learner.layers[1].weights[:-1, 0]
    return [first_layer(learner) * np.abs(last) * FILTER_UNIT, last < 0]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    rows, names = written(), ("contact", "race")
    judges = [trained(name, lesson, rows) for name, lesson in zip(names, NETS)]
    filters = [trained(f"{name}_filter", each, rows) for name, each in zip(names, FILTERS)]
    parts = [*map(whole_net, judges), *map(whole_filter, filters)]
    weights = np.rint(np.concatenate([each.ravel() for part in parts for each in part]))
    write_weights(Path(nets.__file__).with_name("weights.bin"), weights)


if __name__ == "__main__":
    main()
