"""Players as functions, and a match played out between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from joodi import Match
from joodi.bots import choose
from joodi.engines.core import View

Policy = Callable[[View[Any], str], str]  # (view, seed) -> action


def bot(level: int) -> Policy:
    return lambda view, seed: choose(view.game, view, level, seed)


def play_out(match: Match, policies: Sequence[Policy]) -> Match:
    while (seat := match.turn) is not None:
        match.play(policies[seat](match.view(seat), f"{match.id}:{len(match.steps)}"))
    return match
