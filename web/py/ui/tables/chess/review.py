"""For a review: the whole game's moves."""

from __future__ import annotations

from collections.abc import Callable

from ....engines.chess.moves import read_uci
from ....match import Match
from ...play.plugin import ReviewWords
from ...widgets.markup import Child
from .words import move_list


def moves(match: Match, draw: Callable[[int, str], Child]) -> Child:
    seen = match.view(None).table
    steps = (at for at, step in enumerate(match.steps) if read_uci(step.action))
    return move_list(seen, list(map(draw, steps, seen["san"])))


WORDS = ReviewWords(moves=moves)
