"""A position as a GNU Backgammon ID, or as JSON where an ID cannot say it. XGIDs are read too."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any, ClassVar, Protocol

from ..core import RecordError
from ..core.pasted import visible
from ..core.reading import check_bool, check_dict, check_int, check_list, read_json
from . import gnubg_id, id_search
from .board import BAR, CHECKERS, OFF, START, Board, Side, side
from .gnubg_id import CENTRED, DROPPED, FINISHED, NO_GAME, PLAYING, MatchId
from .movement import Movement
from .state import ANSWER, CUBE, MOVE, OPENING, OVER, PHASES, ROLL, Ending, State, seen_board

LIMIT = 2_000
LONGEST_MATCH = 64
_PLACES = {**{str(point): point for point in range(1, BAR)}, "bar": BAR}


class PositionRules(Protocol):
    """What a position is checked against: the part of the rules that this module needs."""

    movement: ClassVar[Movement]

    def start(self) -> State: ...
    def turn(self, state: State) -> int: ...
    def target(self, state: State) -> int: ...
    def before_roll(self, state: State) -> str: ...
    def ending(self, board: Board, seat: int) -> Ending | None: ...
    def board_fault(self, board: Board) -> str: ...
    def cube_fault(self, state: State) -> bool: ...


def write(state: State, rules: PositionRules) -> str:
    # An ID with no dice leaves the mover free to double.
    if state.phase == ROLL and rules.before_roll(state) == CUBE:
        return write_json(state)
    game = NO_GAME if state.phase == OPENING else PLAYING
    if state.ending:
        game = DROPPED if state.dropped else FINISHED
    first_die, second_die = state.dice or (0, 0)
    match = MatchId(
        cube_power=state.cube.bit_length() - 1,
        owner=CENTRED if state.owner is None else state.owner,
        mover=state.mover,
        crawford=state.crawford,
        game=game,
        turn=rules.turn(state),
        doubled=state.phase == ANSWER,
        resigned=0,
        first_die=first_die,
        second_die=second_die,
        length=state.length,
        first_score=state.scores[0],
        second_score=state.scores[1],
    )
    return f"{gnubg_id.write_board(state.board)}:{gnubg_id.write_match(match)}"


def write_json(state: State) -> str:
    boards = [state.board_of(seat) for seat in (0, 1)]
    return json.dumps(
        {
            "checkers": [
                {name: board.mine[place] for name, place in _PLACES.items() if board.mine[place]}
                for board in boards
            ],
            "pins": seen_board(state.board, state.mover)["pins"],
            "mover": state.mover,
            "phase": state.phase,
            "dice": state.dice,
            "scores": state.scores,
            "length": state.length,
            "cube": state.cube,
            "owner": state.owner,
            "crawford": state.crawford,
        }
    )


def read(text: str, rules: PositionRules) -> State:
    if len(text) > LIMIT:
        raise RecordError("too_large", limit=LIMIT)
    text = " ".join(visible(text).split())
    state = _from_json(text) if text.startswith("{") else _from_id(text, rules)
    if state.phase == OVER and not state.ending:
        state = _with_ending(state, rules)
    if fault := _board_fault(state, rules) or _match_fault(state, rules):
        raise RecordError("bad_position", fault=fault)
    return state


def _from_id(text: str, rules: PositionRules) -> State:
    board, match = id_search.only(text)
    if match is None:
        state = State(board, 0)
        return replace(state, phase=rules.before_roll(state))
    if match.game not in (NO_GAME, PLAYING, FINISHED, DROPPED) or match.resigned:
        raise RecordError("bad_position", fault="phase")
    if match.owner not in (0, 1, CENTRED):
        raise RecordError("bad_position", fault="cube")
    dice = (match.first_die, match.second_die)
    state = State(
        board=board,
        length=match.length,
        scores=(match.first_score, match.second_score),
        mover=match.mover,
        dice=dice if any(dice) else (),
        cube=1 << match.cube_power,
        owner=None if match.owner == CENTRED else match.owner,
        crawford=bool(match.crawford),
    )
    if match.game in (FINISHED, DROPPED):
        dropped = Ending("dropped", state.mover, 1) if match.game == DROPPED else None
        return replace(state, phase=OVER, dice=(), ending=dropped)
    if match.game == NO_GAME:
        return state
    if match.turn != match.mover ^ match.doubled:
        raise RecordError("bad_position", fault="phase")
    phase = ANSWER if match.doubled else MOVE if state.dice else rules.before_roll(state)
    return replace(state, phase=phase)


def _from_json(text: str) -> State:
    fields = check_dict(read_json(text, LIMIT), "position")
    first, second = map(_side, check_list(fields.get("checkers"), 2, 2, "checkers"))
    pinned = [
        sum(
            {
                1 << check_int(point, 1, START, "pins")
                for point in check_list(points, 0, CHECKERS, "pins")
            }
        )
        for points in check_list(fields.get("pins", [[], []]), 2, 2, "pins")
    ]
    board, mover = Board(first, second, *pinned), check_int(fields.get("mover", 0), 0, 1, "mover")
    dice = tuple(
        check_int(die, 1, 6, "dice") for die in check_list(fields.get("dice", []), 0, 2, "dice")
    )
    scores = check_list(fields.get("scores", [0, 0]), 2, 2, "scores")
    phase, owner = fields.get("phase", MOVE if dice else ROLL), fields.get("owner")
    if phase not in PHASES:
        raise RecordError("bad_field", field="phase")
    return State(
        board=board.flipped() if mover else board,
        length=check_int(fields.get("length", 0), 0, LONGEST_MATCH, "length"),
        scores=tuple(check_int(score, 0, 999, "scores") for score in scores),
        mover=mover,
        phase=phase,
        dice=dice,
        cube=check_int(fields.get("cube", 1), 1, 1 << 15, "cube"),
        owner=None if owner is None else check_int(owner, 0, 1, "owner"),
        crawford=check_bool(fields.get("crawford", False), "crawford"),
    )


def _side(value: Any) -> Side:
    counts = check_dict(value, "checkers")
    if any(name not in _PLACES for name in counts):
        raise RecordError("bad_field", field="checkers")
    checkers = side(
        {_PLACES[name]: check_int(n, 0, CHECKERS, "checkers") for name, n in counts.items()}
    )
    if checkers[OFF] < 0:
        raise RecordError("bad_position", fault="checkers")
    return checkers


def _with_ending(state: State, rules: PositionRules) -> State:
    for seat in (state.mover, 1 - state.mover):
        if ending := rules.ending(state.board_of(seat), seat):
            return replace(state, board=state.board_of(seat), mover=seat, ending=ending)
    raise RecordError("bad_position", fault="phase")


def _board_fault(state: State, rules: PositionRules) -> str:
    boards = [state.board_of(seat) for seat in (0, 1)]
    for seat, board in enumerate(boards):
        if fault := rules.board_fault(board):
            return fault
        if rules.ending(board, seat) not in (None, state.ending):
            return "finished"
    if state.phase == OPENING and state.board != rules.start().board:
        return "phase"
    free = (rules.movement.hops(board, die) for board in boards for die in range(1, 7))
    return "" if state.ending or any(free) else "stuck"


def _match_fault(state: State, rules: PositionRules) -> str:
    rolled = len(state.dice) == 2 and all(1 <= die <= 6 for die in state.dice)
    if not (rolled if state.phase == MOVE else not state.dice):
        return "dice"
    if state.cube & (state.cube - 1) or rules.cube_fault(state):
        return "cube"
    before, target = list(state.scores), rules.target(state)
    if state.ending:
        before[state.mover] -= state.ending.worth * state.cube
    if target > LONGEST_MATCH or not all(0 <= score < target for score in before):
        return "scores"
    return "crawford" if state.crawford and target - 1 not in before else ""
