"""The rest of a round, once every tile has been given a place."""

from __future__ import annotations

from math import sqrt

from ...engines.core import View
from ...engines.dominoes.state import Seen, layout_of
from .bits import INDEX, PIPS, SUIT, TILES, count, pips

OPENERS_EDGE = 3  # points that opening the next round is worth
SPREAD = 14  # how uncertain a lead is, for each point that is still to be played for
FOLLOW, DOUBLE, CHOKE = 4, 5, 2  # in pips: what a careful player sees in a move
NOBODY = -1


class Round:
    """Values run from -1 to 1: how the match stands afterwards for the seat that thinks."""

    def __init__(self, view: View[Seen], careful: bool) -> None:
        assert view.seat is not None
        self.seat, self.teams = view.seat, view.table["teams"]
        self.team = self.teams[view.seat]
        self.careful = [careful and team == self.team for team in self.teams]
        self.scores, self.target = view.scores, view.options["target"]
        self.early_block = view.options.get("early_block", False)
        self._worths: dict[int, float] = {}
        self._ends = layout_of(view.table).ends

    def outcome(self, move: str) -> tuple[int, int, int]:
        """The tile, and the two ends that it leaves."""
        tile, side = INDEX[move[:3]], move[4:]
        if not self._ends:
            return (tile, *TILES[tile])
        ends = {**self._ends, side: PIPS[tile] - self._ends[side]}.values()
        return tile, max(ends), min(ends)

    def value(
        self,
        hands: list[int],
        bank: list[int],
        outcome: tuple[int, int, int],
        exact: bool,
        deal: int,
    ) -> float:
        _, a, b = outcome
        if exact:
            return self.solve(hands, a, b, self.seat, -1.0, 1.0)
        # A playout lays a tile that fits both ends on the first, so alternate them.
        a, b = (a, b) if deal % 2 else (b, a)
        return self.play_out(hands, bank, a, b, self.seat)

    def play_out(self, hands: list[int], bank: list[int], a: int, b: int, last: int) -> float:
        """Everyone plays by rule of thumb, after seat `last` left the ends `a` and `b`."""
        seats, careful, drawn = len(hands), self.careful, 0
        off_line = sum(hands) + sum(bank)
        seat = last
        while hands[seat]:
            fits = SUIT[a] | SUIT[b]
            if not fits & off_line:
                if not self.early_block:
                    hands[(seat + 1) % seats] += sum(bank[drawn:])
                return self.worth(hands, NOBODY)
            while True:
                seat = (seat + 1) % seats
                hand = hands[seat]
                while not hand & fits and drawn < len(bank):
                    hand |= bank[drawn]
                    drawn += 1
                if hand & fits:
                    break
                hands[seat] = hand
            playable = hand & fits
            tile = playable.bit_length() - 1
            if careful[seat] and (playable != 1 << tile or playable & SUIT[a] & SUIT[b]):
                tile, a, b = _careful_move(hand, off_line, a, b)
            elif SUIT[a] >> tile & 1:
                a = PIPS[tile] - a
            else:
                b = PIPS[tile] - b
            hands[seat] = hand - (1 << tile)
            off_line -= 1 << tile
        return self.worth(hands, seat)

    def solve(self, hands: list[int], a: int, b: int, last: int, low: float, high: float) -> float:
        """Best play by all with the bank empty: alpha-beta."""
        if not hands[last]:
            return self.worth(hands, last)
        fits = SUIT[a] | SUIT[b]
        if not fits & sum(hands):
            return self.worth(hands, NOBODY)
        seat = (last + 1) % len(hands)
        while not hands[seat] & fits:
            seat = (seat + 1) % len(hands)
        hand, ours = hands[seat], self.teams[seat] == self.team
        for end, other in ((a, b), (b, a)) if a != b else ((a, b),):
            playable = hand & SUIT[end]
            while playable and low < high:
                tile = playable.bit_length() - 1
                playable -= 1 << tile
                hands[seat] = hand - (1 << tile)
                value = self.solve(hands, PIPS[tile] - end, other, seat, low, high)
                low, high = (max(low, value), high) if ours else (low, min(high, value))
        hands[seat] = hand
        return low if ours else high

    def worth(self, hands: list[int], out: int) -> float:
        totals = [0] * (max(self.teams) + 1)
        for team, hand in zip(self.teams, hands):
            totals[team] += pips(hand)
        if out != NOBODY:
            winner = self.teams[out]
        else:
            winner = totals.index(min(totals)) if totals.count(min(totals)) == 1 else NOBODY
        points = sum(totals) - totals[winner]
        key = 8 * points + winner
        if key not in self._worths:
            self._worths[key] = self._standing(winner, points)
        return self._worths[key]

    def _standing(self, winner: int, points: int) -> float:
        scores = dict(zip(self.teams, self.scores))
        if winner != NOBODY:
            if scores[winner] + points >= self.target:
                return 1.0 if winner == self.team else -1.0
            scores[winner] += points + OPENERS_EDGE
        ours = scores.pop(self.team)
        return standing(ours, max(scores.values()), self.target)


def standing(ours: float, theirs: float, target: int) -> float:
    """From -1 to 1, between two rounds. `theirs` is the best of the other scores."""
    lead = ours - theirs
    left = 2 * (target + OPENERS_EDGE - ours) + lead
    return lead / sqrt(lead * lead + SPREAD * (left + 20))


def _careful_move(hand: int, off_line: int, a: int, b: int) -> tuple[int, int, int]:
    """Shed weight and doubles, and leave ends that this hand can follow and the others cannot."""
    best, move = -999, (0, 0, 0)
    for end, other in ((a, b), (b, a)) if a != b else ((a, b),):
        playable = hand & SUIT[end]
        while playable:
            tile = playable.bit_length() - 1
            playable -= 1 << tile
            shown = PIPS[tile] - end
            fits = SUIT[shown] | SUIT[other]
            merit = (
                PIPS[tile]
                + DOUBLE * (shown == end)
                + FOLLOW * count(fits & hand - (1 << tile))
                - CHOKE * count(fits & off_line - hand)
            )
            if merit > best:
                best, move = merit, (tile, shown, other)
    return move
