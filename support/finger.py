"""The strokes that a finger makes of a billiards shot."""

from __future__ import annotations

from collections.abc import Iterator

from joodi.engines.billiards.angles import TURN
from joodi.engines.billiards.shot import Shot

# A finger's errors: 10 px of the wheel, and about 3 px of the bar on a phone.
AIM_SLACK, POWER_SLACK = 20, 0.1


def fingered(shot: Shot) -> Iterator[Shot]:
    for off in (0, AIM_SLACK, -AIM_SLACK):
        for scale in (1, 1 - POWER_SLACK, 1 + POWER_SLACK):
            yield Shot((shot.angle + off) % TURN, round(shot.power * scale), *shot[2:])
