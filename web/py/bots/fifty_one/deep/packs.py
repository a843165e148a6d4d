"""What a hand can lay now, and with one more card. No meld here has two jokers from the hand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....engines.fifty_one import cards as named
from ....engines.fifty_one.melds import HIGH, LOW
from .cards import ACES, WILD, Cards, bit_at, copies, count, faces, without
from .table import SET, Meld, Spot, spelled

NEW, ANYWHERE = -1, -2  # in place of a meld's number
MOST_PACKS = 200
LONGEST_WISH = 5  # a longer run is two shorter ones
LONGEST_ADDITION = 3
SUIT = (1 << 13) - 1


class Piece(NamedTuple):
    """A new meld, or cards added to one. With a `wish`, it lacks one of those faces."""

    cards: int
    wish: int
    end: int  # a bit for each end of each meld on the table
    size: int
    value: int
    run: bool
    number: int
    meld: Meld  # as it ends up


class Pack(NamedTuple):
    """Pieces that go together. Their value and run count only toward an opening."""

    used: int
    full: int  # the faces of which no copy is left
    ends: int
    size: int
    value: int
    run: bool
    melds: int  # how many are new
    pieces: tuple[Piece, ...]

    def cards(self, hand: Cards) -> Cards:
        return self.used, self.full & hand[1]


Found = tuple[list[Piece], list[Piece]]  # those that are whole, and those with a wish
EMPTY = Pack(0, 0, 0, 0, 0, False, 0, ())
SPARE_JOKER = Piece(WILD, 0, 0, 1, 0, False, ANYWHERE, Meld(SET, 0, 0))


class Packing:
    """Every way to lay pieces together. With `owed`, those that have this card in a new meld."""

    def __init__(self, spot: Spot, strict: bool, owed: int = 0) -> None:
        held = spot.hand[0]
        wild = held & WILD
        found = [_runs(suit, held & (SUIT << 13 * suit | WILD), strict) for suit in range(4)]
        for rank in range(13):
            mask = held & ACES << rank
            if mask if wild else mask & mask - 1:
                found.append(_sets(rank + 1, mask | wild))
        for number, meld in enumerate(spot.melds if spot.opened else ()):
            family = ACES << meld.low - 1 if meld.suit == SET else SUIT << 13 * meld.suit | WILD
            found.append(_additions(number, meld, held & family, strict))
        whole = [piece for pieces, _ in found for piece in pieces]
        whole += [it for it in whole if it.number == NEW and not it.cards & ~spot.hand[1]]  # twice
        if wild and spot.opened:
            room = sum(meld.takes_joker(strict) for meld in spot.melds)
            whole += [SPARE_JOKER] * min(room, copies(spot.hand, WILD))
        self.wishes = [piece for _, pieces in found for piece in pieces]
        self.packs = _packs(whole, ~spot.hand[1], spot.opened, owed)


def _packs(whole: list[Piece], single: int, opened: bool, owed: int) -> list[Pack]:
    found = {} if owed else {(0, 0, 0, False): EMPTY}

    def offer(pack: Pack, piece: Piece) -> None:
        used, full, ends, size, value, run, melds, pieces = pack
        cards = piece.cards
        if not opened:
            value, run = value + piece.value, run or piece.run
        melds += piece.number == NEW
        key = used | cards, full | cards & (single | used), ends | piece.end, run
        rival = found.get(key)
        if 8 * value - melds > 8 * rival.value - rival.melds if rival else len(found) < MOST_PACKS:
            found[key] = Pack(*key[:3], size + piece.size, value, run, melds, (*pieces, piece))

    for piece in whole if owed else ():
        if piece.number == NEW and piece.cards & owed:
            offer(EMPTY, piece)
    for piece in whole:
        cards, end = piece.cards, piece.end
        for key in [key for key in found if not (key[1] & cards or key[2] & end)]:
            offer(found[key], piece)
    return list(found.values())


def _sorted_out(pieces: Iterator[Piece]) -> Found:
    every = list(pieces)
    return [it for it in every if not it.wish], [it for it in every if it.wish]


def _worth(rank: int) -> int:
    return 11 if rank in (1, 14) else min(rank, 10)


@lru_cache(maxsize=8192)
def _runs(suit: int, held: int, strict: bool) -> Found:
    def pieces() -> Iterator[Piece]:
        for low in range(1, 13):
            whole = value = 0
            for high in range(low, min(14, low + 12) + 1):
                whole |= bit_at(high, suit)
                value += 1 if high == 1 and not strict else _worth(high)
                if count(whole & ~held) > (2 if held & WILD else 1):
                    break
                if high - low >= 2:
                    yield from _forms(Meld(suit, low, high), whole, value, held)

    return _sorted_out(pieces())


@lru_cache(maxsize=512)
def _sets(rank: int, held: int) -> Found:
    def pieces() -> Iterator[Piece]:
        for suits in (7, 11, 13, 14, 15):
            whole = Meld(SET, rank, 15 ^ suits).lacking()
            yield from _forms(Meld(SET, rank, suits), whole, count(whole) * _worth(rank), held)

    return _sorted_out(pieces())


def _forms(meld: Meld, whole: int, value: int, held: int) -> Iterator[Piece]:
    """The pieces that come of one meld of natural cards."""

    def piece(cards: int, wish: int, laid: Meld = meld) -> Piece:
        return Piece(cards, wish, 0, count(cards), value, meld.suit != SET, NEW, laid)

    gaps, length = whole & ~held, count(whole)
    if not gaps:
        yield piece(whole, 0)
    if count(gaps) == 1 or (not gaps and length == 3):
        for face in faces(gaps or whole):
            rest = whole ^ 1 << face
            if length <= LONGEST_WISH:
                yield piece(rest, 1 << face)
            if held & WILD:
                yield piece(rest | WILD, 0, _with_joker_for(meld, face))
    if count(gaps) == 2 and held & WILD and length <= LONGEST_WISH:
        yield piece(whole & held | WILD, gaps)


def _with_joker_for(meld: Meld, face: int) -> Meld:
    if meld.suit == SET:
        return Meld(SET, meld.low, meld.high & ~(1 << face // 13), 1)
    rank = face % 13 + 1
    return meld._replace(wild=1 << (14 if rank < meld.low else rank))


@lru_cache(maxsize=4096)
def _additions(number: int, meld: Meld, held: int, strict: bool) -> Found:
    def pieces() -> Iterator[Piece]:
        if meld.suit != SET:
            may_bridge = bool(held & WILD) and meld.takes_joker(strict)
            for end in (0, 1):
                stub = Piece(0, 0, 1 << 2 * number + end, 0, 0, False, number, meld)
                yield from _longer(stub, end, held, LONGEST_ADDITION, may_bridge)
        elif meld.length == 3:
            for face in faces(meld.lacking()):
                card, four = held & 1 << face, meld._replace(high=meld.high | 1 << face // 13)
                wish = card ^ 1 << face
                yield Piece(card, wish, 1 << 2 * number, count(card), 0, False, number, four)

    return _sorted_out(pieces())


def _longer(piece: Piece, end: int, held: int, steps: int, may_bridge: bool) -> Iterator[Piece]:
    """More cards on one end of a run. A joker only bridges a gap."""
    rank = piece.meld.beyond(end)
    if not rank or not steps:
        return
    card = bit_at(rank, piece.meld.suit)
    run = piece.meld._replace(high=rank) if end else piece.meld._replace(low=rank)
    if held & card:
        grown = piece._replace(cards=piece.cards | card, size=piece.size + 1, meld=run)
    else:
        grown = piece._replace(wish=card, meld=run)
    if held & card or not piece.wish:
        yield grown
        yield from _longer(grown, end, held, steps - 1, may_bridge)
    if may_bridge and not held & card:
        run = run._replace(wild=run.wild | 1 << rank)
        bridged = piece._replace(cards=piece.cards | WILD, size=piece.size + 1, meld=run)
        yield from _longer(bridged, end, held, steps - 1, False)


def laid(spot: Spot, pack: Pack, strict: bool) -> Spot:
    """A joker that finds no room stays in the hand."""
    hand, table, touched = spot.hand, list(spot.melds), spot.touched
    new = [spelled(piece.meld) for piece in pack.pieces if piece.number == NEW]
    actions = ["meld " + ", ".join(new)] if new else []
    for piece in pack.pieces:
        number, meld = piece.number, piece.meld
        if number == NEW:
            number = len(table)
            table.append(meld)
        else:
            if number == ANYWHERE:
                number = next((at for at, it in enumerate(table) if it.takes_joker(strict)), number)
                if number == ANYWHERE:
                    continue
                meld = _with_spare_joker(table[number])
            actions += _adding(number, table[number], meld, piece.cards)
            table[number] = _joined(table[number], meld)
        touched |= 1 << number
        hand = without(hand, piece.cards)
    return Spot(hand, tuple(table), True, spot.needed, touched, (*spot.actions, *actions))


def _with_spare_joker(meld: Meld) -> Meld:
    suit, low, high, wild = meld
    if suit == SET:
        return Meld(SET, low, high, 1)
    if high < 14:
        return Meld(suit, low, high + 1, wild | 1 << high + 1)
    return Meld(suit, low - 1, high, wild | 1 << low - 1)


def _joined(old: Meld, new: Meld) -> Meld:
    """A run may have grown at its other end."""
    if old.suit == SET:
        return new
    return Meld(old.suit, min(old.low, new.low), max(old.high, new.high), old.wild | new.wild)


def _adding(number: int, old: Meld, new: Meld, cards: int) -> list[str]:
    if old.suit == SET:
        return [f"add {number} {named.FACES[faces(cards)[0]]}"]
    below = [(rank, LOW) for rank in range(old.low - 1, new.low - 1, -1)]
    above = [(rank, HIGH) for rank in range(old.high + 1, new.high + 1)]
    return [f"add {number} {new.name_at(rank)} {end}" for rank, end in below + above]
