"""Turns from the bot's own rounds, for grading it and for making levels."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from joodi import Match
from joodi.bots import choose
from joodi.engines.tawli.board import Board
from joodi.engines.tawli.turn import Turn


def choices(seed: str, level: int) -> Iterator[tuple[Turn, Board]]:
    """The unforced turns of the bot's rounds against itself, each with the outcome it chose."""
    for number in count():
        match = Match.new("tawli", seed=f"{seed} {number}", options={"target": 1})
        while (seat := match.turn) is not None:
            view, state = match.view(seat), match.state
            action = choose("tawli", view, level, f"{match.id}:{len(match.steps)}")
            match.play(action)
            if len(view.moves) > 1:
                yield Turn.of(view), match.rules.apply(state, seat, action).board_of(seat)
