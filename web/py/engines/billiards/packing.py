"""Shots and placements for links: each is one number, with a digit of its own base per field.

Deflate cannot shrink the balls' resting places, so they are packed with no bit to spare.
Any other action is a zero byte and then its text. No packed number starts with zero.
"""

from __future__ import annotations

from ..core import IllegalAction
from .angles import TURN
from .shot import MAX_POWER, MAX_SPIN, Outcome, Shot, numbers, read_logged, write_logged
from .table import BALLS, LENGTH, POCKETS, RADIUS, WIDTH, Spot

Digit = tuple[int, int]  # (value, base)

LONGEST = 100  # bytes, with room to spare for a shot that moves every ball
_MARGIN = int(RADIUS)  # a ball in a pocket's mouth may lie past the cushions' line
_XS, _YS = LENGTH + 2 * _MARGIN + 1, WIDTH + 2 * _MARGIN + 1
_SPINS = 2 * MAX_SPIN + 1


def pack(action: str) -> bytes:
    try:
        digits = _digits(action)
    except IllegalAction:
        digits = []
    if not digits or not all(0 <= value < base for value, base in digits):
        return b"\0" + action.encode()
    number = 0
    for value, base in reversed(digits):
        number = number * base + value
    return (number + 1).to_bytes(((number + 1).bit_length() + 7) // 8, "big")


def unpack(packed: bytes) -> str:
    if packed[:1] == b"\0":
        action = packed[1:].decode()
    else:
        action = _Reader(packed).action() if 0 < len(packed) <= LONGEST else ""
    if pack(action) != packed:
        raise ValueError("not a packed billiards action")
    return action


def _digits(action: str) -> list[Digit]:
    if action.startswith("place "):
        x, y = numbers(action[6:], 2)
        return [(0, 3), *_spot((x, y))] if action == f"place {x} {y}" else []
    shot, outcome = read_logged(action)
    spin = [(shot.side + MAX_SPIN, _SPINS), (shot.top + MAX_SPIN, _SPINS)]
    digits = [(2, 3), *spin] if shot.side or shot.top else [(1, 3)]
    digits += [(shot.angle, TURN), (shot.power - 1, MAX_POWER)]
    digits += [(outcome.first, BALLS), (outcome.rails, 3), (outcome.crossed, 2)]
    for ball, pocket in outcome.pots:
        digits += [(1, 2), (ball, BALLS), (pocket, len(POCKETS))]
    digits += [(0, 2), (sum(1 << ball for ball, _ in outcome.rests), 1 << BALLS)]
    return digits + [digit for _, spot in outcome.rests for digit in _spot(spot)]


def _spot(spot: Spot) -> list[Digit]:
    return [(spot[0] + _MARGIN, _XS), (spot[1] + _MARGIN, _YS)]


class _Reader:
    def __init__(self, packed: bytes) -> None:
        self.number = int.from_bytes(packed, "big") - 1

    def digit(self, base: int) -> int:
        self.number, value = divmod(self.number, base)
        return value

    def spot(self) -> Spot:
        return (self.digit(_XS) - _MARGIN, self.digit(_YS) - _MARGIN)

    def action(self) -> str:
        digit = self.digit
        kind = digit(3)
        if kind == 0:
            return "place {} {}".format(*self.spot())
        spin = (digit(_SPINS) - MAX_SPIN, digit(_SPINS) - MAX_SPIN) if kind == 2 else (0, 0)
        shot = Shot(digit(TURN), digit(MAX_POWER) + 1, *spin)
        first, rails, crossed = digit(BALLS), digit(3), bool(digit(2))
        pots = []
        while digit(2):
            pots.append((digit(BALLS), digit(len(POCKETS))))
        rested = digit(1 << BALLS)
        rests = tuple((ball, self.spot()) for ball in range(BALLS) if rested >> ball & 1)
        return write_logged(shot, Outcome(first, rails, crossed, tuple(pots), rests))
