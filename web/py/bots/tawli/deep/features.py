"""What the nets are told beside the checkers: whole numbers under 256, for each side.

They are grouped by how much of the other side they depend on, so that most are remembered.
`datagen/tawli/deep/native.c` has the same in C.
"""

from __future__ import annotations

from functools import lru_cache
from operator import mul

from ....engines.tawli.board import BAR, CHECKERS, HOME, OFF
from ..features import POINTS, escapes, shots
from .moves import REMEMBERED, rear, walls_and_blots

SHAPE, STANDING, PROSPECTS, RACING = 11, 9, 4, 4  # how many each of these functions gives
PLACES = range(BAR + 1)
SQUARES = [place * place for place in PLACES[1:]]
MIDDLE, FAR_HOME = 12, 18  # the last points before the other side's half, and before its home
BEHIND = 16  # walls hold a checker from here back


@lru_cache(maxsize=REMEMBERED)
def shape(side: bytes) -> tuple[int, ...]:
    """Of a side by itself: its stragglers, anchors and wall."""
    made = [point for point in range(1, BAR) if side[point] > 1]
    second, back = [0, 0, *made][-2:]
    anchor = next((point for point in made if point > FAR_HOME), max(back, MIDDLE))
    in_their_home = sum(side[FAR_HOME + 1 :])
    mean = sum(map(mul, side, PLACES)) // max(CHECKERS - side[OFF], 1)
    behind = side[mean + 1 :]
    spread = sum(map(mul, behind, SQUARES)) // max(sum(behind), 1)
    worst = _fewest_escapes(walls_and_blots(side)[0])[-1]
    return (
        rear(side),
        spread // 3,
        back,
        back - second,
        BAR - anchor,
        in_their_home if second > FAR_HOME else 0,
        in_their_home if second <= FAR_HOME < back else 0,
        min(sum(side[3:]), 8),
        worst,
        (36 - worst) ** 2 // 16,
        len(_closed(side)) ** 2,
    )


def standing(side: bytes, their_rear: int, barred: int) -> tuple[int, ...]:
    """Of a side against the other's last checker: the pips it has to spare, and its hold."""
    front, walls = BAR - their_rear, walls_and_blots(side)[0]
    to_pass = sum(map(mul, side[front:], PLACES))
    passed = sum(map(mul, side[: front + 1], PLACES))
    # Two checkers are owed to each point of the home, and two stay on each anchor.
    anchors = sum(point for point in range(max(front, MIDDLE) + 1, BAR) if side[point] > 1)
    spare = sum(map(mul, side, PLACES)) - HOME * (HOME + 1) - 2 * anchors
    ahead, closed = walls << 12 >> their_rear & 4095, _closed(side)
    held = _fewest_escapes(walls)[max(their_rear - BEHIND + 1, 0)]
    return (
        to_pass // 2,
        passed // 2,
        max(spare, 0) // 2,
        escapes(ahead),
        _clearing(ahead),
        held,
        (36 - held) ** 2 // 16,
        len(closed) * (12 - len(closed) if barred > 1 else barred * len(closed)),
        sum(closed) if barred else 0,
    )


def prospects(side: bytes, other: bytes) -> tuple[int, ...]:
    """Of a side against all of the other's checkers: its shots, and how freely it moves."""
    walls, blots = walls_and_blots(other)
    hitters, outside = _movers(side)
    ahead, freedom = walls << 12, 0
    for place, weight in outside:
        freedom += weight * escapes(ahead >> place & 4095)
    hits = shots(hitters, side[BAR], POINTS ^ walls, blots) if blots else (0, 0, 0)
    return (*hits, freedom // 48)


def racing(side: bytes) -> tuple[int, ...]:
    """Its last checker, the rolls that bear all off at best, and what is still to bring home."""
    outside = side[HOME + 1 :]
    crossings = sum((1 + at // HOME) * count for at, count in enumerate(outside))
    return rear(side), (CHECKERS + 1 - side[OFF]) // 2, (crossings + 2) // 2, min(sum(outside), 4)


def _closed(side: bytes) -> list[int]:
    return [point for point in range(1, HOME + 1) if side[point] > 1]


@lru_cache(maxsize=REMEMBERED)
def _movers(side: bytes) -> tuple[int, list[tuple[int, int]]]:
    """The points that can hit without opening the home, and the pips to go from those outside."""
    points = (p for p in range(1, BAR) if side[p] and (p > HOME or side[p] != 2))
    outside = [(p, (p - HOME) * side[p]) for p in PLACES[HOME + 1 :] if side[p]]
    return sum(1 << point for point in points), outside


@lru_cache(maxsize=REMEMBERED)
def _fewest_escapes(walls: int) -> list[int]:
    """For a checker that has none of the places from BEHIND back to pass, then one, and so on."""
    found = [36]
    for place in PLACES[BEHIND:]:
        found.append(min(found[-1], escapes(walls << 12 >> place & 4095)))
    return found


def _clearing(ahead: int) -> int:
    """The rolls with which a checker goes the whole way, and passes the nearest wall."""
    return escapes(ahead, 13 - ahead.bit_length() if ahead else 0)
