"""eXtreme Gammon's IDs. Its lower player, in capitals, is GNU Backgammon's player 1."""

from __future__ import annotations

import re

from ..core import RecordError
from .board import BAR, CHECKERS, Board, Side
from .gnubg_id import CENTRED, PLAYING, MatchId

# The board; the cube and its owner; who is on roll; the dice; both scores; Crawford; the length.
_XGID = re.compile(
    r"([-A-Pa-p]{26}):(\d\d?):(0|-?1):(-?1):(\d\d|[DBR]):(\d{1,3}):(\d{1,3}):([0-3]):(\d{1,3})"
    r"(?::\d{1,2})?",
    re.ASCII,
)
_PLAYERS = {"1": 1, "-1": 0, "0": CENTRED}


def read(text: str) -> tuple[Board, MatchId]:
    """From the text after `XGID=`, the board as the player on roll has it, and all the rest."""
    found = _XGID.fullmatch(text)
    if not found:
        raise RecordError("bad_position", fault="xgid")
    places, cube, owner, turn, dice, lower, upper, rule, length = found.groups()
    if dice in ("B", "R"):
        raise RecordError("bad_position", fault="beaver")
    if places[0].isupper() or places[BAR].islower():
        raise RecordError("bad_position", fault="xgid")
    mover, doubled = _PLAYERS[turn], int(dice == "D")
    sides = _side(places[::-1], "a"), _side(places, "A")
    first_die, second_die = (0, 0) if doubled else sorted(map(int, dice), reverse=True)
    return Board(sides[mover], sides[1 - mover]), MatchId(
        cube_power=int(cube),
        owner=_PLAYERS[owner],
        mover=mover,
        crawford=int(rule) if int(length) else 0,  # for money it tells of Jacoby and beavers
        game=PLAYING,
        turn=mover ^ doubled,
        doubled=doubled,
        resigned=0,
        first_die=first_die,
        second_die=second_die,
        length=int(length),
        first_score=int(upper),
        second_score=int(lower),
    )


def _side(places: str, one: str) -> Side:
    counts = [ord(letter) - ord(one) + 1 for letter in places[1:]]
    own = [count if 0 < count <= CHECKERS + 1 else 0 for count in counts]
    if sum(own) > CHECKERS:
        raise RecordError("bad_position", fault="checkers")
    return (CHECKERS - sum(own), *own)
