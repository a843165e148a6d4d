"""A seat's hand in its owner's order, and the melds that this order makes.

A card here is a key: its name, with a `+` for the second of two twins.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from ....engines.core import View
from ....engines.fifty_one import melding_in, owed_card
from ....engines.fifty_one.cards import HIGH_ACE, JOKER, LOW_ACE, RANK, SUITS
from ....engines.fifty_one.melds import Meld, is_konkan
from ....engines.fifty_one.solver import arrange
from ....engines.fifty_one.state import DRAW, Seen
from . import plays

Keys = tuple[str, ...]


def card_of(key: str) -> str:
    return key[:2]


def keyed(cards: Iterable[str], beside: Sequence[str] = ()) -> list[str]:
    """Keys for these cards that none of `beside` has."""
    keys: list[str] = []
    for card in cards:
        keys.append(card + "+" * (card in keys or card in beside))
    return keys


def _by_suit(key: str) -> tuple[int, int]:
    """Aces stand high, where they are worth most, and jokers last."""
    card = card_of(key)
    if card == JOKER:
        return (len(SUITS), HIGH_ACE + 1)
    return (SUITS.index(card[1]), HIGH_ACE if RANK[card] == LOW_ACE else RANK[card])


def _by_rank(key: str) -> tuple[int, int]:
    suit, rank = _by_suit(key)
    return (rank, suit)


def _first_row(melds: Sequence[Sequence[str]], row: int) -> tuple[int, ...]:
    """Which melds fill the most of a row, with none cut at its end."""
    ways = (way for n in range(len(melds) + 1) for way in combinations(range(len(melds)), n))
    filled = {way: sum(len(melds[at]) for at in way) for way in ways}
    return max((way for way in filled if filled[way] <= row), key=filled.__getitem__)


def noted_round(note: object) -> int:
    number = note.get("round") if isinstance(note, dict) else None
    return number if isinstance(number, int) else -1


class Group(NamedTuple):
    start: int
    keys: Keys
    value: int
    meld: Meld
    kept: bool = False  # held back from the next lay-down

    @property
    def end(self) -> int:
        return self.start + len(self.keys)


class Rack:
    def __init__(self, view: View[Seen], note: object = None) -> None:
        """`note` is what `self.note` once gave, or anything else that storage held."""
        self._view = view
        self.round = view.table["round"]
        self.order = keyed(sorted(view.table["hand"], key=_by_suit))
        self.by_rank = False  # how the loose cards are sorted
        self._arranged: list[str] = []
        self.fresh: str | None = None  # the card that came in this turn
        self.leaving: Sequence[str] = ()  # of two twins, the one that was played
        self.gap: int | None = None  # where the next card was asked to go
        self._earlier: dict[Keys, list[str]] = {}  # so that cards taken back find their places
        self._toggled: set[Keys] = set()
        self._groups: list[Group] | None = None
        if noted_round(note) == self.round and isinstance(note, dict):
            self._restore(note.get("order"), note.get("toggled"))
        self.follow(view)

    @property
    def note(self) -> dict[str, object]:
        """How the hand lies, as JSON values."""
        toggled = [" ".join(keys) for keys in sorted(self._toggled) if set(keys) <= set(self.order)]
        return {"round": self.round, "order": " ".join(self.order), "toggled": toggled}

    def _restore(self, order: object, toggled: object) -> None:
        """`follow` then drops the cards that the hand does not hold, and adds the others."""
        if isinstance(order, str):
            keys = [key for key in dict.fromkeys(order.split()) if key[2:] in ("", "+")]
            self.order = keys if set(keys) & set(self.order) else self.order
        if isinstance(toggled, list):
            self._toggled = {tuple(keys.split()) for keys in toggled if isinstance(keys, str)}

    def follow(self, view: View[Seen]) -> None:
        seen, before = view.table, self.order
        self._view, self._groups, self._melding = view, None, melding_in(view)
        mid_turn = view.turn == view.seat and seen["phase"] != DRAW
        self._earlier[tuple(sorted(map(card_of, before)))] = before
        if not mid_turn:
            self._earlier.clear()
        self.order = self._earlier.get(tuple(sorted(seen["hand"]))) or self._matched(seen["hand"])
        came = [key for key in self.order if key not in before]
        drew = view.actor == view.seat and view.action.startswith(("draw", "take", "swap"))
        if drew and not came and self.fresh is None:
            came = [key for key in self.order if card_of(key) == seen["hand"][-1]]
        if not mid_turn:
            self.fresh = None
        elif drew and came:
            self.fresh = came[-1]
        self.leaving, self.gap = (), None

    def _matched(self, hand: Sequence[str]) -> list[str]:
        new, staying = list(hand), []
        for key in sorted(self.order, key=self.leaving.__contains__):
            if card_of(key) in new:
                new.remove(card_of(key))
                staying.append(key)
        order = [key for key in self.order if key in staying]
        at = len(order) if self.gap is None else self.gap
        return [*order[:at], *keyed(new, order), *order[at:]]

    # Arranging.

    def put(self, order: Iterable[str]) -> None:
        if (order := list(order)) != self.order:
            self.order, self._groups = order, None

    def move(self, key: str, place: int) -> None:
        rest = [other for other in self.order if other != key]
        self.put([*rest[:place], key, *rest[place:]])

    @property
    def arranged(self) -> bool:
        """Whether the hand lies as `arrange` left it."""
        return self.order == self._arranged

    def arrange(self, row: int) -> None:
        """Find the best melds. Asked again, sort the loose cards the other way."""
        view = self._view
        self.by_rank ^= self.arranged
        best, _ = arrange(view.table["hand"], self._melding, plays.opened(view), owed_card(view))
        self.gather([meld.cards for meld in best.melds], row)
        self._groups, self._arranged = None, self.order

    def gather(self, melds: Sequence[Sequence[str]], row: int) -> None:
        """Stand exactly these melds first, and the loose cards after them.

        Loose cards fill the end of the first `row` where a meld would be cut there.
        """
        loose, parts = sorted(self.order, key=_by_rank if self.by_rank else _by_suit), []
        for cards in melds:
            keys = []
            for card in cards:
                keys.append(next(key for key in loose if card_of(key) == card))
                loose.remove(keys[-1])
            parts.append(keys)
        upper = _first_row(parts, row)
        first = [key for at in upper for key in parts[at]]
        second = [key for at, keys in enumerate(parts) if at not in upper for key in keys]
        spare = row - len(first) if row - len(first) <= len(loose) else 0
        self.order = first + loose[:spare] + second + loose[spare:]
        places = sorted((self.order.index(keys[0]), len(keys)) for keys in parts)
        self._groups = [group for at, size in places for group in self._group(at, at + size)]
        self._toggled = set()

    def toggle(self, keys: Keys) -> None:
        self._toggled ^= {keys}

    # Melds.

    @property
    def groups(self) -> list[Group]:
        if self._groups is None:
            self._groups = self._find_groups()
        return [g._replace(kept=g.kept != (g.keys in self._toggled)) for g in self._groups]

    @property
    def offered(self) -> list[Group]:
        return [group for group in self.groups if not group.kept]

    @property
    def value(self) -> int:
        return sum(group.value for group in self.offered)

    @property
    def ready(self) -> bool:
        """Whether the offered melds could go down as they are."""
        return bool(self.offered) and self._merit(self.offered)[0]

    @property
    def offers_konkan(self) -> bool:
        return self._merit(self.offered)[1]

    @property
    def lacks_run(self) -> bool:
        """Whether the opening needs a run, and none is offered."""
        needs_one = self._melding.needs_run and not plays.opened(self._view)
        return needs_one and not any(group.meld.suit for group in self.offered)

    def _group(self, start: int, end: int) -> list[Group]:
        """The meld in these places, if they hold one."""
        keys = tuple(self.order[start:end])
        meld = self._melding.judge([card_of(key) for key in keys])
        return [Group(start, keys, self._melding.value(meld), meld)] if meld else []

    def _find_groups(self) -> list[Group]:
        """The best melds of neighbouring cards. They may overlap, so every split is compared."""
        count = len(self.order)
        ways: list[list[list[Group]]] = [[[]]]
        for end in range(1, count + 1):
            last = [group for start in range(end - 2) for group in self._group(start, end)]
            ways.append([*ways[-1], *([*way, g] for g in last for way in ways[g.start])])
        best = max(ways[-1], key=self._merit)
        # A meld that would leave nothing to throw is still shown, but held back.
        gaps = zip([0, *(g.end for g in best)], [*(g.start for g in best), count])
        spare = [group._replace(kept=True) for gap in gaps for group in self._group(*gap)]
        return sorted(best + spare)

    def _merit(self, groups: Sequence[Group]) -> tuple[bool, bool, int, int, int]:
        view, owed, melds = self._view, owed_card(self._view), [group.meld for group in groups]
        cards = [card_of(key) for group in groups for key in group.keys]
        value = sum(group.value for group in groups)
        throws = view.turn == view.seat and view.table["phase"] != DRAW
        legal = (
            0 < len(cards) <= len(self.order) - throws
            and (plays.opened(view) or self._melding.opens_with(melds))
            and (owed is None or owed in cards)
        )
        konkan = legal and self._melding.has_konkan and is_konkan(melds)
        return (legal, konkan, len(cards) * legal, value, -len(groups))
