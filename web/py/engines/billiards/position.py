"""A billiards position as JSON. Only `balls` is required; a ball named nowhere is down."""

from __future__ import annotations

import json
from typing import Any, Protocol

from ..core import IllegalAction, RecordError
from ..core.reading import check_bool, check_dict, check_int, check_list, check_text, read_json
from .state import ANYWHERE, HEAD, MAX_DRY, SAFETY, Ending, State
from .table import BALLS, CUE, EIGHT, GROUPS, HEAD_STRING, LENGTH, Balls, Spot, fits

LIMIT = 5_000
LOSSES = ("early_eight", "eight_and_scratch", "eight_and_foul", "wrong_pocket")
WON, UNDECIDED = ("eight", *LOSSES), ("stalemate", "rerack")


class PositionRules(Protocol):
    """What a position is checked against: the part of the rules that this module needs."""

    needs_eight: bool

    def start(self) -> State: ...
    def racks_to_win(self) -> int: ...
    def fault(self, state: State) -> str | None: ...
    def claimed(self, state: State) -> State: ...
    def called(self, state: State, text: str) -> State: ...


def write(state: State) -> str:
    call = state.call and {"ball": state.call.ball, "pocket": state.call.pocket}
    return json.dumps(
        {
            "scores": state.scores,
            "rack": state.rack,
            "balls": {ball: spot for ball, spot in enumerate(state.balls) if spot},
            "turn": state.turn,
            "breaker": state.breaker,
            "breaking": state.breaking,
            "groups": state.groups,
            "hand": state.hand,
            "call": SAFETY if state.safety else call,
            "choices": state.choices,
            "dry": state.dry,
            "ending": state.ending and state.ending._asdict(),
        }
    )


def read(text: str, rules: PositionRules) -> State:
    fields = check_dict(read_json(text, LIMIT), "position")
    if fields.get("rack") == 0 and fields.get("balls") == {}:
        return rules.start()
    turn = check_int(fields.get("turn", 0), 0, 1, "turn")
    breaking = check_bool(fields.get("breaking", False), "breaking")
    scores = check_list(fields.get("scores", [0, 0]), 2, 2, "scores")
    groups = _one_of(fields.get("groups", []), ([], [*GROUPS], [*GROUPS][::-1]), "groups")
    choices = check_list(fields.get("choices", []), 0, 4, "choices")
    state = State(
        scores=tuple(check_int(score, 0, rules.racks_to_win(), "scores") for score in scores),
        rack=check_int(fields.get("rack", 1), 1, 99_999, "rack"),
        balls=_balls(fields.get("balls")),
        turn=turn,
        breaker=check_int(fields.get("breaker", turn), 0, 1, "breaker"),
        breaking=breaking,
        groups=tuple(groups),
        hand=_one_of(
            fields.get("hand", HEAD if breaking else None), (None, ANYWHERE, HEAD), "hand"
        ),
        choices=tuple(check_text(choice, 20, "choices") for choice in choices),
        dry=check_int(fields.get("dry", 0), 0, MAX_DRY, "dry"),
        ending=_ending(fields.get("ending"), rules),
    )
    if fault := _fault(state, rules) or rules.fault(state):
        raise RecordError("bad_position", fault=fault)
    call = fields.get("call")
    if state.ending or state.choices:
        return state
    return _called(rules.claimed(state), call, rules) if call else rules.claimed(state)


def _fault(state: State, rules: PositionRules) -> str | None:
    balls, ending, cue = state.balls, state.ending, state.balls[CUE]
    winner = ending.winner if ending else None
    if not all(fits(balls, ball, *spot) for ball, spot in enumerate(balls) if spot):
        return "overlap"
    for seat, score in enumerate(state.scores):
        if (score == 0) if seat == winner else (score == rules.racks_to_win()):
            return "scores"
    in_play = bool(balls[EIGHT]) if rules.needs_eight else any(balls[1:])
    if ending:
        stray = state.choices or state.hand or state.breaking
        return "ending" if stray or (winner is not None and in_play) else None
    if not state.choices and not (cue and in_play):
        return "balls"
    if state.hand == HEAD and cue and cue[0] > HEAD_STRING:
        return "hand"
    if state.breaking and (not all(balls) or state.groups or state.turn != state.breaker):
        return "breaking"
    return "dry" if state.dry == MAX_DRY else None


def _one_of(value: Any, allowed: tuple[Any, ...], field: str) -> Any:
    if value not in allowed:
        raise RecordError("bad_field", field=field)
    return value


def _balls(value: object) -> Balls:
    given, names = check_dict(value, "balls"), tuple(map(str, range(BALLS)))
    for name in given:
        _one_of(name, names, "balls")
    return tuple(_spot(given[name]) if name in given else None for name in names)


def _spot(value: object) -> Spot:
    x, y = (
        check_int(each, -LENGTH, 2 * LENGTH, "balls") for each in check_list(value, 2, 2, "balls")
    )
    return (x, y)


def _ending(value: object, rules: PositionRules) -> Ending | None:
    if value is None:
        return None
    fields = check_dict(value, "ending")
    reasons = (*WON, *UNDECIDED) if rules.needs_eight else ("cleared", "rerack")
    reason = _one_of(fields.get("reason"), reasons, "ending")
    winner = None if reason in UNDECIDED else check_int(fields.get("winner"), 0, 1, "ending")
    return Ending(reason, winner)


def _called(state: State, call: object, rules: PositionRules) -> State:
    if call != SAFETY:
        fields = check_dict(call, "call")
        pocket, ball = fields.get("pocket"), fields.get("ball", EIGHT)
        call = f"{check_int(pocket, 0, BALLS, 'call')} {check_int(ball, 0, BALLS, 'call')}"
    try:
        return rules.called(state, str(call))
    except IllegalAction:
        raise RecordError("bad_position", fault="call") from None
