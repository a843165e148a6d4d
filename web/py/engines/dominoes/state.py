"""A dominoes match at one moment, and the part of it that a seat sees."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypedDict, cast

from .layout import Layout
from .tiles import BY_NAME, Tile, name


class Event(NamedTuple):
    seat: int
    action: str
    ends: tuple[int, ...]  # the open ends that it faced; none for the opening tile


class Ending(NamedTuple):
    reason: str  # "out", "blocked" or "tie"
    winners: tuple[int, ...]
    points: int
    opener: int | None


@dataclass(frozen=True)
class State:
    scores: tuple[int, ...]
    round: int = 0
    hands: tuple[tuple[Tile, ...], ...] = ()
    bank: tuple[Tile, ...] = ()
    line: tuple[Tile, ...] = ()
    origin: int = 0  # where the opening tile lies in the line
    turn: int = 0
    lead: Tile | None = None  # the tile that must open
    events: tuple[Event, ...] = ()
    ending: Ending | None = None
    # Only Aznif has these.
    spinner: Tile | None = None
    up: tuple[Tile, ...] = ()
    down: tuple[Tile, ...] = ()
    scored: tuple[int, ...] = ()  # from the ends, in this round

    @property
    def layout(self) -> Layout:
        return Layout(self.line, self.spinner, self.up, self.down)

    @property
    def ends(self) -> tuple[int, ...]:
        """In the order of ENDS."""
        if self.spinner:
            return tuple(self.layout.ends.values())
        return (self.line[0][0], self.line[-1][1]) if self.line else ()


class SeenEvent(TypedDict):
    seat: int
    action: str
    ends: list[int]


class SeenEnding(TypedDict):
    reason: str
    winners: list[int]
    points: int
    hands: list[list[str]]


class Seen(TypedDict):
    round: int
    hand: list[str]
    held: list[int]
    bank: int
    line: list[str]
    origin: int
    teams: list[int]
    events: list[SeenEvent]
    ending: SeenEnding | None


class AznifSeen(Seen):
    spinner: str | None
    up: list[str]
    down: list[str]
    sum: int
    scored: list[int]


def as_aznif(seen: Seen) -> AznifSeen | None:
    return cast(AznifSeen, seen) if "spinner" in seen else None


def layout_of(seen: Seen) -> Layout:
    line, aznif = tuple(BY_NAME[tile] for tile in seen["line"]), as_aznif(seen)
    if not (aznif and aznif["spinner"]):
        return Layout(line)
    up, down = (tuple(BY_NAME[tile] for tile in arm) for arm in (aznif["up"], aznif["down"]))
    return Layout(line, BY_NAME[aznif["spinner"]], up, down)


def names(tiles: tuple[Tile, ...]) -> list[str]:
    return [name(tile) for tile in tiles]


def seen_by(state: State, seat: int | None, teams: list[int]) -> Seen:
    ending = state.ending
    return {
        "round": state.round,
        "hand": names(state.hands[seat]) if state.hands and seat is not None else [],
        "held": [len(hand) for hand in state.hands] or [0] * len(teams),
        "bank": len(state.bank),
        "line": names(state.line),
        "origin": state.origin,
        "teams": teams,
        "events": [
            {"seat": event.seat, "action": event.action, "ends": list(event.ends)}
            for event in state.events
        ],
        "ending": None
        if ending is None
        else {
            "reason": ending.reason,
            "winners": list(ending.winners),
            "points": ending.points,
            "hands": [names(hand) for hand in state.hands],
        },
    }


def lacking(seen: Seen, seat: int) -> list[int]:
    """The numbers that a seat has shown it does not hold. Drawing may bring earlier ones back."""
    known: set[int] = set()
    for event in seen["events"]:
        if event["seat"] == seat and event["action"] in ("draw", "pass"):
            known = {*event["ends"], *(known if event["action"] == "pass" else ())}
    return sorted(known)
