"""Our physics beside pooltool's: `python -m bench.billiards.physics`.

Both get the same balls with the same velocity and spin, so their cues play no part. pooltool
keeps its own default table, constants and collision models. Its default model has a friction
between balls that depends on their speed, so a second run makes it use its constant, 0.05.

pooltool 0.6 pins a development build of Panda3D that its simulation does not need:

    pip install pooltool-billiards==0.3.3 click h11 rich numpy-quaternion
    pip install --no-deps pooltool-billiards==0.6.0
"""

from __future__ import annotations

import argparse
import math
import platform
import sys
import time
from importlib.metadata import version
from statistics import median
from typing import Any

import pooltool
from pooltool.physics.resolve.ball_ball.friction import AverageBallBallFriction

from joodi.engines.billiards.angles import TURN, bearing
from joodi.engines.billiards.impacts import struck
from joodi.engines.billiards.motion import R
from joodi.engines.billiards.rack import draw_rack, read_rack
from joodi.engines.billiards.shot import MAX_POWER, Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import (
    BALLS,
    CUE,
    DIAMETER,
    LENGTH,
    METRE,
    POCKETS,
    WIDTH,
    Balls,
    Point,
    fits,
    moved,
)
from joodi.engines.core import Chance

BREAKS, SHOTS = 20, 100


def their_system(balls: Balls, shot: Shot) -> Any:
    """pooltool's Y runs along the table, and its X to the right."""
    theirs = {
        str(ball): pooltool.Ball.create(str(ball), xy=((WIDTH - spot[1]) / METRE, spot[0] / METRE))
        for ball, spot in enumerate(balls)
        if spot
    }
    _, _, vx, vy, roll_x, roll_y, side = struck(0, 0, shot)
    cue = theirs[str(CUE)].state
    cue.rvw[1], cue.rvw[2] = (-vy, vx, 0), (-roll_x / R, -roll_y / R, side / R)
    cue.s = pooltool.constants.sliding
    stick = pooltool.Cue(cue_ball_id=str(CUE), V0=0)
    return pooltool.System(cue=stick, table=pooltool.Table.default(), balls=theirs)


def break_seconds(index: int, engine: Any) -> tuple[float, float]:
    """Ours and theirs, in CPU time."""
    balls, shot = read_rack(draw_rack(Chance("break", index), 0))[1], Shot(0, MAX_POWER)
    system = their_system(balls, shot)
    start = time.process_time()
    Run(balls, shot).outcome()
    middle = time.process_time()
    pooltool.simulate(system, engine=engine, inplace=True)
    return middle - start, time.process_time() - middle


def sample(index: int) -> tuple[Balls, Shot]:
    """One ball or two by turns, at 0.5 to 4.5 m/s, with any spin."""
    chance = Chance("shot", index)
    balls: Balls = (None,) * BALLS
    spots: list[tuple[int, int]] = []
    while len(spots) <= index % 2:
        spot = (chance.below(LENGTH), chance.below(WIDTH))
        if fits(balls, len(spots), *spot):
            balls = moved(balls, len(spots), spot)
            spots.append(spot)
    angle = chance.below(TURN)
    if len(spots) == 2:
        x, y = spots[1][0] - spots[0][0], spots[1][1] - spots[0][1]
        part = (1.8 * chance.fraction() - 0.9) * DIAMETER / math.hypot(x, y)
        angle = bearing(x - y * part, y + x * part)
    return balls, Shot(angle, 50 + chance.below(401), chance.below(71) - 35, chance.below(71) - 35)


def distances(index: int, engine: Any) -> list[float]:
    """In mm, for each ball, between where the two stop it. A potted ball stops in its pocket."""
    balls, shot = sample(index)
    outcome = Run(balls, shot).outcome()
    ours: dict[int, Point] = {ball: spot for ball, spot in enumerate(balls) if spot}
    ours.update(outcome.rests)
    ours.update((ball, (POCKETS[pocket].x, POCKETS[pocket].y)) for ball, pocket in outcome.pots)
    theirs = pooltool.simulate(their_system(balls, shot), engine=engine).balls
    stops = ((spot, theirs[str(ball)].xyz) for ball, spot in ours.items())
    return [math.dist(spot, (y * METRE, WIDTH - x * METRE)) / 10 for spot, (x, y, _) in stops]


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"CPython {platform.python_version()}, pooltool {version('pooltool-billiards')}")
    default, constant = pooltool.physics.PhysicsEngine(), pooltool.physics.PhysicsEngine()
    constant.resolver.ball_ball.friction = AverageBallBallFriction()
    for index in range(2):  # numba compiles on first use
        break_seconds(index, default)
    ours, theirs = map(median, zip(*(break_seconds(index, default) for index in range(BREAKS))))
    print(
        f"break, median of {BREAKS}: ours {ours * 1000:.1f} ms, pooltool {theirs * 1000:.1f} ms, "
        f"ratio {ours / theirs:.3f}; target at most 1"
    )
    met = ours <= theirs
    for name, engine in (("its defaults", default), ("its constant ball friction", constant)):
        shots = [distances(index, engine) for index in range(SHOTS)]
        apart = sorted(each for shot in shots for each in shot)
        print(
            f"stops over {SHOTS} shots, {name}: median {median(apart):.1f} mm apart, "
            f"90% within {apart[len(apart) * 9 // 10]:.0f} mm, two-ball shots' worse ball "
            f"{median(map(max, shots[1::2])):.1f} mm; target a median of {DIAMETER / 10} mm"
        )
        met = met and median(apart) <= DIAMETER / 10
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
