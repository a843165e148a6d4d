"""One challenge, and how an attempt at it stands."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..resources import read_beside

PLAYING, WON, LOST = "playing", "won", "lost"
PUZZLE = "puzzle"  # the kind of goal that one of its `answers` meets, in any game


@dataclass(frozen=True)
class Level:
    game: str
    id: str  # progress is stored under it, so it never changes
    goal: dict[str, Any]  # the text `<game>_goals.<kind>` phrases it, with the other keys as facts
    solution: list[str]  # the player's actions only
    position: str | None = None
    seed: str = ""
    seats: int = 2
    seat: int = 0  # the player's
    options: dict[str, Any] = field(default_factory=dict)
    opponent: int = 3  # the level of the other seats' bots
    lesson: str = ""  # the text `<game>_goals.lesson.<lesson>` teaches a rule first
    actions: list[str] = field(default_factory=list)  # of any seat, played before the player begins


@dataclass(frozen=True)
class Standing:
    state: str
    stars: int = 0  # 1 to 3 once won
    note: str = ""  # the text `<game>_goals.note.<note>`: progress so far, or why it was lost
    facts: dict[str, Any] = field(default_factory=dict)


@cache
def levels(game: str) -> tuple[Level, ...]:
    listed = json.loads(read_beside(__file__, f"levels/{game}.json"))
    return tuple(Level(game, **fields) for fields in listed)
