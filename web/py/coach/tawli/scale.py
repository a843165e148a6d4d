"""From the bot's worths to points and marks, in each variant."""

from __future__ import annotations

from typing import NamedTuple

from ...bots.tawli.worth import MARS
from ...engines.tawli.board import CHECKERS


class Scale(NamedTuple):
    limits: tuple[float, float, float]  # the least loss of each mark, in the bot's unit
    points: float = 1.0  # what the bot's unit scores


BY_NET = (0.04, 0.08, 0.16)
BY_TRAITS = (0.06, 0.12, 0.24)  # a weighted sum is cruder than the net, so it marks less readily
SCALES = {
    "standard": Scale(BY_NET),
    "cube": Scale(BY_NET),
    "mahbousa": Scale(BY_TRAITS),
    "thirty_one": Scale(BY_TRAITS, CHECKERS / MARS),
}
