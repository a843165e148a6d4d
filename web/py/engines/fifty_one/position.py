"""A position of 51 as JSON. Only `hands` is required; cards named nowhere go under the stock."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import replace
from typing import Any, ClassVar, Protocol

from ..core import CHANCE, IllegalAction, RecordError, Result
from ..core.reading import check_bool, check_dict, check_int, check_list, check_text, read_json
from .cards import DEALT, ORDER, PACK
from .melds import Meld, Melding
from .notation import Action, parse
from .state import DRAW, OPENED, PLAY, THROW, Ending, Event, State

LIMIT = 30_000
MAX_EVENTS = 1_000  # a longer round writes only its last ones
MAX_ROUNDS = 8
MAX_OPENING = 200


class PositionRules(Protocol):
    """What a position is checked against: the part of the rules that this module needs."""

    seats: int
    melding: ClassVar[Melding]

    def start(self) -> State: ...
    def first_turn(self, dealt: State) -> State: ...
    def settle(self, state: State, action: Action) -> State: ...
    def is_sound(self, state: State) -> bool: ...
    def ending(self, state: State) -> Ending | None: ...
    def decided(self, state: State) -> Result | None: ...


def write(state: State) -> str:
    own = {"last_opening": state.last_opening, "announced": state.announced, "konkan": state.konkan}
    return json.dumps(
        {
            "sheet": state.sheet,
            "first": state.first,
            "hands": [" ".join(hand) for hand in state.hands],
            "stock": " ".join(state.stock),
            "discards": " ".join(state.discards),
            "melds": [[who, " ".join(meld.cards)] for who, meld in zip(state.owners, state.melds)],
            "turn": state.turn,
            "phase": state.phase,
            "taken": state.taken,
            "emptied": state.emptied,
            "idle": state.idle,
            "ended": state.ending is not None,
            "events": state.events[-MAX_EVENTS:],
            **{name: value for name, value in own.items() if value},
        },
        separators=(",", ":"),
    )


def read(text: str, rules: PositionRules) -> State:
    fields, seats = check_dict(read_json(text, LIMIT), "position"), rules.seats
    sheet = tuple(
        tuple(
            check_int(points, -60, 400, "sheet")
            for points in check_list(row, seats, seats, "sheet")
        )
        for row in check_list(fields.get("sheet", []), 0, MAX_ROUNDS, "sheet")
    )
    if fields.get("hands") == [] and not sheet:
        return rules.start()
    laid = [
        check_list(each, 2, 2, "melds")
        for each in check_list(fields.get("melds", []), 0, 18, "melds")
    ]
    turn, taken = check_int(fields.get("turn", 0), 0, seats - 1, "turn"), fields.get("taken")
    announced = check_list(fields.get("announced", []), 0, seats, "announced")
    state = State(
        sheet=sheet,
        first=check_int(fields.get("first", turn), 0, seats - 1, "first"),
        hands=tuple(
            _cards(hand, "hands") for hand in check_list(fields.get("hands"), seats, seats, "hands")
        ),
        stock=_cards(fields.get("stock", ""), "stock"),
        discards=_cards(fields.get("discards", ""), "discards"),
        melds=tuple(_meld(cards, rules) for _, cards in laid),
        owners=tuple(check_int(owner, 0, seats - 1, "melds") for owner, _ in laid),
        turn=turn,
        phase=check_text(fields.get("phase", DRAW), 9, "phase"),
        taken=None if taken is None else _card(taken, "taken"),
        emptied=check_int(fields.get("emptied", 0), 0, 3, "emptied"),
        idle=check_int(fields.get("idle", 0), 0, 5 * seats, "idle"),
        events=tuple(
            _event(each, seats)
            for each in check_list(fields.get("events", []), 0, MAX_EVENTS, "events")
        ),
        last_opening=check_int(fields.get("last_opening", 0), 0, MAX_OPENING, "last_opening"),
        announced=tuple(
            dict.fromkeys(check_int(seat, 0, seats - 1, "announced") for seat in announced)
        ),
        konkan=check_bool(fields.get("konkan", False), "konkan"),
    )
    state = _completed(state)
    if check_bool(fields.get("ended", False), "ended"):
        state = replace(state, ending=rules.ending(state))
        row = state.ending and tuple(charge.points for charge in state.ending.charges)
        if sheet[-1:] != (row,):
            raise RecordError("bad_position", fault="ending")
    if fault := _count_fault(state) or _turn_fault(state, rules):
        raise RecordError("bad_position", fault=fault)
    return state


def _completed(state: State) -> State:
    piles = (*state.hands, state.stock, state.discards, *(meld.cards for meld in state.melds))
    unnamed = Counter(PACK)
    unnamed.subtract(card for pile in piles for card in pile)
    if min(unnamed.values()) < 0:
        raise RecordError("bad_position", fault="cards")
    return replace(state, stock=(*state.stock, *unnamed.elements()))


def _count_fault(state: State) -> str | None:
    """Each turn brings one card and throws one, so held and laid cards stay at 14 a seat."""
    extra = state.phase != DRAW and not state.ending
    laid_in_all = 0
    for seat, hand in enumerate(state.hands):
        laid = DEALT + (extra and seat == state.turn) - len(hand)
        melds = state.owners.count(seat)
        out = state.ending is not None and seat == state.turn
        if not (hand or out) or laid < 3 * melds or (laid and not melds):
            return "hands"
        laid_in_all += laid
    if laid_in_all != sum(len(meld.cards) for meld in state.melds):
        return "melds"
    return "stock" if not state.stock and not state.emptied else None


def _turn_fault(state: State, rules: PositionRules) -> str | None:
    earlier = replace(state, sheet=state.sheet[:-1]) if state.ending else state
    if rules.decided(earlier):
        return "sheet"
    if not rules.is_sound(state):
        return "variant"
    if state.phase == THROW:
        begun = state.melds or state.discards or state.taken or state.ending
        return (
            "phase"
            if begun or rules.first_turn(replace(state, phase=DRAW)).phase != THROW
            else None
        )
    if state.phase not in (DRAW, PLAY, OPENED) or (state.phase == OPENED and not state.opened):
        return "phase"
    if state.phase == DRAW and (state.taken or rules.ending(state)):
        return "phase"
    if state.emptied == 3 and state.stock:
        return "stock"
    try:
        rules.settle(state, Action("take"))
    except IllegalAction:
        return "taken"
    return None


def _card(value: object, field: str) -> str:
    card = check_text(value, 2, field)
    if card not in ORDER:
        raise RecordError("bad_field", field=field)
    return card


def _cards(value: object, field: str) -> tuple[str, ...]:
    return tuple(_card(word, field) for word in check_text(value, 4 * len(PACK), field).split())


def _meld(value: object, rules: PositionRules) -> Meld:
    meld = rules.melding.judge(_cards(value, "melds"))
    if meld is None:
        raise RecordError("bad_position", fault="melds")
    return meld


def _event(value: Any, seats: int) -> Event:
    seat, action, card = check_list(value, 3, 3, "events")
    if value == [CHANCE, "shuffle", ""]:
        return Event(CHANCE, "shuffle")
    try:
        parse(check_text(action, 80, "events"))
    except IllegalAction:
        raise RecordError("bad_field", field="events") from None
    card = _card(card, "events") if action == "take" else check_text(card, 0, "events")
    return Event(check_int(seat, 0, seats - 1, "events"), action, card)
