"""What a seat knows, as the sum of the net's rows for it. `inputs.py` lists them."""

from __future__ import annotations

from functools import lru_cache

from .cards import (
    COST,
    JOKER,
    LINKED,
    PAIRS,
    SAME_RANK,
    WILD,
    Cards,
    copies,
    cost,
    count,
    faces,
    minus,
    size,
    thirds,
    without,
)
from .net import MOST_LEVELS, Rows
from .packs import Packing
from .scene import Seat, Sight
from .table import Spot, old_fits, places

NO_RUN = 10  # points: without the run that an opening needs, melds are at least this far short
RAISES = (15, 27)  # points more toward an opening


def describe_table(rows: Rows, sight: Sight, spot: Spot) -> int:
    rules, unseen = sight.rules, sight.unseen
    fits, _, ransoms = places(spot.melds, rules.strict)
    stage = _stage(sight.others[0])
    total = (
        rows["eager"][0][sight.eager]
        + rows["seats"][0][rules.seats - 2]
        + rows["partners"][0][rules.partners]
        + rows["needs_run"][0][rules.needs_run]
        + rows["rising"][0][rules.rising]
        + rows["pile"][0][sight.circuits]
        + rows["emptied"][0][sight.emptied]
        + rows["needed"][0][(spot.needed - 48) // 5]
        + rows["fits"][stage][copies(unseen, fits)]
        + rows["fresh_fits"][stage][copies(unseen, fits & ~old_fits(spot, rules.strict))]
        + rows["unseen_jokers"][0][copies(unseen, WILD)]
        + rows["ransoms"][spot.opened][copies(unseen, ransoms)]
    )
    for at, seat in enumerate(sight.others):
        total += _describe_seat(
            rows, seat, 0 if not at else 1 if at == rules.seats - 2 else 2, fits
        )
    return total


def _describe_seat(rows: Rows, seat: Seat, role: int, fits: int) -> int:
    most = MOST_LEVELS - 1
    if seat.opened:
        total = rows["holds"][role][seat.held - 1]
        total += rows["open_for"][role][min(seat.open_for, most)]
        total += rows["quiet_for"][role][min(seat.quiet_for, most)]
    else:
        total = rows["takes"][role][min(seat.takes, most)]
    return (
        total
        + rows["known"][role][size(seat.known)]
        + rows["known_cost"][role][cost(seat.known) // 4]
        + rows["known_jokers"][role][copies(seat.known, WILD)]
        + rows["known_fits"][role][copies(seat.known, fits)]
        + rows["last_cost"][role][seat.last_cost]
    )


def _stage(seat: Seat) -> int:
    return min(seat.held, 3) if seat.opened else 0


def _ways(face: int, unseen: Cards) -> int:
    """In which two unseen cards make a meld with this one."""
    return _ways_among(face, unseen[0] & LINKED[face], unseen[1] & LINKED[face])


@lru_cache(maxsize=8192)
def _ways_among(face: int, once: int, twice: int) -> int:
    unseen = once, twice
    return sum(copies(unseen, 1 << a) * copies(unseen, 1 << b) for a, b in PAIRS[face])


class Outlook:
    """A seat that is about to throw a card, or to draw one."""

    def __init__(self, rows: Rows, sight: Sight, spot: Spot, packing: Packing) -> None:
        self.rows, self.sight, self.spot = rows, sight, spot
        self.shared = describe_table(rows, sight, spot)
        self.places = places(spot.melds, sight.rules.strict)
        self.held, self.cost = size(spot.hand), cost(spot.hand)
        hand, opened = spot.hand, spot.opened
        self.packs = sorted(
            packing.packs,
            key=lambda it: -256 * it.size - (cost(it.cards(hand)) if opened else it.value),
        )
        self.cap = spot.needed - NO_RUN if sight.rules.needs_run else 1000
        values = ((it.value if it.run else min(it.value, self.cap), it.full) for it in self.packs)
        self.values = sorted(values, reverse=True)
        self.hopes = self._hopes(packing)

    def _hopes(self, packing: Packing) -> list[tuple[int, int, int, int]]:
        """Packs that lack a card: the faces used up, the size, the value, and the faces wished."""
        most, single, cap = self.packs[0].size, ~self.spot.hand[1], self.cap
        opened = self.spot.opened
        hopes: dict[tuple[int, int, int], int] = {}
        for used, full, ends, laid, value, run, _, _ in self.packs:
            least = most - 1 - laid
            if least > 4:
                break
            for cards, wish, end, more, worth, is_run, _, _ in packing.wishes:
                if more >= least and not (full & cards or ends & end):
                    worth = 0 if opened else value + worth
                    if worth > cap and not (run or is_run):
                        worth = cap
                    key = full | cards & (single | used), laid + more, worth
                    hopes[key] = hopes.get(key, 0) | wish
        return [(*key, wish) for key, wish in hopes.items()]

    def drawing(self) -> int:
        return self._keeping(0, self.held, self.cost) + self.rows["draws"][0][0]

    def throwing(self, face: int) -> int:
        return self._keeping(1 << face, self.held - 1, self.cost - COST[face]) + self._thrown(face)

    def _keeping(self, bit: int, held: int, charge: int) -> int:
        rows, opened, needed = self.rows, self.spot.opened, self.spot.needed
        kept = without(self.spot.hand, bit)
        best = next(pack for pack in self.packs if not pack.full & bit)
        value = next(value for value, full in self.values if not full & bit)
        laid, some, much = best.size, value + RAISES[0], value + RAISES[1]
        melding, finishing, opening, raising, leaping = [0, 0, 0, 0], 0, 0, 0, 0
        for full, more, worth, wish in self.hopes:
            if full & bit:
                continue
            if more >= laid:
                melding[3 if more > laid + 3 else more - laid] |= wish
            if more + 1 >= held:
                finishing |= wish
            if worth >= needed:
                opening |= wish
            if worth >= some:
                raising |= wish
                if worth >= much:
                    leaping |= wish
        outs = self._outs
        total = self.shared + rows["cost"][opened][charge // 3]
        total += rows["jokers"][opened][copies(kept, WILD)]
        total += rows["finishing"][opened][outs(finishing)]
        if opened:
            total += rows["held"][0][held]
        else:
            total += rows["short"][0][(max(0, needed - value) + 1) // 2]
            for levels, wishes in zip(rows["raising"], (opening, raising, leaping)):
                total += levels[outs(wishes)]
        helping = 0
        for gain in (3, 2, 1, 0):
            helping |= melding[gain]
            total += rows["melding"][4 * opened + gain][outs(helping)]
        return total + self._loose(minus(kept, best.cards(self.spot.hand)), kept[1])

    def _outs(self, wishes: int) -> int:
        found = copies(self.sight.unseen, wishes) if wishes else 0
        return found if found < 12 else 8 + found // 3

    def _loose(self, loose: Cards, twins: int) -> int:
        rows, opened, unseen = self.rows, self.spot.opened, self.sight.unseen
        fits, near, ransoms = self.places
        total = rows["loose"][opened][size(loose)] + rows["loose_cost"][opened][cost(loose) // 2]
        held, pairs, promise = loose[0] & ~WILD, rows["pairs"], rows["promise"]
        for face in faces(held):
            outs = copies(unseen, thirds(face, held)) if held & LINKED[face] else 0
            total += pairs[13 * opened + face % 13][outs]
            total += promise[2 * opened + (COST[face] > 6)][_ways(face, unseen) // 4]
        for face in faces(held & (fits | near)):
            total += rows["place"][opened][(fits >> face & 1) + (ransoms >> face & 1)]
        return total + count(held & twins) * rows["twin"][opened][0]

    def _thrown(self, face: int) -> int:
        rows, unseen, seat = self.rows, self.sight.unseen, self.sight.others[0]
        fits, _, ransoms = self.places
        stage, completing = _stage(seat), thirds(face, seat.known[0])
        feeds = 2 if face == JOKER else (fits >> face & 1) + (ransoms >> face & 1)
        total = (
            rows["rank"][0][13 if face == JOKER else (face + 12) % 13]
            + rows["feeds_table"][stage][feeds]
            + rows["feeds_unseen"][stage][_ways(face, unseen) // 2]
            + rows["feeds_half_known"][0][copies(unseen, completing)]
            + rows["feeds_known"][0][bool(completing & seat.known[0])]
        )
        for copy, shunned in enumerate((seat.thrown, seat.left)):
            total += rows["same"][copy][shunned >> face & 1]
            total += rows["same_rank"][copy][count(shunned & SAME_RANK[face])]
            total += rows["same_suit"][copy][count(shunned & LINKED[face] & ~SAME_RANK[face])]
        return total
