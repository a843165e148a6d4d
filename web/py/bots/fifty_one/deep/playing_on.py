"""A second opinion on the net's worths: deal the unseen cards, and play on from there."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum

from ....engines.fifty_one.hand import GOING_OUT, HAND_FACTOR, UNOPENED
from ...effort import Effort
from .cards import WILD, Cards, adding, copies, cost, faces, size, thirds, without
from .deals import Deal, deals
from .net import Valuer, net_for
from .scene import Scene
from .table import Spot, old_fits, places
from .turn import Ending, Turn

# How far the net may be out on the gap between two endings: in its units, and as a share of it.
NET_ERROR, NET_SHARE = 0.02, 0.3
RARE = 0.25  # a surprise that is reckoned with, though a few deals did not show it
TRUST = 0.6  # in endless deals: the others' hands, and how they play them, are only guesses


class PlayingOn:
    """For the scene's first seat, from `spot`."""

    def __init__(self, scene: Scene, spot: Spot, valuer: Valuer, effort: Effort) -> None:
        self.scene, self.spot, self.valuer, self.effort = scene, spot, valuer, effort
        self.sight = scene.sight(0, spot.hand)
        self.plain = Valuer(net_for(scene.rules.strict))

    def drawing(self) -> float:
        """The worth of a draw, by playing the turn with each card that it might bring."""
        first, unseen = Turn(self.valuer, self.sight).drawing(self.spot), self.sight.unseen
        gains = []
        for face in faces(unseen[0]):
            if self.effort.out_of_time():
                return first
            ending = self._drawn(self.scene, 0, self.spot, face)
            gains.append(copies(unseen, 1 << face) * (ending.worth - first))
        return first + TRUST * fsum(gains) / max(1, size(unseen))

    def worths(self, endings: Sequence[Ending], work: int) -> list[float]:
        """Each moves toward its mean over the deals, the further the less those disagree.

        The first keeps its worth, and the others are measured from it. Deals go on until the nets
        have valued `work` positions.
        """
        hand = self.spot.hand
        starts = [(self.scene.after_turn(0, hand, it.last, it.thrown), it) for it in endings]
        outcomes: list[list[float]] = []
        fits, limit = old_fits(self.spot, self.scene.rules.strict), self._work + work
        for deal in deals(self.sight, fits, self.effort.chance):
            if self._work >= limit or self.effort.out_of_time():
                break
            outcomes.append([self._circuit(scene, ending, deal) for scene, ending in starts])
        worths = [endings[0].worth]
        for at, ending in enumerate(endings[1:], 1):
            gap = ending.worth - worths[0]
            surprises = [row[at] - row[0] - gap for row in outcomes]
            worths.append(ending.worth + self._believed(surprises, gap))
        return worths

    @property
    def _work(self) -> int:
        return self.valuer.calls + self.plain.calls

    def _believed(self, surprises: Sequence[float], gap: float) -> float:
        if not surprises:
            return 0.0
        mean = fsum(surprises) / len(surprises)
        strays = [RARE * self.valuer.unit, *(each - mean for each in surprises)]
        spread = fsum(stray * stray for stray in strays) / len(surprises)
        error = NET_ERROR * self.valuer.unit + NET_SHARE * abs(gap)
        return TRUST * mean * error * error / (error * error + spread / len(surprises))

    def _circuit(self, scene: Scene, ending: Ending, deal: Deal) -> float:
        """Each other seat plays a turn, and then ours."""
        hands = [without(ending.last.hand, 1 << ending.thrown), *deal.hands]
        for seat, draw in zip([*range(1, len(hands)), 0], deal.draws):
            spot = Spot(
                hands[seat], ending.last.melds, scene.seats[seat].opened, ending.last.needed
            )
            top, was = 1 << ending.thrown, scene.seats[seat]
            if took := self._taken(scene, seat, spot, ending.thrown):
                scene = scene.seating(seat, was.taking(top))._replace(pile=scene.pile - 1)
                ending, card = took, top
            else:
                scene = scene.seating(seat, was._replace(left=was.left | top))
                ending, card = self._drawn(scene, seat, spot, draw), 1 << draw
            if not seat:
                break
            scene = scene.after_turn(seat, adding(spot.hand, card), ending.last, ending.thrown)
            hands[seat] = without(ending.last.hand, 1 << ending.thrown)
            if ending.way:
                return self.valuer.of_margin(margin(scene, hands, seat, ending.way))
        return ending.worth

    def _turn(self, scene: Scene, seat: int, hand: Cards) -> Turn:
        return Turn(self.plain if seat else self.valuer, scene.sight(seat, hand))

    def _taken(self, scene: Scene, seat: int, spot: Spot, face: int) -> Ending | None:
        """The turn, if it begins with a take. Only a card that can be laid is considered."""
        held, card = spot.hand[0], 1 << face
        useful = WILD | (0 if scene.rules.strict else places(spot.melds, False).fits)
        if not (card & useful or thirds(face, held) & (-1 if held & WILD else held)):
            return None
        turn = self._turn(scene, seat, spot.hand)
        ending = turn.best(spot._replace(hand=adding(spot.hand, card)), card)
        return ending if ending and (ending.way or ending.worth > turn.drawing(spot)) else None

    def _drawn(self, scene: Scene, seat: int, spot: Spot, face: int) -> Ending:
        hand = adding(spot.hand, 1 << face)
        ending = self._turn(scene, seat, hand).best(spot._replace(hand=hand))
        assert ending
        return ending


def margin(scene: Scene, hands: Sequence[Cards], winner: int, way: str) -> float:
    """What the others are charged on average, less our own charge. Partners add theirs up."""
    charges = [cost(hand) for hand in hands]
    if scene.rules.strict:
        charges = [it if seat.opened else UNOPENED for it, seat in zip(charges, scene.seats)]
        charges[winner] = GOING_OUT
    factor = HAND_FACTOR if way == "hand" else 1
    if scene.rules.partners:
        charges[winner ^ 2] = 0
        return factor * (sum(charges[1::2]) - sum(charges[::2]))
    return factor * (sum(charges[1:]) / (len(charges) - 1) - charges[0])
