"""Which stretches of the round's margin decide the match."""

from __future__ import annotations

from ....engines.core import View
from ....engines.fifty_one import teams_in
from ....engines.fifty_one.state import Seen
from .inputs import RAMPS
from .net import SLOPE

# Variances, in the net's units: what each round to come adds to the lead, and the least doubt.
PER_ROUND, LEAST = 1.3, 0.2
ANYWAY = 0.3  # what a point counts however safe or lost the match is, where a decisive one adds 1


def slopes(view: View[Seen], unit: int) -> list[int]:
    """For `Valuer`. A point of a close round stays worth about 1."""
    assert view.seat is not None
    teams = teams_in(view)
    rival = min(score for score, team in zip(view.scores, teams) if team != teams[view.seat])
    lead = (rival - view.scores[view.seat]) / unit
    to_come = max(0, view.options["rounds"] - view.table["round"])
    # With more seats, the margin over their average says less of that over the leader.
    variance = LEAST * (len(set(teams)) - 1) + PER_ROUND * to_come
    ends = (lead + ramp - RAMPS // 2 for ramp in range(RAMPS))
    bells = [1 / (1 + end * end / variance / 6) for end in ends]
    heights = [bell * bell * bell for bell in bells]  # nearly a normal curve, with no `exp`
    below, middle, above = heights[RAMPS // 2 - 1 : RAMPS // 2 + 2]
    scale = SLOPE / (ANYWAY + (below + 2 * middle + above) / 4)
    return [int(scale * height) for height in (ANYWAY, *heights)]
