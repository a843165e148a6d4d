"""The rest of a round of Aznif, once every tile has been given a place."""

from __future__ import annotations

from ...engines.core import View
from ...engines.dominoes.aznif import MOST_DRAWS, nearest_five, winnings
from ...engines.dominoes.state import Seen, layout_of
from .bits import INDEX, PIPS, TILES, count, pips
from .ends import Ends, ends_of
from .search import NOBODY, OPENERS_EDGE, standing

# In points: what a careful player sees in a move, beside its own score.
WEIGHT = 0.3  # for each pip shed
FOLLOW = 1.0  # for each tile of the hand that fits afterwards
NO_TARGET = 10_000


class AznifRound:
    """Values run from -1 to 1: how the match stands afterwards for the seat that thinks."""

    def __init__(self, view: View[Seen], careful: bool) -> None:
        assert view.seat is not None
        self.seat, self.teams = view.seat, view.table["teams"]
        self.team = self.teams[view.seat]
        self.careful = [careful and team == self.team for team in self.teams]
        self.scores = [int(score) for score in view.scores[: max(self.teams) + 1]]
        self.target = view.options["target"] or NO_TARGET
        self._layout = layout_of(view.table)

    def outcome(self, move: str) -> tuple[int, Ends]:
        """The tile, and the ends that it leaves."""
        tile = INDEX[move[:3]]
        return tile, ends_of(self._layout.with_tile(TILES[tile], move[4:], spins=True))

    def value(
        self, hands: list[int], bank: list[int], outcome: tuple[int, Ends], exact: bool, _deal: int
    ) -> float:
        if exact:
            return self.solve(hands, outcome[1], self.seat, self.scores, -1.0, 1.0)
        return self.play_out(hands, bank, outcome[1], self.seat)

    def play_out(self, hands: list[int], bank: list[int], ends: Ends, seat: int) -> float:
        """Everyone plays by rule of thumb, after `seat` left these ends."""
        seats, teams, scores, drawn = len(hands), self.teams, list(self.scores), 0
        off_line = sum(hands) + sum(bank)
        while True:
            scores[teams[seat]] += ends.points
            if scores[teams[seat]] >= self.target:
                return 1.0 if teams[seat] == self.team else -1.0
            if not hands[seat]:
                return self.worth(hands, seat, scores)
            fits = ends.fits
            if not fits & off_line:
                share_out(hands, bank[drawn:], seat)
                return self.worth(hands, NOBODY, scores)
            while True:
                seat = (seat + 1) % seats
                hand, stop = hands[seat], drawn + MOST_DRAWS
                while not hand & fits and drawn < stop and drawn < len(bank):
                    hand |= bank[drawn]
                    drawn += 1
                if hand & fits:
                    break
                hands[seat] = hand
            if self.careful[seat]:
                tile, ends = _careful_move(hand, off_line - hand, hands[(seat + 1) % seats], ends)
            else:
                tile, ends = _greedy_move(hand, off_line, ends)
            hands[seat] = hand - (1 << tile)
            off_line -= 1 << tile

    def solve(
        self, hands: list[int], ends: Ends, last: int, scores: list[int], low: float, high: float
    ) -> float:
        """Best play by all with the bank empty: alpha-beta."""
        if ends.points:
            team, scores = self.teams[last], list(scores)
            scores[team] += ends.points
            if scores[team] >= self.target:
                return 1.0 if team == self.team else -1.0
        if not hands[last]:
            return self.worth(hands, last, scores)
        if not ends.fits & sum(hands):
            return self.worth(hands, NOBODY, scores)
        seat = (last + 1) % len(hands)
        while not hands[seat] & ends.fits:
            seat = (seat + 1) % len(hands)
        hand, ours = hands[seat], self.teams[seat] == self.team
        playable = hand & ends.fits
        while playable:
            tile = playable.bit_length() - 1
            playable -= 1 << tile
            hands[seat] = hand - (1 << tile)
            for after in ends.after[tile]:
                if low < high:
                    value = self.solve(hands, after, seat, scores, low, high)
                    low, high = (max(low, value), high) if ours else (low, min(high, value))
        hands[seat] = hand
        return low if ours else high

    def worth(self, hands: list[int], out: int, scores: list[int]) -> float:
        totals, scores = [0] * len(scores), list(scores)
        for team, hand in zip(self.teams, hands):
            totals[team] += pips(hand)
        if out != NOBODY or totals.count(min(totals)) == 1:
            winner = totals.index(min(totals)) if out == NOBODY else self.teams[out]
            own = totals.pop(winner)
            scores[winner] += nearest_five(winnings(out != NOBODY, own, totals))
            if scores[winner] >= self.target:
                return 1.0 if winner == self.team else -1.0
            scores[winner] += OPENERS_EDGE * (self.target != NO_TARGET)
        ours = scores.pop(self.team)
        if self.target == NO_TARGET:
            return float((ours > max(scores)) - (ours < max(scores)))
        return standing(ours, max(scores), self.target)


def share_out(hands: list[int], bank: list[int], last: int) -> None:
    """When no tile fits any more, each in turn draws three until the bank is empty."""
    for at, tile in enumerate(bank):
        hands[(last + 1 + at // MOST_DRAWS) % len(hands)] += tile


def _greedy_move(hand: int, luck: int, ends: Ends) -> tuple[int, Ends]:
    for _, tiles in ends.scoring:
        if hand & tiles:
            tile = (hand & tiles).bit_length() - 1
            return tile, ends.after[tile][0]
    tile = (hand & ends.fits).bit_length() - 1
    choices = ends.after[tile]
    return tile, choices[luck % 13 % len(choices)]


def _careful_move(hand: int, unseen: int, following: int, ends: Ends) -> tuple[int, Ends]:
    """Score, shed weight, and leave little to score. Of the next hand it uses only the size."""
    playable = hand & ends.fits
    tile = playable.bit_length() - 1
    best, move = -999.0, (tile, ends.after[tile][0])
    if playable == 1 << tile and len(ends.after[tile]) == 1:
        return move
    lacks = 1 - count(following) / count(unseen)  # the odds that it lacks any one tile
    while playable:
        tile = playable.bit_length() - 1
        playable -= 1 << tile
        for after in ends.after[tile]:
            merit = after.points + WEIGHT * PIPS[tile]
            merit += FOLLOW * count(after.fits & hand - (1 << tile))
            if merit <= best:
                continue
            none_yet = 1.0
            for points, tiles in after.scoring:
                tiles &= unseen
                while tiles:
                    tiles &= tiles - 1
                    merit -= points * none_yet * (1 - lacks)
                    none_yet *= lacks
            if merit > best:
                best, move = merit, (tile, after)
    return move
