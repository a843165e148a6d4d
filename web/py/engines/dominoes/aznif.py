"""Aznif, أزنيف: the open ends score whenever they add up to a multiple of five."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import ClassVar

from ..core import IllegalAction, Option, Result
from . import packing
from .layout import FIVE
from .partners import Partners
from .rules import ONE_ROUND, Dominoes
from .state import AznifSeen, Ending, State, names
from .tiles import ARMS, ENDS, Tile, name

MOST_DRAWS = 3  # in one turn


def nearest_five(count: int) -> int:
    return (count + FIVE // 2) // FIVE * FIVE


def winnings(out: bool, own: int, others: Sequence[int]) -> int:
    """Before rounding, given the pips that the winners and each other side still hold."""
    return sum(others) - (0 if out else own * len(others))


class Aznif(Dominoes):
    choices: ClassVar[Mapping[str, Option]] = {"target": Option(150, (ONE_ROUND, 150, 250))}
    sides: ClassVar[tuple[str, ...]] = ENDS
    spins = True
    pack = staticmethod(packing.pack)
    unpack = staticmethod(packing.unpack)

    def hand_size(self) -> int:
        return 7

    def may_draw(self, state: State) -> bool:
        drawn = takewhile(lambda event: event.action == "draw", reversed(state.events))
        return bool(state.bank) and len(list(drawn)) < MOST_DRAWS

    def round_points(self, out: bool, own: int, others: Sequence[int]) -> int:
        return nearest_five(winnings(out, own, others))

    def lay(self, state: State, tile: Tile, side: str) -> State:
        if side in ARMS and not state.layout.arms_open:
            raise IllegalAction("arms_closed")
        laid = super().lay(state, tile, side)
        team, points = self.team(state.turn), laid.layout.points
        gains = [points * (self.team(seat) == team) for seat in range(self.seats)]
        return replace(
            laid,
            scores=tuple(map(sum, zip(state.scores, gains))),
            scored=tuple(map(sum, zip(self._scored(state), gains))),
        )

    def _scored(self, state: State) -> tuple[int, ...]:
        return state.scored or (0,) * self.seats

    def _reached_target(self, state: State) -> bool:
        return self._target != ONE_ROUND and max(state.scores) >= self._target

    @property
    def _target(self) -> int:
        return int(self.options["target"])

    def ending_in_play(self, state: State, seat: int) -> Ending | None:
        """A tile that reaches the target ends the match before any hand is counted."""
        return None if self._reached_target(state) else self.ending(state, seat)

    def result(self, state: State) -> Result | None:
        if not (state.ending if self._target == ONE_ROUND else self._reached_target(state)):
            return None
        best = max(state.scores)
        leaders = tuple(seat for seat, score in enumerate(state.scores) if score == best)
        reason = "points" if self._target == ONE_ROUND else "target"
        tied = len(set(map(self.team, leaders))) > 1
        return Result(() if tied else leaders, state.scores, reason)

    def table(self, state: State, seat: int | None) -> AznifSeen:
        return {
            **super().table(state, seat),
            "spinner": name(state.spinner) if state.spinner else None,
            "up": names(state.up),
            "down": names(state.down),
            "sum": sum(state.layout.terms),
            "scored": list(self._scored(state)),
        }


class AznifPartners(Aznif, Partners):
    seat_counts: ClassVar[tuple[int, ...]] = (4,)
