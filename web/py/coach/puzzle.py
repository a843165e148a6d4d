"""The rated puzzles that `datagen` makes: each is one decision."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..match import Match
from ..resources import read_beside


@dataclass(frozen=True)
class Puzzle:
    game: str
    id: str  # progress is stored under it, so it never changes
    rating: int
    answers: list[str]  # the best first; `GameCoach.solves` knows what comes to the same
    position: str | None = None
    seed: str = "puzzle"
    seats: int = 2
    options: dict[str, Any] = field(default_factory=dict)
    actions: list[str] = field(default_factory=list)  # played first, to reach the decision

    def match(self) -> Match:
        """The seat to act has the decision."""
        match = Match.new(self.game, self.seats, self.seed, self.options, self.position)
        for action in self.actions:
            match.play(action)
        return match


@cache
def puzzles(game: str) -> tuple[Puzzle, ...]:
    """`puzzles/<game>.json` lists each one's fields, less those at their defaults."""
    listed = json.loads(read_beside(__file__, f"puzzles/{game}.json"))
    return tuple(Puzzle(game, **fields) for fields in listed)
