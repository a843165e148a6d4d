"""A dominoes position as JSON. Only `hands` is required; tiles named nowhere go to the bank."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any, ClassVar, Protocol

from ..core import RecordError
from ..core.reading import check_dict, check_int, check_list, check_text, read_json
from ..core.rules import Options
from .state import Ending, Event, State, names
from .tiles import BY_NAME, SET, Tile, name, opening_rank, upright

LIMIT = 10_000
MAX_EVENTS = 140  # every tile drawn, laid, and passed on by three


class PositionRules(Protocol):
    """What a position is checked against: the part of the rules that this module needs."""

    seats: int
    options: Options
    sides: ClassVar[tuple[str, ...]]
    spins: ClassVar[bool]

    def start(self) -> State: ...
    def hand_size(self) -> int: ...
    def team(self, seat: int) -> int: ...
    def ending(self, state: State, last: int) -> Ending | None: ...


def write(state: State, rules: PositionRules) -> str:
    of_aznif = {
        "spinner": state.spinner and name(state.spinner),
        "up": names(state.up),
        "down": names(state.down),
        "scored": state.scored or [0] * rules.seats,
    }
    return json.dumps(
        {
            "scores": state.scores,
            "round": state.round,
            "hands": [names(hand) for hand in state.hands],
            "bank": names(state.bank),
            "line": names(state.line),
            "origin": state.origin,
            "turn": state.turn,
            "lead": state.lead and name(state.lead),
            "events": state.events,
            **(of_aznif if rules.spins else {}),
        }
    )


def read(text: str, rules: PositionRules) -> State:
    fields, seats = check_dict(read_json(text, LIMIT), "position"), rules.seats
    given = check_list(fields.get("scores", [0] * seats), seats, seats, "scores")
    scores = tuple(check_int(score, 0, 999, "scores") for score in given)
    if fields.get("hands") == [] and not any(scores):
        return rules.start()
    hands = tuple(
        tuple(map(upright, _tiles(hand, "hands")))
        for hand in check_list(fields.get("hands"), seats, seats, "hands")
    )
    line = _tiles(fields.get("line", []), "line")
    up, down = (_tiles(fields.get(arm, []) if rules.spins else [], arm) for arm in ("up", "down"))
    placed = [*map(upright, (*line, *up, *down)), *(tile for hand in hands for tile in hand)]
    rest = [name(tile) for tile in SET if tile not in placed]
    lead = fields.get("lead")
    state = State(
        scores=scores,
        round=check_int(fields.get("round", 1), 1, 9999, "round"),
        hands=hands,
        bank=tuple(map(upright, _tiles(fields.get("bank", rest), "bank"))),
        line=line,
        origin=check_int(fields.get("origin", len(line) // 2), 0, max(0, len(line) - 1), "origin"),
        turn=check_int(fields.get("turn", 0), 0, seats - 1, "turn"),
        lead=None if lead is None else upright(_tiles([lead], "lead")[0]),
        events=tuple(
            _event(each, rules)
            for each in check_list(fields.get("events", []), 0, MAX_EVENTS, "events")
        ),
        up=up,
        down=down,
    )
    if rules.spins:
        given = check_list(fields.get("scored", [0] * seats), seats, seats, "scored")
        scored = tuple(check_int(each, 0, most, "scored") for each, most in zip(given, scores))
        state = replace(state, scored=scored, spinner=_spinner(state, fields.get("spinner")))
    if sorted([*placed, *state.bank]) != list(SET):
        raise RecordError("bad_position", fault="tiles")
    state = replace(state, ending=rules.ending(state, state.turn))
    if fault := _fault(state, rules):
        raise RecordError("bad_position", fault=fault)
    return state


def _spinner(state: State, named: object) -> Tile | None:
    """Unnamed, it is the double that the arms or the events show, else the nearest to `origin`."""
    if named is not None:
        return _tiles([named], "spinner")[0]
    shown = [(arm[0][0],) * 2 for arm in (state.up, state.down) if arm]
    shown += [BY_NAME[name] for event in state.events if (name := event.action[:3]) in BY_NAME]
    nearest = sorted(enumerate(state.line), key=lambda each: abs(each[0] - state.origin))
    doubles = [tile for _, tile in nearest if tile[0] == tile[1]]
    return min(doubles, key=[*shown, *doubles].index, default=None)


def _joined(state: State) -> bool:
    spinner, rows = state.spinner, [state.line]
    if spinner and (spinner[0] != spinner[1] or spinner not in state.line):
        return False
    if state.up or state.down:
        if not (spinner and state.layout.arms_open):
            return False
        rows += [(spinner, *state.up), (spinner, *state.down)]
    return all(a[1] == b[0] for row in rows for a, b in zip(row, row[1:]))


def _fault(state: State, rules: PositionRules) -> str | None:
    held = [tile for hand in state.hands for tile in hand]
    target, best = int(rules.options["target"]), max(state.scores)
    won = state.ending.winners if state.ending else ()
    if rules.spins:  # a tile may reach the target, but only one side's
        past = [seat for seat, score in enumerate(state.scores) if score >= target]
        won = tuple(past) if len({rules.team(seat) for seat in past}) == 1 else ()
    if not _joined(state):
        return "line"
    if len(state.bank) > len(SET) - rules.seats * rules.hand_size():
        return "bank"
    # A round ends with the turn still on the seat that went out.
    if any(not hand and seat != state.turn for seat, hand in enumerate(state.hands)):
        return "hands"
    if not state.line and any(len(hand) != rules.hand_size() for hand in state.hands):
        return "hands"
    if state.lead and (
        state.line
        or state.lead not in state.hands[state.turn]
        or state.lead != max(held, key=opening_rank)
    ):
        return "lead"
    for seat, score in enumerate(state.scores):
        shared = score == state.scores[rules.team(seat)]
        if not shared or (target and score == best >= target and seat not in won):
            return "scores"
    return None


def _tiles(value: object, field: str) -> tuple[Tile, ...]:
    found = [
        BY_NAME.get(check_text(word, 3, field)) for word in check_list(value, 0, len(SET), field)
    ]
    if None in found:
        raise RecordError("bad_field", field=field)
    return tuple(tile for tile in found if tile)


def _event(value: Any, rules: PositionRules) -> Event:
    seat, action, ends = check_list(value, 3, 3, "events")
    tile, _, side = check_text(action, 9, "events").partition(" ")
    stuck = action in ("draw", "pass")
    if not stuck and not (BY_NAME.get(tile) in SET and side in rules.sides):
        raise RecordError("bad_field", field="events")
    count = 2 if stuck or ends else 0
    if isinstance(ends, list) and len(ends) == len(rules.sides):
        count = len(ends)
    return Event(
        check_int(seat, 0, rules.seats - 1, "events"),
        action,
        tuple(check_int(end, 0, 6, "events") for end in check_list(ends, count, count, "events")),
    )
