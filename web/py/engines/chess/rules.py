"""Chess by the FIDE laws. Seat 0 is White."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from ..core import IllegalAction, Option, Result, Rules, View
from ..core.time_control import is_time_control
from . import fen
from .board import BLACK, NAMES, WHITE, cannot_mate
from .moves import fault, legal_moves, read_uci
from .state import Seen, State, advance, automatic_draw, claim, seen, set_up

OFFER, ACCEPT, DECLINE, CLAIM = "offer_draw", "accept_draw", "decline_draw", "claim_draw"
_A1 = ord(";")  # squares are packed as bytes that a link's other text uses too


def won(seat: int, reason: str) -> Result:
    return Result((seat,), (1 - seat, seat), reason)


def drawn(reason: str) -> Result:
    return Result((), (0.5, 0.5), reason)


class Chess(Rules[State]):
    version = 2  # under 1, a resignation always loses
    any_time: ClassVar[tuple[str, ...]] = (OFFER, ACCEPT, DECLINE, CLAIM)
    choices: ClassVar[Mapping[str, Option]] = {
        "clock": Option("none", ("none", "3+2", "5+0", "10+0", "15+10"), also=is_time_control),
        # For games from elsewhere that were not stopped at an automatic draw.
        "run_on": Option(False, (False, True), offered=False),
    }

    def start(self) -> State:
        return self.read_position(fen.START)

    def read_position(self, text: str) -> State:
        return set_up(fen.read(text))

    def write_position(self, state: State) -> str:
        return fen.write(state.position)

    def turn(self, state: State) -> int:
        return state.position.turn

    def actor(self, state: State, action: str) -> int:
        asked = self.asked(state) if action in (ACCEPT, DECLINE) else None
        return self.turn(state) if asked is None else asked

    def asked(self, state: State) -> int | None:
        return None if state.offer is None or self.result(state) else 1 - state.offer

    def without_offer(self, view: View[Any]) -> View[Any]:
        return replace(view, table={**view.table, "offer": None})

    def moves(self, state: State) -> list[str]:
        return sorted(move.uci for move in legal_moves(state.position))

    def apply(self, state: State, seat: int, action: str) -> State:
        if action in self.any_time:
            return self._toward_draw(state, seat, action)
        move = read_uci(action)
        if move is None:
            raise IllegalAction("unreadable")
        if reason := fault(state.position, move):
            raise IllegalAction(reason, origin=NAMES[move.origin], target=NAMES[move.target])
        return advance(state, move)

    def _toward_draw(self, state: State, seat: int, action: str) -> State:
        if action == CLAIM:
            if reason := claim(state):
                return replace(state, drawn=reason)
            raise IllegalAction("no_claim")
        if state.offer == 1 - seat:
            if action == DECLINE:
                return replace(state, offer=None, declined=(*state.declined, 1 - seat))
            return replace(state, drawn="agreement")  # an offer in answer accepts too
        if action != OFFER:
            raise IllegalAction("no_offer")
        if state.offer == seat:
            raise IllegalAction("already_offered")
        if seat in state.declined:
            raise IllegalAction("offer_declined")
        return replace(state, offer=seat)

    def result(self, state: State) -> Result | None:
        if state.stuck:
            return won(1 - self.turn(state), "checkmate") if state.check else drawn("stalemate")
        reason = state.drawn or (None if self.options["run_on"] else automatic_draw(state))
        return drawn(reason) if reason else None

    def forfeit(self, state: State, seat: int, reason: str) -> Result:
        if reason == "flag" and cannot_mate(state.position.board, 1 - seat):
            return drawn(reason)
        if reason == "resign" and self._resigning_draws(state, seat):
            return drawn(reason)
        return won(1 - seat, reason)

    def stopped(self, state: State) -> State:
        # Under version 1 the view stays as it was, since online tables compare its hash.
        return replace(state, offer=None) if self.played_under >= 2 else state

    def _resigning_draws(self, state: State, seat: int) -> bool:
        return self.played_under >= 2 and cannot_mate(state.position.board, 1 - seat)

    def scores(self, state: State) -> tuple[float, ...]:
        result = self.result(state)
        return result.scores if result else (0, 0)

    def table(self, state: State, seat: int | None) -> Seen:
        cannot_lose = [side for side in (WHITE, BLACK) if self._resigning_draws(state, side)]
        return seen(state, over=self.result(state) is not None, cannot_lose=cannot_lose)

    @staticmethod
    def pack(action: str) -> bytes:
        """A move is two bytes; a promotion, or any other action, is its longer text."""
        move = read_uci(action)
        if move is None or move.promotion:
            return action.encode()
        return bytes((_A1 + move.origin, _A1 + move.target))

    @staticmethod
    def unpack(packed: bytes) -> str:
        if len(packed) != 2:
            return packed.decode()
        if not all(_A1 <= byte < _A1 + 64 for byte in packed):
            raise ValueError("not a square")
        return "".join(NAMES[byte - _A1] for byte in packed)
