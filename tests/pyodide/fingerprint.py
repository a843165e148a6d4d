"""Prints what must be the same in every Python: run it as a script, with a file of records."""

import argparse
import json
from hashlib import sha256

from joodi import Match
from joodi.bots import choose, score
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.core import CHANCE


def digest(values):
    return sha256(repr(list(values)).encode()).hexdigest()


def rolling(before, action):
    """Every float of a shot, exactly, at many moments."""
    run = Run(before.balls, Shot(*map(int, action.split()[1:5])))
    run.outcome()
    return [run.time, run.impacts, [run.at(run.time * tenth / 10) for tenth in range(10)]]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("records", help="a JSON list of records")
parser.add_argument("--deep", action="store_true", help="also level 6's values")
asked = parser.parse_args()
with open(asked.records) as file:
    for record in json.load(file):
        match = Match.loads(record)
        name, steps = f"{match.game} {match.record.options['variant']}", match.steps
        print(name, "states", digest(map(match.position, range(len(steps)))))
        acted = [at for at, step in enumerate(steps) if step.seat not in (None, CHANCE)]
        views = (match.view(steps[at].seat, at - 1) for at in acted[2:8:2])
        print(name, "bot", digest(choose(match.game, view, 3, "seed") for view in views))
        if asked.deep:
            views = (match.view(steps[at].seat, at - 1) for at in acted[12:28:8] or acted[-1:])
            # Pyodide's exp and log may differ from the system's in their last bit.
            best = (score(match.game, view, 6, "seed")[0] for view in views)
            print(name, "deep", [(action, f"{value:.6g}") for action, value in best])
        shots = [at for at in acted if steps[at].action.startswith("shoot")]
        print(name, "shots", digest(rolling(steps[at - 1].state, steps[at].action) for at in shots))
