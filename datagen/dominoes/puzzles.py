"""Make the rated puzzles of dominoes: `python -m datagen.dominoes.puzzles`.

A puzzle is a decision from a first round between bots. One move must be clearly best on what the
seat sees, whether or not the others' choices are read, and the coach must be able to say why.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from math import log10
from pathlib import Path
from typing import Any

from joodi import Match, coach
from joodi.bots import choose
from joodi.bots.dominoes.sampling import round_of
from joodi.bots.effort import Effort
from joodi.coach.dominoes.judge import LIMITS, solves
from joodi.coach.dominoes.reasons import explain
from joodi.coach.dominoes.weighing import Weighing
from joodi.coach.reviewing import judge
from joodi.engines.core import Chance, View

FILE = Path(coach.__file__).resolve().parent / "puzzles" / "dominoes.json"
# A variant, its seats, and its share of every twenty puzzles.
TABLES = [("standard", 2, 5), ("standard", 3, 1), ("partners", 4, 6), ("aznif", 2, 4)]
TABLES += [("aznif_partners", 4, 4)]
CLEAR = 0.08  # by which every other move must be worse
SURE = 2  # standard errors, by which that gap must also pass the least loss that is marked
GLANCE, DEALS = 40, 400
FEWEST_LAID = 4
# Each of these levels tries a puzzle so many times.
PANEL = {1: 4, 2: 4, 3: 8, 4: 2}
LOWEST, MIDDLE, HIGHEST = 600, 1500, 2400
STEEPNESS = 900  # rating points for tenfold odds


def answers_to(view: View[Any]) -> list[str]:
    """The one best move, in each way of writing it. Empty if the decision makes no puzzle."""
    if len(view.moves) < 2 or len(view.table["hand"]) < 3:
        return []
    outcome = round_of(view).outcome
    if len(set(map(outcome, view.moves))) < 2:
        return []
    glance = Weighing(view, Effort(5, Chance("glance")), careful=False).deal(GLANCE)
    best = glance.best
    wrong = [move for move in view.moves if outcome(move) != outcome(best)]
    if min(glance.gap(best, move) for move in wrong) < CLEAR or not explain(view, best):
        return []
    close = Weighing(view, Effort(5, Chance("puzzle"))).deal(DEALS)
    for move in wrong:
        if close.gap(best, move) < max(CLEAR, LIMITS[0] + SURE * close.noise(best, move)):
            return []
    runner_up = max(wrong, key=close.worth)
    verdict = judge(view, runner_up, 0)
    if not (verdict and verdict.mark) or outcome(verdict.best) != outcome(best):
        return []
    answers = [move for move in view.moves if move not in wrong]
    return [] if solves(view, runner_up, answers) else answers


def rating(view: View[Any], answers: list[str]) -> int:
    """From the odds that a try by the panel fails."""
    tries = [
        choose("dominoes", view, level, f"try {number}") in answers
        for level, times in PANEL.items()
        for number in range(times)
    ]
    odds = (tries.count(False) + 1) / (tries.count(True) + 1)
    return int(min(HIGHEST, max(LOWEST, round(MIDDLE + STEEPNESS * log10(odds), -1))))


def found_at(variant: str, seats: int) -> Iterator[dict[str, Any]]:
    """At most one from a round. Every other one is one that level 2 gets wrong."""
    made = 0
    for number in count():
        seed = f"{''.join(word[0] for word in variant.split('_'))}{seats}-{number}"
        match = Match.new("dominoes", seats, seed, {"variant": variant})
        while match.turn is not None and match.state.round == 1:
            view = match.view(match.turn)
            late = len(match.state.layout.tiles) >= FEWEST_LAID + number % 8
            answers = answers_to(view) if late else []
            if answers and (made % 2 or choose("dominoes", view, 2, seed) not in answers):
                actions = [entry.action for entry in match.record.log]
                yield {
                    "id": f"{seed}-{len(actions)}",
                    "rating": rating(view, answers),
                    "answers": answers,
                    "seed": seed,
                    **({"seats": seats} if seats != 2 else {}),
                    **({"options": {"variant": variant}} if variant != "standard" else {}),
                    "actions": actions,
                }
                made += 1
                break
            match.play(choose("dominoes", view, 3, seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="a multiple of 20")
    twenties = parser.parse_args().count // 20
    puzzles = [
        puzzle
        for variant, seats, share in TABLES
        for puzzle in islice(found_at(variant, seats), share * twenties)
    ]
    puzzles.sort(key=lambda puzzle: (puzzle["rating"], puzzle["id"]))
    lines = (json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
