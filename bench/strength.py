"""Play a bot's trials: `python -m bench.strength GAME [TRIAL ...]`.

Each sample is appended to `bench/runs/` as it ends, so a run can be stopped and taken up again.
"""

from __future__ import annotations

import argparse
import json
import math
import statistics
import time
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from joodi.engines.core.registry import GAMES
from support.runs import RUNS

from .trials import Trial

Z = 1.96


def interval(samples: Sequence[float], is_rate: bool) -> tuple[float, float]:
    """95% confidence: Wilson's interval for a rate, the normal one for a mean."""
    count, mean = len(samples), statistics.fmean(samples)
    if not is_rate:
        spread = Z * statistics.pstdev(samples) / math.sqrt(count)
        return mean - spread, mean + spread
    scale = 1 + Z * Z / count
    middle = (mean + Z * Z / (2 * count)) / scale
    spread = Z * math.sqrt(mean * (1 - mean) / count + Z * Z / (4 * count * count)) / scale
    return middle - spread, middle + spread


def stored(path: Path) -> dict[int, float]:
    lines = path.read_text().splitlines() if path.exists() else []
    return dict(json.loads(line) for line in lines)


def play(trial: Trial, path: Path, indices: range, deadline: float) -> None:
    done = stored(path)
    for index in indices:
        if time.monotonic() >= deadline:
            return
        if index not in done:
            sample = trial.run(index)
            with path.open("a") as file:
                print(json.dumps([index, sample]), file=file)


def report(name: str, trial: Trial, samples: Sequence[float]) -> str:
    if not samples:
        return f"{name}: {trial.about}: nothing played yet"
    mean, style = statistics.fmean(samples), ".1%" if trial.is_rate else ".4f"
    low, high = interval(samples, trial.is_rate)
    met = mean >= trial.target if trial.is_rate else mean <= trial.target
    verdict = "unfinished" if len(samples) < trial.count else "met" if met else "missed"
    return (
        f"{name}: {trial.about}: {mean:{style}} over {len(samples)}, "
        f"95% interval {low:{style}} to {high:{style}}; target {trial.target:{style}}, {verdict}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("trials", nargs="*", help="all of the game's, if none is named")
    parser.add_argument("--count", type=int, help="samples to reach, in place of the trial's own")
    parser.add_argument("--seconds", type=float, default=math.inf, help="0 only reports")
    parser.add_argument("--fresh", action="store_true", help="drop earlier samples: a bot changed")
    parser.add_argument(
        "--part", type=int, nargs=2, default=(1, 1), metavar=("I", "N"), help="of N side by side"
    )
    args = parser.parse_args()
    trials: dict[str, Trial] = import_module(f"bench.trials.{args.game}").TRIALS
    if unknown := [name for name in args.trials if name not in trials]:
        parser.error(f"no trial {unknown[0]}; there are {', '.join(trials)}")
    deadline = time.monotonic() + args.seconds
    RUNS.mkdir(exist_ok=True)
    for name in args.trials or trials:
        trial, path = trials[name], RUNS / f"{args.game}.{name}.jsonl"
        if args.fresh:
            path.unlink(missing_ok=True)
        play(
            trial, path, range(args.part[0] - 1, args.count or trial.count, args.part[1]), deadline
        )
        print(report(name, trial, list(stored(path).values())), flush=True)


if __name__ == "__main__":
    main()
