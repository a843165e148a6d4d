"""The ways to finish a turn, each with the net's worth."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....engines.fifty_one.cards import DEALT, FACES
from .cards import WILD, copies, cost, faces, size
from .describe import Outlook, describe_table
from .net import Valuer
from .packs import Pack, Packing, laid
from .scene import Sight
from .table import Spot, with_jokers_won

LAYS = 4  # that are weighed beside the largest and the smallest
SPARED = 500  # the appeal of keeping a joker, where laying a card has 200


class Ending(NamedTuple):
    worth: float
    last: Spot  # before the discard
    thrown: int
    way: str = ""  # "out" or "hand", if it goes out

    @property
    def actions(self) -> tuple[str, ...]:
        return (*self.last.actions, f"discard {FACES[self.thrown]}")


class Turn:
    def __init__(self, valuer: Valuer, sight: Sight) -> None:
        self.valuer, self.sight, self.strict = valuer, sight, sight.rules.strict

    def drawing(self, spot: Spot) -> float:
        """The worth of a draw from the stock, whatever it brings."""
        return self.valuer(self.outlook(spot).drawing())

    def outlook(self, spot: Spot, packing: Packing | None = None) -> Outlook:
        return Outlook(self.valuer.rows, self.sight, spot, packing or Packing(spot, self.strict))

    def best(self, spot: Spot, taken: int = 0) -> Ending | None:
        return max(self.endings(spot, taken), key=worth_of, default=None)

    def endings(self, spot: Spot, taken: int = 0) -> list[Ending]:
        """Only one, if it can go out. None, if no meld is found for a card that needs one."""
        found = []
        for ending in self._endings(spot, taken):
            if ending.way:
                return [ending]
            found.append(ending)
        return found

    def throws(self, spot: Spot, banned: int, packing: Packing | None = None) -> Iterator[Ending]:
        outlook, cards = self.outlook(spot, packing), spot.hand[0] & ~banned or spot.hand[0]
        for face in faces(cards & ~WILD or cards):
            yield Ending(self.valuer(outlook.throwing(face)), spot, face)

    def _endings(self, spot: Spot, taken: int) -> Iterator[Ending]:
        strict, eager = self.strict, self.sight.eager
        owed, banned = (taken, 0) if strict else (0, taken)
        if spot.opened:
            spot = with_jokers_won(spot, owed, strict)
        if size(spot.hand) == 1:
            yield self._going_out(spot, "out")
            return
        packing, may_hold = Packing(spot, strict, owed), not owed
        for pack in self._lays(spot, packing):
            after = laid(spot, pack, strict)
            if self.sight.rules.rising and not spot.opened:
                after = after._replace(needed=max(after.needed, pack.value + 1))
            if eager and not (spot.opened and pack.used & WILD):
                may_hold = False
            if size(after.hand) == 1:
                yield self._going_out(after, "hand" if strict and not spot.opened else "out")
            elif strict and not spot.opened:
                yield from self._endings(after, 0)
            else:
                yield from self.throws(after, banned)
        if may_hold:
            yield from self.throws(spot, banned, packing)

    def _going_out(self, spot: Spot, way: str) -> Ending:
        rows = self.valuer.rows
        total = describe_table(rows, self.sight, Spot(spot.hand, (), True, 51))
        worth = self.valuer(total + rows["out"][0][way == "hand"])
        return Ending(worth, spot, faces(spot.hand[0])[0], way)

    def _lays(self, spot: Spot, packing: Packing) -> list[Pack]:
        """Those worth weighing: the largest, those that spare a joker, and the smallest."""

        def appeal(pack: Pack) -> int:
            cards = pack.cards(spot.hand)
            return 200 * pack.size + cost(cards) - SPARED * copies(cards, WILD)

        held = size(spot.hand)
        legal = [
            pack
            for pack in packing.packs
            if 0 < pack.size < held and (spot.opened or self._opens(pack, spot.needed))
        ]
        if len(legal) < 2:
            return legal
        legal.sort(key=appeal, reverse=True)
        largest, smallest = max(legal, key=_size), min(legal, key=_size)
        chosen = [largest, *legal[:1]] if self.sight.eager else [largest, *legal[:LAYS], smallest]
        return list({id(pack): pack for pack in chosen}.values())

    def _opens(self, pack: Pack, needed: int) -> bool:
        enough = pack.value >= needed or (self.strict and pack.size == DEALT)
        return enough and (pack.run or not self.sight.rules.needs_run)


def worth_of(ending: Ending) -> float:
    return ending.worth


def _size(pack: Pack) -> int:
    return pack.size
