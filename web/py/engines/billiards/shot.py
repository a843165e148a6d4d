"""A shot's input and outcome, and the text that logs them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..core import IllegalAction
from .angles import TURN
from .table import BALLS, POCKETS, Spot

MAX_POWER = 1_200
MAX_SPIN = 50  # further out, the tip would slip off the ball
NO_RAIL, SOME_RAIL, FOUR_RAILS = 0, 1, 2

_WHOLE = re.compile("-?[0-9]{1,6}")
_LOGGED = re.compile(
    r"shoot ([-0-9 ]+) = (\d\d?) ([012]) ([01])((?: \d\d?>\d)*)((?: \d\d?:-?\d{1,5},-?\d{1,5})*)",
    re.ASCII,
)


class Shot(NamedTuple):
    angle: int
    power: int  # the cue ball's speed, in cm/s
    side: int = 0  # the tip's offset to the right, in hundredths of the ball's radius
    top: int = 0  # and upward

    def __str__(self) -> str:
        return f"shoot {self.angle} {self.power} {self.side} {self.top}"


class Outcome(NamedTuple):
    first: int  # the ball that the cue ball touched first, or 0
    rails: int  # which balls reached a cushion after that: NO_RAIL, SOME_RAIL or FOUR_RAILS
    crossed: bool  # whether the cue ball was past the head string by then
    pots: tuple[tuple[int, int], ...]  # (ball, pocket), as they dropped
    rests: tuple[tuple[int, Spot], ...]  # the balls that lie somewhere new, by number


def numbers(text: str, count: int) -> list[int]:
    found = text.split(" ")
    if len(found) != count or not all(map(_WHOLE.fullmatch, found)):
        raise IllegalAction("unreadable")
    return [int(word) for word in found]


def read_shot(text: str) -> Shot:
    """From the four numbers after `shoot`. An angle may be outside one turn."""
    angle, power, side, top = numbers(text, 4)
    if not 1 <= power <= MAX_POWER:
        raise IllegalAction("bad_power", most=MAX_POWER)
    if max(abs(side), abs(top)) > MAX_SPIN:
        raise IllegalAction("bad_spin", most=MAX_SPIN)
    return Shot(angle % TURN, power, side, top)


def shot_of(action: str) -> Shot:
    """From a `shoot` action, as it is played or as it is logged."""
    return read_shot(action.partition(" = ")[0].partition(" ")[2])


def write_logged(shot: Shot, outcome: Outcome) -> str:
    pots = "".join(f" {ball}>{pocket}" for ball, pocket in outcome.pots)
    rests = "".join(f" {ball}:{x},{y}" for ball, (x, y) in outcome.rests)
    return f"{shot} = {outcome.first} {outcome.rails} {outcome.crossed:d}{pots}{rests}"


def read_logged(text: str) -> tuple[Shot, Outcome]:
    """The reverse of `write_logged`. It takes only the exact text that that writes."""
    found = _LOGGED.fullmatch(text)
    if not found:
        raise IllegalAction("unreadable")
    shot = read_shot(found[1])
    pots = [(int(word[:-2]), int(word[-1])) for word in found[5].split()]
    triples = (map(int, word.replace(":", ",").split(",")) for word in found[6].split())
    rests = sorted((ball, (x, y)) for ball, x, y in triples)
    outcome = Outcome(int(found[2]), int(found[3]), found[4] == "1", tuple(pots), tuple(rests))
    named = [ball for ball, _ in (*pots, *rests)]
    if (
        max([outcome.first, *named]) >= BALLS
        or len(set(named)) < len(named)
        or any(pocket >= len(POCKETS) for _, pocket in pots)
        or write_logged(shot, outcome) != text
    ):
        raise IllegalAction("unreadable")
    return shot, outcome
