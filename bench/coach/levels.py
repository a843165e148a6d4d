"""The coach's accuracy for each of the bot's levels: `python -m bench.coach.levels GAME`.

Each level plays itself, on the same seeds, until it has made so many decisions. Levels reach
different positions that way; with `--positions-of LEVEL` all are asked about that level's.
"""

from __future__ import annotations

import argparse
import math
import statistics
from collections.abc import Iterator
from itertools import count, islice

from joodi import Match
from joodi.bots import choose
from joodi.bots.effort import DEEP
from joodi.coach.reviewing import judge
from joodi.engines.core.registry import GAMES, STANDARD
from joodi.match.record import LEVELS

LONGEST = 80  # actions of one match, so that no single long ending decides a level


def accuracies(
    game: str, variant: str, level: int, seed: str, mover: int | None = None
) -> Iterator[float]:
    for number in count():
        match = Match.new(game, seed=f"{seed} {number}", options={"variant": variant})
        for at in range(LONGEST):
            if match.turn is None:
                break
            view = match.view(match.turn)
            action = choose(game, view, level, f"{seed} {number} {at}")
            if verdict := judge(view, action, len(match.steps)):
                yield 100 * verdict.accuracy
            match.play(choose(game, view, mover, f"{seed} {number} {at} on") if mover else action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--variant", default=STANDARD)
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--seed", default="measured", help="tune on another")
    parser.add_argument("--positions-of", type=int, choices=LEVELS, metavar="LEVEL")
    given = parser.parse_args()
    means = []
    for level in range(1, DEEP):  # a review's verdicts cannot rank what is deeper than they are
        found = accuracies(given.game, given.variant, level, given.seed, given.positions_of)
        samples = list(islice(found, given.decisions))
        means.append(statistics.fmean(samples))
        error = statistics.stdev(samples) / math.sqrt(len(samples))
        print(f"level {level}: {means[-1]:.1f} ± {1.96 * error:.1f}", flush=True)
    print("rises" if all(a < b for a, b in zip(means, means[1:])) else "does not rise")


if __name__ == "__main__":
    main()
