"""What a variant's net is told beside the checkers: how freely they move, and the pins.

A side is one integer with a byte for each place, so a sum over the dice is one multiplication.
"""

from __future__ import annotations

from functools import lru_cache

from .....engines.tawli.board import BAR, HOME, Board

PLACES = BAR  # OFF and the points
# For each side, by whether lone checkers are pinned.
TOLD = {False: 13 + PLACES, True: 13 + 3 * PLACES}

_POINTS = sum(1 << 8 * point for point in range(1, BAR))
_DICE = int.from_bytes(bytes([0, 1, 1, 1, 1, 1, 1]), "little")
# By distance, about a third of the rolls that reach so far.
_REACH = int.from_bytes(bytes([0, 4, 4, 5, 5, 5, 6, 2, 2, 2, 1, 1, 1]), "little")
_ANY, _MANY = bytes(n > 0 for n in range(256)), bytes(n > 1 for n in range(256))
_SHOTS = bytes(min(n, 12) for n in range(256))
_EASE = bytes([0, 3, 5, 6, 7, 7, 8, 8, 8]).ljust(256, b"\x09")  # the first few count the most


def inputs(outcome: Board, pinning: bool) -> bytes:
    """For the side that has just moved, then for the other."""
    mine, theirs = bytes(outcome.mine), bytes(outcome.theirs)
    mover = _side(mine, theirs, outcome.my_pinned, pinning)
    return mover + _side(theirs, mine, outcome.their_pinned, pinning)


@lru_cache(maxsize=256)
def _spread(points: int) -> int:
    return sum((points >> point & 1) << 8 * point for point in range(BAR))


def _side(mine: bytes, theirs: bytes, pins: int, pinning: bool) -> bytes:
    pinned = _spread(pins)
    stands = int.from_bytes(mine.translate(_ANY), "little") & _POINTS ^ pinned
    closed = others = int.from_bytes(theirs.translate(_ANY), "big") & _POINTS
    holding = stands
    if pinning:
        closed = int.from_bytes(theirs.translate(_MANY), "big") & _POINTS | pinned
        over = stands & others
        made = int.from_bytes(mine.translate(_MANY), "little") & _POINTS & ~over
        holding = over | 2 * made
    loose = int.from_bytes(mine, "little") & 255 * stands
    # A point behind the other side's last checker need not be held.
    spare = loose - (holding & -(others & -others))
    free = int.from_bytes((_POINTS ^ closed).to_bytes(BAR + 1, "little"), "big")
    ease = _movers(loose, free) + _movers(spare, free)
    blocked = (closed * _DICE & 255 * stands).to_bytes(PLACES, "little")
    if not pinning:
        return b"%b%c%b" % (ease, not any(mine[: HOME + 1]), blocked)
    shots = (others ^ over) * _REACH & 255 * (stands ^ over ^ made)
    return b"%b%c%b%b%b" % (
        ease,
        (pins | 1).bit_length() - 1,
        blocked,
        shots.to_bytes(PLACES, "little").translate(_SHOTS),
        pinned.to_bytes(PLACES, "little"),
    )


def _movers(checkers: int, free: int) -> bytes:
    """For each die, how many of the checkers can play it. `free` is in reverse order."""
    counts = checkers * free >> 8 * (BAR + 1) & (1 << 48) - 1
    return counts.to_bytes(6, "little").translate(_EASE)
