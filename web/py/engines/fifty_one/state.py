"""A match of 51 at one moment, and the part of it that a seat sees."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

from .melds import Meld, Melding

# The phases of a turn.
DRAW = "draw"  # draw or take
PLAY = "play"  # lay cards, then discard
OPENED = "opened"  # the seat has opened in this turn, and touched no older meld
THROW = "throw"  # only a discard: the first turn of Hand


class Event(NamedTuple):
    seat: int  # CHANCE for "shuffle"
    action: str
    card: str = ""  # the card that a "take" took


class Charge(NamedTuple):
    points: int
    why: str  # "won", "cards", "unopened", "konkan" (another's) or "partner" (who went out)


class Ending(NamedTuple):
    reason: str  # "out", "hand", "konkan", "stock" or "stalled"
    winner: int | None
    charges: tuple[Charge, ...]


@dataclass(frozen=True)
class State:
    sheet: tuple[tuple[int, ...], ...] = ()  # the charges of each finished round
    first: int = 0  # the seat that began this round
    hands: tuple[tuple[str, ...], ...] = ()
    stock: tuple[str, ...] = ()  # the top card first
    discards: tuple[str, ...] = ()  # the top card last
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # who laid each meld
    turn: int = 0
    phase: str = DRAW
    taken: str | None = None  # the discard taken in this turn, while a rule still restricts it
    emptied: int = 0  # times that the stock has run out
    idle: int = 0  # turns begun since a card was drawn from the stock or laid
    events: tuple[Event, ...] = ()
    ending: Ending | None = None
    last_opening: int = 0  # its value, where each opening must be worth more
    announced: tuple[int, ...] = ()  # the seats that have announced a konkan
    konkan: bool = False  # the seat to act has laid one

    @property
    def hand(self) -> tuple[str, ...]:
        return self.hands[self.turn]

    @property
    def opened(self) -> bool:
        return self.turn in self.owners

    def holding(self, hand: tuple[str, ...]) -> State:
        hands = self.hands
        return replace(self, hands=(*hands[: self.turn], hand, *hands[self.turn + 1 :]))


class SeenMeld(TypedDict):
    owner: int
    cards: list[str]
    kind: str  # "set" or "run"
    value: int
    jokers: list[list[str]]  # for each joker in turn, the cards that it stands for


class SeenEvent(TypedDict):
    seat: int
    action: str
    card: str


class SeenCharge(TypedDict):
    points: int
    why: str


class SeenEnding(TypedDict):
    reason: str
    winner: int | None
    charges: list[SeenCharge]
    hands: list[list[str]]


class _VariantSeen(TypedDict, total=False):
    """Only where the rules have use for them: stored online tables hold hashes of their views."""

    needed: int  # what the next opening must be worth, unless it is always 51
    announced: list[int]
    teams: list[int]


class Seen(_VariantSeen):
    round: int
    first: int
    hand: list[str]  # in the order that the cards came
    held: list[int]
    stock: int
    emptied: int
    idle: int
    discards: list[str]
    melds: list[SeenMeld]
    opened: list[bool]
    phase: str
    taken: str | None
    events: list[SeenEvent]
    sheet: list[list[int]]
    ending: SeenEnding | None


def seen_by(state: State, seat: int | None, seats: int, melding: Melding) -> Seen:
    ending = state.ending
    return {
        "round": len(state.sheet) + bool(state.hands and not ending),
        "first": state.first,
        "hand": list(state.hands[seat]) if state.hands and seat is not None else [],
        "held": [len(hand) for hand in state.hands] or [0] * seats,
        "stock": len(state.stock),
        "emptied": state.emptied,
        "idle": state.idle,
        "discards": list(state.discards),
        "melds": [
            {
                "owner": owner,
                "cards": list(meld.cards),
                "kind": "run" if meld.suit else "set",
                "value": melding.value(meld),
                "jokers": meld.stands_for(),
            }
            for meld, owner in zip(state.melds, state.owners)
        ],
        "opened": [each in state.owners for each in range(seats)],
        "phase": state.phase,
        "taken": state.taken,
        "events": [{"seat": who, "action": act, "card": card} for who, act, card in state.events],
        "sheet": [list(row) for row in state.sheet],
        "ending": None
        if ending is None
        else {
            "reason": ending.reason,
            "winner": ending.winner,
            "charges": [{"points": points, "why": why} for points, why in ending.charges],
            "hands": [list(hand) for hand in state.hands],
        },
    }
