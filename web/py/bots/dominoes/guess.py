"""Deals of the unseen tiles that agree with all that happened in the round."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...engines.core import Chance, View
from ...engines.dominoes.state import Seen, SeenEvent, as_aznif, layout_of
from ...engines.dominoes.tiles import name, opening_rank
from .bits import INDEX, PIPS, TILES, mask
from .ends import ends_of

BANK = -1
MODULUS, MULTIPLIER = 2**31 - 1, 48271  # Lehmer's generator: a hash for each step is too slow

# How a choice changes the odds that its maker holds a tile.
PASSED_OVER = 0.5  # a heavier tile, or a double, that also fitted
LED = 1.8  # a tile of a suit that the seat chose to open with
SHOWN = 1.15  # a tile of the suit that the seat left open
UNSCORED = 0.2  # in Aznif, a tile that would have scored more

Hints = dict[int, list[float]]  # by an event's place in the round: a factor for each tile


class Place(NamedTuple):
    """Where one unseen tile lies, and the odds of each tile's being that one."""

    seat: int
    odds: list[float]


def places(view: View[Seen], read_choices: bool) -> list[Place]:
    seen = view.table
    found = [Place(BANK, [1.0] * len(TILES))] * seen["bank"]
    hints = (_aznif_hints if as_aznif(seen) else _plain_hints)(seen) if read_choices else {}
    for seat, held in enumerate(seen["held"]):
        if seat != view.seat:
            found += [Place(seat, odds) for odds in _follow(seen, seat, held, hints)]
    return found


def _follow(seen: Seen, seat: int, held: int, hints: Hints) -> list[list[float]]:
    """The odds for each tile of one hand, oldest first. A drawn tile starts with a clean slate."""
    events = [event for event in seen["events"] if event["seat"] == seat]
    drawn = sum(event["action"] == "draw" for event in events)
    laid = sum(event["action"] not in ("draw", "pass") for event in events)
    hand = [_as_dealt(seen) for _ in range(held + laid - drawn)]
    just_drew = False
    for number, event in enumerate(seen["events"]):
        if event["seat"] != seat:
            continue
        action, ends = event["action"], set(event["ends"])
        if action in ("draw", "pass"):
            _scale(hand, [float(ends.isdisjoint(tile)) for tile in TILES])
            hand += [[1.0] * len(TILES)] * (action == "draw")
        elif hand:
            # Take the oldest place that could hold the tile, which assumes the least.
            tile = INDEX[action[:3]]
            del hand[next((at for at, odds in enumerate(hand) if odds[tile]), -1)]
            if number in hints and not just_drew:
                _scale(hand, hints[number])
        just_drew = action == "draw"
    return (hand + [[1.0] * len(TILES)] * held)[:held]


def _as_dealt(seen: Seen) -> list[float]:
    """Round one opens with the highest tile that anyone was dealt."""
    first = seen["events"][0] if seen["events"] and seen["round"] == 1 else None
    if first is None or first["ends"]:
        return [1.0] * len(TILES)
    lead = opening_rank(TILES[INDEX[first["action"][:3]]])
    return [float(opening_rank(tile) <= lead) for tile in TILES]


def _plain_hints(seen: Seen) -> Hints:
    return {
        number: _hints(event)
        for number, event in enumerate(seen["events"])
        if " " in event["action"] and (event["ends"] or seen["round"] > 1)
    }


def _aznif_hints(seen: Seen) -> Hints:
    """Takes the tiles back up one by one, to see what else would have scored."""
    hints, after = {}, layout_of(seen)
    for number, event in reversed(list(enumerate(seen["events"]))):
        if side := event["action"].partition(" ")[2]:
            before = after.without_last(side)
            if before is None or not before.line:
                break
            missed = sum(
                tiles for points, tiles in ends_of(before).scoring if points > after.points
            )
            hints[number] = [UNSCORED if missed >> at & 1 else 1.0 for at in range(len(TILES))]
            after = before
    return hints


def _hints(event: SeenEvent) -> list[float]:
    laid, ends = INDEX[event["action"][:3]], event["ends"]
    if not ends:
        return [LED if set(tile) & set(TILES[laid]) else 1.0 for tile in TILES]
    shown = PIPS[laid] - ends[event["action"].endswith("right")]
    return [
        (PASSED_OVER if (ends[0] in tile or ends[1] in tile) and at > laid else 1.0)
        * (SHOWN if shown in tile else 1.0)
        for at, tile in enumerate(TILES)
    ]


def _scale(hand: list[list[float]], factors: list[float]) -> None:
    hand[:] = [[old * factor for old, factor in zip(odds, factors)] for odds in hand]


def deals(
    view: View[Seen], spots: list[Place], chance: Chance
) -> Iterator[tuple[list[int], list[int]]]:
    """Endless (hands, bank), each as likely as its odds: a Metropolis walk over exchanges."""
    own = mask(view.table["hand"])
    known = own | mask(map(name, layout_of(view.table).tiles))
    unseen = chance.shuffled(at for at in range(len(TILES)) if not known >> at & 1)
    odds = [spot.odds for spot in spots]
    tiles = _fit(unseen, odds)
    if tiles is None:  # a set-up position may come with a history that cannot be
        tiles, odds = unseen, [[1.0] * len(TILES)] * len(spots)
    size, luck = len(tiles), 1 + chance.below(MODULUS - 1)
    steps = 8 * size
    while True:
        for _ in range(steps):
            luck = luck * MULTIPLIER % MODULUS
            i, j, k = luck % size, (luck >> 10) % size, (luck >> 20) % size
            a, b, c = tiles[i], tiles[j], tiles[k]
            luck = luck * MULTIPLIER % MODULUS
            if luck & 3 or k in (i, j) or i == j:
                if odds[i][b] * odds[j][a] * MODULUS > odds[i][a] * odds[j][b] * luck:
                    tiles[i], tiles[j] = b, a
            # Sometimes no two tiles can be exchanged, and only three can, in a ring.
            elif (
                odds[i][b] * odds[j][c] * odds[k][a] * MODULUS
                > odds[i][a] * odds[j][b] * odds[k][c] * luck
            ):
                tiles[i], tiles[j], tiles[k] = b, c, a
        steps = size
        hands = [own if seat == view.seat else 0 for seat in range(view.seats)]
        banked = view.table["bank"]
        for at in range(banked, size):
            hands[spots[at].seat] |= 1 << tiles[at]
        yield hands, [1 << tile for tile in tiles[:banked]]


def _fit(unseen: list[int], odds: list[list[float]]) -> list[int] | None:
    """A tile for each place that may hold it, by augmenting paths."""
    place_of: dict[int, int] = {}

    def seat(place: int, tried: set[int]) -> bool:
        for tile in sorted(unseen, key=place_of.__contains__):
            if odds[place][tile] and tile not in tried:
                tried.add(tile)
                if tile not in place_of or seat(place_of[tile], tried):
                    place_of[tile] = place
                    return True
        return False

    if not all(seat(place, set()) for place in range(len(odds))):
        return None
    return sorted(unseen, key=place_of.__getitem__)
