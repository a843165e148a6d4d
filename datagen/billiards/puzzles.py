"""Make the billiards puzzles: `python -m datagen.billiards.puzzles`.

Tables are drawn by seed. One is kept if the coach's best shot is a pot that leaves another, has
no side spin, and forgives a finger's errors. Its rating comes from the share of a casual player's
tries that solve it: each open pot as often as it is easy, with the usual powers and spins.
"""

from __future__ import annotations

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from joodi import Match
from joodi.bots.billiards.lines import ease, open_lines
from joodi.coach.billiards.judge import LIMITS, is_as_good
from joodi.coach.billiards.search import best_plans
from joodi.coach.billiards.steady import Plan, SteadyHand, cue_of
from joodi.coach.reviewing import effort
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.state import State
from joodi.engines.billiards.table import CUE, EIGHT, GROUPS, LENGTH, WIDTH, in_the_way
from joodi.engines.core import Chance
from support.finger import fingered

TARGET = Path(__file__).parents[2] / "web/py/coach/puzzles/billiards.json"
LOWEST, HIGHEST, BANDS = 600, 2400, 6
LEAST_VALUE = 0.68  # of the best shot: so no shot that gives up the table comes near it
CASUAL_AIM = 30
# How often a casual player picks each.
POWERS = {90: 2, 130: 4, 180: 5, 250: 4, 340: 2, 480: 1}
TOPS = {0: 8, -40: 1, 35: 1}
EASIEST, RATING_SCALE = 0.75, 1000  # the share at LOWEST, and the points for a tenth of the odds


def layout(chance: Chance) -> str | None:
    own, other = chance.shuffled(GROUPS)
    balls = [
        *chance.shuffled(GROUPS[own])[: 1 + chance.below(4)],
        *chance.shuffled(GROUPS[other])[: 1 + chance.below(5)],
    ]
    lying = {
        ball: (
            400 + 100 * chance.below(LENGTH // 100 - 7),
            400 + 100 * chance.below(WIDTH // 100 - 7),
        )
        for ball in sorted((CUE, EIGHT, *balls))
    }
    table = [lying.get(ball) for ball in range(16)]
    if any(in_the_way(table, ball, *spot) is not None for ball, spot in lying.items()):
        return None
    return json.dumps({"balls": lying, "groups": [own, other]}, separators=(",", ":"))


def casual_tries(hand: SteadyHand, state: State) -> Iterator[tuple[float, float, Plan]]:
    """Each with how often it is picked, and the chance that its aim is good enough."""
    for ball in hand.rules.targets(state):
        for line in open_lines(state.balls, ball):
            if (chance := ease(state.balls, cue_of(state), line, CASUAL_AIM)) > 0.2:
                for power, often in POWERS.items():
                    for top, spun in TOPS.items():
                        plan = hand.potting(state, line, Shot(0, power, 0, top))
                        yield chance * chance * often * spun, chance, plan


def rating(share: float) -> int:
    def odds(share: float) -> float:
        return math.log10((1 - share) / share)

    rated = LOWEST + RATING_SCALE * (odds(min(max(share, 0.001), 0.999)) - odds(EASIEST))
    return min(max(10 * round(rated / 10), LOWEST), HIGHEST)


def band(rated: int) -> int:
    return min((rated - LOWEST) * BANDS // (HIGHEST - LOWEST), BANDS - 1)


def drafted(number: int) -> dict[str, Any] | None:
    position = layout(Chance("billiards puzzle", number))
    if position is None:
        return None
    match = Match.new("billiards", seed="puzzle", position=position)
    hand, state = SteadyHand(match.view(0)), match.state
    best = best_plans(hand, state, effort())[1]
    if not best or not best.pot or best.shot.side or best.value < LEAST_VALUE:
        return None
    if not all(is_as_good(hand, state, shot, best.value) for shot in fingered(best.shot)):
        return None
    tries = list(casual_tries(hand, state))
    good = [often * aim for often, aim, plan in tries if best.value - plan.value < LIMITS[0]]
    share = math.fsum(good) / math.fsum(often for often, _, _ in tries)
    if share > EASIEST:  # nearly any stroke would do, so there is nothing to find
        return None
    answers = [str(best.shot)]
    return {"id": f"b{number}", "rating": rating(share), "answers": answers, "position": position}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    wanted = parser.parse_args().count
    kept: list[dict[str, Any]] = []
    bands: Counter[int] = Counter()
    for puzzle in filter(None, map(drafted, count())):
        # Each band of ratings gets at least a twentieth, and at most a quarter.
        more = bands + Counter([band(puzzle["rating"])])
        promised = sum(max(more[each], wanted // 20) for each in range(BANDS))
        if 4 * bands[band(puzzle["rating"])] < wanted and promised <= wanted:
            bands = more
            kept.append(puzzle)
        if len(kept) == wanted:
            break
    print("by band of ratings:", [bands[each] for each in range(BANDS)])
    kept.sort(key=lambda puzzle: puzzle["rating"])
    lines = (json.dumps(puzzle, separators=(",", ":")) for puzzle in kept)
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
