"""A roll's outcomes, several times as fast as the engine finds them.

A side is 26 bytes, and a set of points is the bits of a number. A search meets the same few sides
again and again, so all that depends on one side alone is remembered.
"""

from __future__ import annotations

from functools import lru_cache

from ....engines.tawli.board import BAR, HOME, OFF, Dice
from ..features import BLOT, MADE, POINTS

Outcomes = set[tuple[bytes, int]]  # the mover's side, and the points on which it hit
REMEMBERED = 1 << 13


def rear(side: bytes) -> int:
    return len(side.rstrip(b"\0")) - 1


@lru_cache(maxsize=REMEMBERED)
def walls_and_blots(side: bytes) -> tuple[int, int]:
    """In the other side's numbering."""
    return int(side.translate(MADE), 2) & POINTS, int(side.translate(BLOT), 2) & POINTS


@lru_cache(maxsize=REMEMBERED)
def _hops(side: bytes, die: int) -> list[tuple[int, bytes]]:
    """On an open board: where each lands, and the side after it."""
    last, found = rear(side), []
    lowest = BAR if last == BAR else die + 1 if last > HOME else min(die, last or 1)
    for source in range(lowest, last + 1):
        if side[source]:
            after, target = bytearray(side), source - die if source > die else OFF
            after[source] -= 1
            after[target] += 1
            found.append((1 << target, bytes(after)))
    return found


@lru_cache(maxsize=REMEMBERED)
def struck(side: bytes, hits: int) -> bytes:
    after = bytearray(side)
    while hits:
        point = hits.bit_length() - 1
        hits ^= 1 << point
        after[BAR - point] = 0
        after[BAR] += 1
    return bytes(after)


def _in_order(mine: bytes, dice: Dice, walls: int, blots: int) -> tuple[int, Outcomes]:
    """How many pips of the dice can be played one after another, and what comes of that."""
    pips, found = 0, {(mine, 0)}
    for die in dice:
        further = {
            (after, hits | landing & blots)
            for side, hits in found
            for landing, after in _hops(side, die)
            if not landing & walls
        }
        if not further:
            break
        pips, found = pips + die, further
    return pips, found


def outcomes(mine: bytes, theirs: bytes, roll: Dice) -> Outcomes:
    walls, blots = walls_and_blots(theirs)
    if roll[0] == roll[1]:
        return _in_order(mine, roll * 2, walls, blots)[1]
    pips, found = _in_order(mine, roll, walls, blots)
    other_pips, others = _in_order(mine, roll[::-1], walls, blots)
    return found | others if pips == other_pips else found if pips > other_pips else others
