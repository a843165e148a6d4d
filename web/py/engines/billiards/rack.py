"""Putting balls on the table: the rack, the spotted 8, and the cue ball in hand."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..core import Chance, IllegalAction
from .state import HEAD
from .table import (
    BALLS,
    CUE,
    EIGHT,
    FOOT_SPOT,
    GROUPS,
    HEAD_SPOT,
    HEAD_STRING,
    LENGTH,
    Balls,
    around,
    fits,
    group_of,
    in_the_way,
    moved,
    on_cloth,
)

# From the apex, row by row, with 0.4 mm between neighbours.
PLACES = tuple(
    (FOOT_SPOT[0] + 498 * row, FOOT_SPOT[1] + 288 * (2 * column - row))
    for row in range(5)
    for column in range(row + 1)
)
MIDDLE, CORNERS = 4, (10, 14)
CUE_START = (HEAD_STRING - 600, HEAD_SPOT[1])
_DRAWN = re.compile(r"([01]) ((?:[1-9][0-5]? ){15})([0-8]{14})")


def draw_rack(chance: Chance, breaker: int) -> str:
    """Draw the breaker, the order of the balls, and a tiny offset for each but the apex.

    No real rack is perfect, and with a perfect one the same break would always do the same.
    """
    corners = chance.shuffled(chance.pick(group) for group in GROUPS.values())
    order = chance.shuffled(ball for ball in range(1, BALLS) if ball not in (EIGHT, *corners))
    for place, ball in zip((MIDDLE, *CORNERS), (EIGHT, *corners)):
        order.insert(place, ball)
    slack = "".join(str(chance.below(9)) for _ in PLACES[1:])
    return " ".join(map(str, (breaker, *order, slack)))


def read_rack(text: str) -> tuple[int, Balls]:
    found = _DRAWN.fullmatch(text)
    order = [int(word) for word in found[2].split()] if found else []
    if (
        not found
        or sorted(order) != list(range(1, BALLS))
        or order[MIDDLE] != EIGHT
        or group_of(order[CORNERS[0]]) == group_of(order[CORNERS[1]])
    ):
        raise IllegalAction("unreadable")
    lying = {CUE: CUE_START}
    for ball, (x, y), slack in zip(order, PLACES, map(int, "4" + found[3])):
        lying[ball] = (x + slack // 3 - 1, y + slack % 3 - 1)
    return int(found[1]), tuple(lying[ball] for ball in range(BALLS))


def spot_eight(balls: Balls) -> Balls:
    """On the foot spot, else as near behind it as it fits, else in front."""
    foot, y = FOOT_SPOT
    line = (*range(foot, LENGTH), *range(foot, 0, -1))
    return moved(balls, EIGHT, next((x, y) for x in line if fits(balls, EIGHT, x, y)))


def return_cue(balls: Balls) -> Balls:
    """The cue ball on a free spot behind the head string, from where its player may move it."""
    free = (spot for spot in around(*CUE_START, 300) if not misplaced(balls, HEAD, *spot))
    return moved(balls, CUE, next(free))


def misplaced(
    balls: Sequence[Sequence[int] | None], hand: str | None, x: int, y: int
) -> str | None:
    """Why the cue ball may not be put here, if it may not."""
    if hand is None:
        return "not_in_hand"
    if not on_cloth(x, y):
        return "off_table"
    if hand == HEAD and x > HEAD_STRING:
        return "past_head_string"
    return None if in_the_way(balls, CUE, x, y) is None else "ball_in_the_way"
