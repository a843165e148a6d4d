"""A turn built hop by hop from a view, in any variant.

turn = Turn.of(view)
turn = turn.then(turn.next_hops()[0])
turn.action  # None until the turn is complete
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..core import IllegalAction, View
from . import VARIANTS, notation
from .board import OFF, Board, Dice, Hop, to_play, without
from .movement import Movement, Plays
from .state import MOVE, Seen, board_seen, seen_board


@dataclass(frozen=True)
class Turn:
    movement: Movement
    seat: int
    before: Seen
    start: Board
    plays: Plays  # every legal outcome
    board: Board  # after `hops`
    left: Dice  # the dice not yet played, the higher first
    hops: tuple[Hop, ...] = ()

    @staticmethod
    def of(view: View[Seen]) -> Turn:
        """The turn of the seat to act, with no hop made yet."""
        if view.turn is None or view.table["phase"] != MOVE:
            raise IllegalAction("not_rolled")
        movement = VARIANTS[view.options["variant"]].movement
        board, roll = board_seen(view.table, view.turn), tuple(view.table["dice"])
        plays = movement.plays(board, roll)
        return Turn(movement, view.turn, view.table, board, plays, board, to_play(roll))

    def next_hops(self) -> list[Hop]:
        """The hops after which the turn can still be completed, the higher die's first."""
        return [hop for hop in self._hops() if self.then(hop)._can_end()]

    def then(self, *hops: Hop) -> Turn:
        """After hops that `next_hops` or `routes` gave."""
        board, left = self.board, self.left
        for hop in hops:
            board, left = self.movement.moved(board, hop), without(left, hop.die)
        return replace(self, board=board, left=left, hops=self.hops + hops)

    def undone(self, count: int = 1) -> Turn:
        """Without its last hops."""
        fresh = replace(self, board=self.start, left=to_play(tuple(self.before["dice"])), hops=())
        return fresh.then(*self.hops[: max(0, len(self.hops) - count)])

    def routes(self, source: int) -> dict[int, tuple[Hop, ...]]:
        """Each place that one checker can reach, by the way with the fewest dice, then hits."""
        ways: list[tuple[Hop, ...]] = []
        for hop in self.next_hops():
            if hop.source == source:
                onward = self.then(hop).routes(hop.target) if hop.target != OFF else {}
                ways += [(hop,), *((hop, *rest) for rest in onward.values())]
        found: dict[int, tuple[Hop, ...]] = {}
        for way in sorted(ways, key=_cost):
            found.setdefault(way[-1].target, way)
        return found

    def refusal(self, source: int) -> str:
        """Why the checker at `source` cannot move now, as an IllegalAction's reason; else ""."""
        if self.routes(source):
            return ""
        reasons = [self.movement.refusal(self.board, source, die) for die in self.left]
        if all(reasons):
            return reasons[0] if reasons else "wrong_dice"
        return "must_play_both"

    @property
    def complete(self) -> bool:
        return self.board in self.plays and not self._hops()

    @property
    def action(self) -> str | None:
        """The text to play, as the view's `moves` lists it."""
        return self.spelled(self.board) if self.complete else None

    def spelled(self, outcome: Board) -> str:
        return notation.write(self.start, outcome, self.plays[outcome])

    def table(self) -> Seen:
        """The view's table with the checkers where the hops so far leave them."""
        return {**self.before, **seen_board(self.board, self.seat)}

    def _hops(self) -> list[Hop]:
        dice = dict.fromkeys(self.left)
        return [hop for die in dice for hop in self.movement.hops(self.board, die)]

    def _can_end(self) -> bool:
        hops = self._hops()
        return any(self.then(hop)._can_end() for hop in hops) if hops else self.board in self.plays


def _cost(way: tuple[Hop, ...]) -> tuple[int, int, int]:
    """A sort key for routes. Bearing off prefers the smallest die that will do."""
    return len(way), sum(bool(hop.effect) for hop in way), sum(hop.die for hop in way)
