"""What a break, an aim line and a level-5 turn cost, and a digest of every bit that they gave.

python -m bench.billiards.speed
node tools/in_pyodide.mjs bench/billiards/speed.py
"""

from __future__ import annotations

import argparse
import sys
import time
from hashlib import sha256
from importlib import import_module
from statistics import median

from joodi import Match
from joodi.bots import choose
from joodi.engines.billiards.aim import aim
from joodi.engines.billiards.angles import TURN
from joodi.engines.billiards.shot import MAX_POWER, Shot
from joodi.engines.billiards.simulation import Run

FPS = 60
clock = import_module("host").cpu_seconds if sys.platform == "emscripten" else time.process_time
digest = sha256()


def breaks(count: int = 40) -> str:
    matches = [Match.new("billiards", seed=str(number)) for number in range(count)]
    start = clock()
    runs = [Run(match.state.balls, Shot(0, MAX_POWER)) for match in matches]
    outcomes = [run.outcome() for run in runs]
    simulated = clock()
    frames = [run.at(frame / FPS) for run in runs for frame in range(2 * FPS)]
    drawn = clock()
    digest.update(repr((outcomes, frames)).encode())
    return (
        f"a break {(simulated - start) / count * 1000:.1f} ms, "
        f"the balls for one of its frames {(drawn - simulated) / len(frames) * 1000:.3f} ms"
    )


def aiming() -> str:
    seen = Match.new("billiards", seed="aim").view(None).table
    start = clock()
    lines = [aim(seen, angle) for angle in range(0, TURN, 20)]
    spent = clock() - start
    digest.update(repr(lines).encode())
    return f"an aim line {spent / len(lines) * 1000:.3f} ms"


def turns(variant: str, racks: int = 2) -> str:
    """A turn runs from one shot to the next, with its placing and calling."""
    spent = []
    for number in range(racks):
        match = Match.new("billiards", seed=str(number), options={"variant": variant})
        start = clock()
        while (seat := match.turn) is not None:
            action = choose("billiards", match.view(seat), 5, str(len(match.steps)))
            match.play(action)
            if action.startswith("shoot"):
                spent.append(clock() - start)
                start = clock()
        digest.update(match.dumps().encode())
    return f"{len(spent)} {variant} turns: median {median(spent):.2f} s, most {max(spent):.2f} s"


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(breaks(), aiming(), turns("standard"), turns("tournament"), sep="\n")
    print("digest", digest.hexdigest()[:16])
