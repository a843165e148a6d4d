"""The turn that a player is building, and has not confirmed yet."""

from __future__ import annotations

from collections import Counter

from ....engines.core import View
from ....engines.tawli import notation
from ....engines.tawli.board import OFF, Hop
from ....engines.tawli.state import Seen
from ....engines.tawli.turn import Turn

Route = tuple[Hop, ...]


def hops_of(view: View[Seen], action: str) -> Route:
    turn = Turn.of(view)
    return notation.read(turn.movement, turn.start, tuple(view.table["dice"]), action)[1]


class Draft:
    def __init__(self, view: View[Seen]) -> None:
        self._earlier: list[Turn] = []
        self._stand(Turn.of(view))

    def _stand(self, turn: Turn) -> None:
        self.turn, self.board, self.action = turn, turn.table(), turn.action
        self.sources = sorted({hop.source for hop in turn.next_hops()})
        self.choose(None)

    def choose(self, source: int | None) -> None:
        self.chosen = source
        self.routes = {} if source is None else self.turn.routes(source)

    def go(self, route: Route) -> None:
        self._earlier.append(self.turn)
        self._stand(self.turn.then(*route))

    def undo(self) -> None:
        """Take back one gesture, however many dice it used."""
        if self._earlier:
            self._stand(self._earlier.pop())

    def first_route(self) -> Route:
        """The chosen checker's move by one die, the higher if it can."""
        return min(self.routes.values(), key=lambda route: (len(route), -route[0].die))

    def still_to_play(self, hops: Route) -> list[Hop] | None:
        """Those of these hops that the draft has yet to make; None if it has made others."""
        wanted, made = (
            Counter(Hop(hop.source, hop.target, 0) for hop in each)
            for each in (hops, self.turn.hops)
        )
        return None if made - wanted else list((wanted - made).elements())

    def refusal(self, target: int) -> str:
        """Why the chosen checker cannot go there."""
        turn, source = self.turn, self.chosen or OFF
        if target > source:
            return "backwards"
        if target != OFF and turn.movement.closed(turn.board, target):
            return "point_closed"
        for die in turn.left:
            if max(source - die, OFF) == target:
                lone = all(len(hops) == 1 for hops in turn.plays.values())
                wasteful = "must_play_higher" if lone else "must_play_both"
                return turn.movement.refusal(turn.board, source, die) or wasteful
        if target == OFF:
            return turn.movement.kept_on(turn.board) or "wrong_dice"
        spans = {sum(turn.left[:used]) for used in range(2, len(turn.left) + 1)}
        return "way_closed" if source - target in spans else "wrong_dice"
