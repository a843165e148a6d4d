"""Positions for level 6 to learn from: `python -m datagen.tawli.deep.examples [PARTS]`.

Of each roll's outcomes, a filter net picks its four best and two others, and GNU Backgammon gives
their chances at 0-ply. The round goes on from the best of them, misjudged by some sides. The filter
is trained on the parts before, so the first two are small. Parts that exist are kept.
"""

from __future__ import annotations

import argparse
from struct import Struct

import numpy as np

from joodi.bots.tawli.net import OUTPUTS
from joodi.engines.tawli.board import BAR, CHECKERS, Board, side
from joodi.engines.tawli.rules import Tawli
from support.tawli import native
from support.tawli.native import Array
from support.tawli.oracle import Oracle

from ..examples import SLOPPINESS
from .learner import Learner
from .lessons import FILTERS, FOLDER, ROW, written

SIDE_BY_SIDE = 500
FIRST_PARTS, PART = (150_000, 600_000), 1_500_000
BEST, NEXT = 4, 10  # one outcome is drawn from the rest of the ten best, and one from all others
SIDE = Struct(f"{BAR + 1}B")
FOUR_BACK = side({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})


def start(rng: np.random.Generator) -> list[int]:
    """Mostly the usual one. Others lead to back games, and to boards that play seldom reaches."""
    kind = rng.random()
    if kind < 0.8:
        return [*(Tawli.set_up if kind < 0.68 else FOUR_BACK)] * 2
    mine = np.arange(1, BAR) <= rng.integers(3, 22) if kind < 0.9 else rng.random(BAR - 1) < 0.5
    mine[0], mine[-1] = True, False
    counts: list[int] = []
    for allowed in (mine, ~mine[::-1]):
        points, count = np.flatnonzero(allowed) + 1, min(int(rng.integers(3, 40)), CHECKERS)
        weights = rng.dirichlet(np.where(points <= 8, 1.5, 0.4))
        placed = np.bincount(rng.choice(points, count, p=weights), minlength=BAR + 1)
        counts += [CHECKERS - count, *placed[1:]]
    return counts


def trained_filters() -> dict[bool, Learner]:
    rows = written() if any(FOLDER.glob("examples.*")) else None
    filters = {}
    for race, lesson in zip((False, True), FILTERS):
        filters[race] = Learner(np.zeros((1, 0)), lesson.widths)
        if rows is not None and len(rows):
            brief = lesson._replace(steps=lesson.steps // 3)
            print(brief.teach(filters[race], brief.examples(rows), brief.steps), flush=True)
    return filters


def shortlist(values: Array, sizes: Array, rng: np.random.Generator) -> Array:
    rolls, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum(sizes) - sizes
    ranks = np.arange(len(values)) - starts[rolls]
    near = rng.integers(BEST, sizes.clip(BEST + 1, NEXT))
    far = rng.integers(BEST, sizes.clip(BEST + 1))
    kept = (ranks < BEST) | (ranks == near[rolls]) | (ranks == far[rolls])
    picked: Array = np.lexsort((-values, rolls))[kept]
    return picked


def part(count: int, filters: dict[bool, Learner], rng: np.random.Generator) -> Array:
    boards = np.array([start(rng) for _ in range(SIDE_BY_SIDE)], np.uint8)
    noises = rng.choice(SLOPPINESS, (SIDE_BY_SIDE, 2))
    made, oracle = [], Oracle()  # a new one, since gnubg keeps a kilobyte for each answer
    while count > 0:
        found, sizes = native.outcomes(boards, rng.integers(1, 7, (len(boards), 2), np.uint8))
        games, racing = (
            np.repeat(np.arange(len(sizes)), sizes),
            np.repeat(native.races(boards), sizes),
        )
        values = np.where(
            racing, *(filters[r].outputs(found, found[:, :0])[:, 0] for r in (True, False))
        )
        over = np.unique(games[found[:, BAR + 1] == CHECKERS])
        picked = shortlist(values, sizes, rng)
        picked = picked[~np.isin(games[picked], over)]
        found, games = found[picked], games[picked]
        sides = SIDE.iter_unpack(found.tobytes())
        judged = np.array(oracle.chances(map(Board, sides, sides)))
        rows = np.empty(len(found), ROW)
        rows["first"], rows["race"] = np.diff(games, prepend=-1), racing[picked]
        rows["board"], rows["chances"] = found, judged[:, :OUTPUTS].clip(0, 1)
        made.append(rows)
        count -= len(rows)
        blurred = judged[:, OUTPUTS] + rng.normal(0, noises[games, 0])
        chosen = np.lexsort((blurred, games))[rows["first"]]
        boards[games[chosen]], noises = found[chosen], noises[:, ::-1]
        for game in over:
            boards[game], noises[game] = start(rng), rng.choice(SLOPPINESS, 2)
    return np.concatenate(made)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", type=int, nargs="?", default=4)
    FOLDER.mkdir(parents=True, exist_ok=True)
    filters = None
    for number in range(parser.parse_args().parts):
        path, small = FOLDER / f"examples.{number:02}", number < len(FIRST_PARTS)
        if not path.exists():
            if not filters or number <= len(FIRST_PARTS) + 1:
                filters = trained_filters()
            count = FIRST_PARTS[number] if small else PART
            part(count, filters, np.random.default_rng(number)).tofile(path)


if __name__ == "__main__":
    main()
