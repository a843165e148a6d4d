"""A billiards match at one moment. Nothing in it is hidden."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from ..core import View
from .shot import Shot, numbers
from .table import BALLS, EIGHT, Balls

ANYWHERE, HEAD = "anywhere", "head"  # where a ball in hand may go
SAFETY = "safety"
MAX_DRY = 30  # so many shots in a row with no pot, and the balls are racked again


class Call(NamedTuple):
    ball: int
    pocket: int


class Last(NamedTuple):
    """The last shot, as the referee saw it."""

    seat: int
    shot: Shot
    before: Balls
    first: int
    pots: tuple[tuple[int, int], ...]
    foul: str | None


class Ending(NamedTuple):
    reason: str
    winner: int | None  # None where the balls are only racked again


@dataclass(frozen=True)
class State:
    scores: tuple[int, ...] = (0, 0)
    rack: int = 0
    balls: Balls = (None,) * BALLS
    turn: int = 0
    breaker: int = 0  # of this rack, or of the next once this one has an ending
    breaking: bool = False
    groups: tuple[str, ...] = ()  # by seat; empty while the table is open
    hand: str | None = None
    call: Call | None = None
    safety: bool = False
    choices: tuple[str, ...] = ()
    dry: int = 0  # shots in a row with no pot
    last: Last | None = None
    ending: Ending | None = None


class SeenCall(TypedDict):
    ball: int
    pocket: int


class SeenLast(TypedDict):
    seat: int
    shot: list[int]
    before: list[list[int] | None]
    first: int
    pots: list[list[int]]
    foul: str | None


class SeenEnding(TypedDict):
    reason: str
    winner: int | None


class Seen(TypedDict):
    rack: int
    balls: list[list[int] | None]
    breaker: int
    breaking: bool
    groups: list[str]
    targets: list[int]  # what the seat to act may touch first
    callable: list[int]  # the balls that it may call; if there are any, it must call
    hand: str | None
    call: SeenCall | None
    safety: bool
    choices: list[str]
    dry: int
    last: SeenLast | None
    ending: SeenEnding | None


def call_of(text: str) -> Call:
    """From what follows `call`: a pocket, and a ball unless it is the 8."""
    pocket, ball = numbers(text if " " in text else f"{text} {EIGHT}", 2)
    return Call(ball, pocket)


def must_cross(hand: str | None, breaking: bool) -> bool:
    """Whether it is a foul to touch a ball before the cue ball is past the head string."""
    return hand == HEAD and not breaking


def spots(balls: Sequence[Sequence[int] | None]) -> Balls:
    """A view's balls, as the physics takes them."""
    return tuple((spot[0], spot[1]) if spot else None for spot in balls)


def _lists(balls: Balls) -> list[list[int] | None]:
    return [list(spot) if spot else None for spot in balls]


def seen(state: State, targets: Sequence[int], callable_balls: Sequence[int]) -> Seen:
    call, last, ending = state.call, state.last, state.ending
    return {
        "rack": state.rack,
        "balls": _lists(state.balls),
        "breaker": state.breaker,
        "breaking": state.breaking,
        "groups": list(state.groups),
        "targets": list(targets),
        "callable": list(callable_balls),
        "hand": state.hand,
        "call": {"ball": call.ball, "pocket": call.pocket} if call else None,
        "safety": state.safety,
        "choices": list(state.choices),
        "dry": state.dry,
        "last": None
        if last is None
        else {
            "seat": last.seat,
            "shot": list(last.shot),
            "before": _lists(last.before),
            "first": last.first,
            "pots": [list(pot) for pot in last.pots],
            "foul": last.foul,
        },
        "ending": {"reason": ending.reason, "winner": ending.winner} if ending else None,
    }


def state_of(view: View[Seen]) -> State:
    """All that the next shot is judged by."""
    table, call = view.table, view.table["call"]
    return State(
        scores=tuple(map(int, view.scores)),
        rack=table["rack"],
        balls=spots(table["balls"]),
        turn=view.turn or 0,
        breaker=table["breaker"],
        breaking=table["breaking"],
        groups=tuple(table["groups"]),
        hand=table["hand"],
        call=Call(call["ball"], call["pocket"]) if call else None,
        safety=table["safety"],
        choices=tuple(table["choices"]),
        dry=table["dry"],
    )
