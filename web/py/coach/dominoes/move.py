"""What a seat can work out about one of its moves, without seeing another hand."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from ...bots.dominoes.aznif import share_out
from ...bots.dominoes.bits import INDEX, pips
from ...bots.dominoes.guess import deals, places
from ...engines.core import Chance, View
from ...engines.dominoes.state import Seen, as_aznif, lacking, layout_of
from ...engines.dominoes.tiles import BY_NAME, SET, Tile

BLOCK_DEALS = 200


class Move:
    def __init__(self, view: View[Seen], action: str) -> None:
        assert view.seat is not None
        self._view, self.seat, seen = view, view.seat, view.table
        self.aznif = as_aznif(seen) is not None
        self.tile = BY_NAME[action[:3]]
        self.before = layout_of(seen)
        self.layout = self.before.with_tile(self.tile, action[4:], self.aznif)
        self.open = set(self.layout.ends.values())
        self.points = self.layout.points if self.aznif else 0
        self.hand = [BY_NAME[tile] for tile in seen["hand"] if tile != action[:3]]
        known = {*self.hand, *self.layout.tiles}
        self.unseen = [tile for tile in SET if tile not in known]
        self.next_seat = (self.seat + 1) % view.seats  # always an opponent
        others = [seat for seat in range(view.seats) if seat != self.seat]
        self.partners = [seat for seat in others if seen["teams"][seat] == seen["teams"][self.seat]]
        self.opponents = [seat for seat in others if seat not in self.partners]
        target = view.options["target"]
        self.wins = bool(target and self.points and view.scores[self.seat] + self.points >= target)

    def lacked_by(self, seat: int) -> set[int]:
        return set(lacking(self._view.table, seat))

    def held(self, number: int) -> int:
        """How many tiles with this number stay in the hand."""
        return sum(number in tile for tile in self.hand)

    def hidden(self, number: int) -> int:
        return sum(number in tile for tile in self.unseen)

    @property
    def follow_ups(self) -> int:
        return sum(not self.open.isdisjoint(tile) for tile in self.hand)

    @property
    def blocks(self) -> bool:
        """Whether no tile is left anywhere that fits."""
        no_fit = all(self.open.isdisjoint(tile) for tile in (*self.hand, *self.unseen))
        return no_fit and bool(self.hand) and not self.wins

    @cached_property
    def offers(self) -> list[int]:
        """The score of each tile that would make one, and that the next seat may hold or draw."""
        if not self.aznif or self.wins or not self.hand:
            return []
        lacked = set() if self._view.table["bank"] else self.lacked_by(self.next_seat)
        scores = (self._score_of(tile) for tile in self.unseen if lacked.isdisjoint(tile))
        return [points for points in scores if points]

    def _score_of(self, tile: Tile) -> int:
        sides = (side for side, number in self.layout.ends.items() if number in tile)
        return max((self.layout.with_tile(tile, side, True).points for side in sides), default=0)

    @cached_property
    def block_odds(self) -> int:
        """In how many of a hundred deals that fit the round so far, a block now is won."""
        view, won = self._view, 0
        teams = view.table["teams"]
        for hands, bank in islice(deals(view, places(view, False), Chance("block")), BLOCK_DEALS):
            hands[self.seat] -= 1 << INDEX[f"{self.tile[0]}-{self.tile[1]}"]
            if self.aznif:
                share_out(hands, bank, self.seat)
            elif not view.options.get("early_block"):
                hands[self.next_seat] += sum(bank)
            totals = [0] * (max(teams) + 1)
            for team, hand in zip(teams, hands):
                totals[team] += pips(hand)
            ours = totals.pop(teams[self.seat])
            won += ours < min(totals)
        return 100 * won // BLOCK_DEALS
