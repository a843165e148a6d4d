"""What the net is told beside the checkers: shots, escapes and how much contact is left.

Sets of points are bits of a number, in the numbering of the side that is described.
"""

from __future__ import annotations

from functools import lru_cache
from operator import mul

from ...engines.tawli.board import BAR, Board, Side

POINTS = (1 << BAR) - 2
FAR_HOME = 0b111111 << 19
PAIRS = [(a, b) for a in range(1, 7) for b in range(1, a)]
RACE_FEATURES, CONTACT_FEATURES = 2, 16

_ANY = b"0" + b"1" * 255
MADE = b"00" + b"1" * 254
BLOT = b"01" + b"0" * 254
_STEPS = range(1, BAR + 1)


def features(board: Board) -> tuple[int, ...]:
    """Whole numbers under 128. A race has RACE_FEATURES of them."""
    mine, theirs = bytes(board.mine), bytes(board.theirs)
    my_rear, their_rear = len(mine.rstrip(b"\0")) - 1, len(theirs.rstrip(b"\0")) - 1
    if my_rear + their_rear <= BAR:
        return my_rear, their_rear
    return (
        my_rear,
        their_rear,
        _to_pass(board.mine, their_rear),
        _to_pass(board.theirs, my_rear),
        *_prospects(mine, theirs, my_rear),
        *_prospects(theirs, mine, their_rear),
    )


def _to_pass(side: Side, their_rear: int) -> int:
    """A quarter of the pips that would take every checker past the other side's last."""
    behind: int = sum(map(mul, side[BAR + 1 - their_rear :], _STEPS))
    return behind // 4


def _prospects(mine: bytes, theirs: bytes, rear: int) -> tuple[int, ...]:
    made = int(theirs.translate(MADE), 2) & POINTS
    blots = int(theirs.translate(BLOT), 2) & POINTS
    own = int(mine[::-1].translate(_ANY), 2) & POINTS
    hits = shots(own, mine[BAR], POINTS ^ made, blots) if blots else (0, 0, 0)
    worst, dances = _wall(made >> 3)
    return (*hits, escapes(made << 12 >> rear & 4095), worst, dances if mine[BAR] else 0)


def shots(own: int, barred: int, free: int, blots: int) -> tuple[int, int, int]:
    """Of 36 rolls: those that hit, those with two blots in reach, and an eighth of the pips."""
    movers = 1 << BAR if barred else own
    first = [movers >> die & free for die in range(7)]
    then = [own | landed if landed and barred < 2 else 0 for landed in first]
    if not barred:
        then = first
    hits = twice = pips = 0
    for a, b in PAIRS:
        if hit := (first[a] | first[b] | then[a] >> b | then[b] >> a) & blots:
            hits += 2
            pips += 2 * hit.bit_length()
            if hit & (hit - 1):
                twice += 2
    for die in range(1, 7):
        if reached := first[die]:
            for _ in range(4 - (barred or 1)):
                reached |= (reached | own) >> die & free
            if hit := reached & blots:
                hits += 1
                pips += hit.bit_length()
    return hits, twice, pips // 8


@lru_cache(maxsize=8192)
def escapes(ahead: int, beyond: int = 0) -> int:
    """The rolls with which a checker can go the whole way. Bit 12 - n blocks the point n ahead."""
    free = [not ahead >> (12 - distance) & 1 for distance in range(13)]
    dice = range(1, 7)
    return sum(free[a + b] and (free[a] or free[b]) for a in dice for b in dice if a + b > beyond)


@lru_cache(maxsize=4096)
def _wall(high: int) -> tuple[int, int]:
    """The fewest escapes from any point behind the made ones, and the rolls that fail to enter."""
    made = high << 3
    worst = min(escapes(made << 12 >> point & 4095) for point in range(15, BAR + 1))
    closed = bin(made & FAR_HOME).count("1")
    return worst, closed * closed
