"""A match: a record, and the state after each of its steps."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..engines.core import CHANCE, Chance, IllegalAction, Options, RecordError, Result, View
from ..engines.core.registry import recorded_rules
from . import clock
from .imported import stated_result
from .link import find_link, read_link
from .record import (
    MAX_ACTION,
    MAX_LOG,
    MAX_MS,
    MAX_RECORD,
    Entry,
    Player,
    Record,
    new_record,
    read_record,
)

RESIGN = "resign"
FLAG = "flag"  # the seat to act ran out of time
LEAVE = "leave"  # a bot takes the seat, and the match goes on
RETURN = "return"  # the person takes the seat back from that bot
ABANDONED = "abandoned"  # one of two stayed away, and the other claimed the match
ENDINGS = (RESIGN, FLAG, LEAVE, ABANDONED)  # a full log still takes these
SEAT_ACTIONS = (*ENDINGS, RETURN)  # no moves: every game has them, at any time
STAND_IN_LEVEL = 3
_RECORD = re.compile(r'{\s*"\w+"\s*:')
_TAG = re.compile(r'\[\s*\w+\s+"')


class Step(NamedTuple):
    """One action, deal or roll, and where it left the match."""

    seat: int | None
    action: str
    state: Any
    result: Result | None
    clocks: clock.Clocks | None
    logged: int = 0  # entries of the log so far
    lots: int = 0  # deals and rolls so far
    left: tuple[int, ...] = ()  # seats that a bot has taken over


class Match:
    def __init__(self, record: Record) -> None:
        """Replay a record. Raises RecordError if any of it breaks the rules."""
        self.rules = recorded_rules(record.game, len(record.players), record.options, record.rules)
        self.record = replace(
            record,
            players=list(record.players),
            options=dict(self.rules.options),
            handed=record.handed or self.rules.typed_in(),
            tags=dict(record.tags),
            log=[],
        )
        given = record.position
        state = self.rules.start() if given is None else self.rules.read_position(given)
        clocks = clock.wind(self.rules.options, self.seats)
        self.steps = [Step(None, "", state, self.rules.result(state), clocks)]
        self._draw_from_seed()
        for number, entry in enumerate(record.log, 1):
            try:
                self._enter(entry)
            except IllegalAction as refusal:
                raise RecordError("bad_action", number=number, cause=refusal.reason) from None

    @classmethod
    def new(
        cls,
        game: str,
        seats: int | None = None,
        seed: str | None = None,
        options: Options | None = None,
        position: str | None = None,
        *,
        players: Sequence[Player] = (),
        handed: bool = False,
        tags: Mapping[str, str] | None = None,
        rules_version: int | None = None,
    ) -> Match:
        """Start a match. With `handed`, each deal and roll waits for `hand`."""
        return cls(
            new_record(game, seats, seed, options, position, players, handed, tags, rules_version)
        )

    @classmethod
    def loads(cls, text: str) -> Match:
        """Open a record, a share link, or one game in another program's notation."""
        if not isinstance(text, str):
            raise RecordError("unreadable")
        if len(text) > MAX_RECORD:
            raise RecordError("too_large", limit=MAX_RECORD)
        text = text.lstrip("\ufeff \t\r\n")
        # PGN may open with a {comment} too, and may hold a link in a tag.
        if _RECORD.match(text):
            return cls(read_record(text))
        if not _TAG.match(text) and (code := find_link(text)) is not None:
            return cls(read_link(code))
        from .transcripts import read_first  # only an import needs it

        return read_first(cls, text)

    def dumps(self) -> str:
        return self.record.dumps()

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def game(self) -> str:
        return self.record.game

    @property
    def seats(self) -> int:
        return self.rules.seats

    @property
    def state(self) -> Any:
        return self.steps[-1].state

    @property
    def result(self) -> Result | None:
        return self.steps[-1].result

    @property
    def turn(self) -> int | None:
        return None if self.result else self.rules.turn(self.state)

    @property
    def chance(self) -> str | None:
        """The deal or roll that waits for `hand`."""
        return None if self.result else self.rules.chance(self.state)

    @property
    def players(self) -> list[Player]:
        """Who sits at each seat now, with a bot for each person who left."""
        left = self.steps[-1].left
        return [
            player._replace(bot=player.bot or STAND_IN_LEVEL) if seat in left else player
            for seat, player in enumerate(self.record.players)
        ]

    def position(self, at: int = -1) -> str:
        return self.rules.write_position(self.steps[at].state)

    def view(self, seat: int | None, at: int = -1) -> View[Any]:
        """What `seat` may know, now or just after step `at`. None is a spectator."""
        if seat is not None:
            self._check_seat(seat)
        rules, step = self.rules, self.steps[at]
        turn = None if step.result else rules.turn(step.state)
        chance = None if step.result else rules.chance(step.state)
        acting = seat is not None and seat == turn and not chance
        secret = step.seat == CHANCE and rules.hidden
        return View(
            game=self.game,
            seat=seat,
            seats=self.seats,
            options=dict(rules.options),
            turn=turn,
            chance=chance,
            moves=rules.moves(step.state) if acting else [],
            scores=list(step.result.scores if step.result else rules.scores(step.state)),
            result=step.result,
            actor=step.seat,
            action=str(rules.chance(self.steps[at - 1].state)) if secret else step.action,
            clocks=list(step.clocks) if step.clocks else None,
            table=rules.table(step.state, seat),
        )

    def play(self, action: str, seat: int | None = None, ms: int = 0) -> None:
        """Act for `seat`, by default the one to act, `ms` after the last entry.

        An action that comes after the flag fell is logged as that flag.
        """
        if not isinstance(action, str) or len(action) > MAX_ACTION:
            raise IllegalAction("unreadable")
        if type(ms) is not int or not 0 <= ms <= MAX_MS:
            raise IllegalAction("bad_time")
        if self.turn is None:
            raise IllegalAction("match_over")
        action = " ".join(action.split())
        seat = self.rules.actor(self.state, action) if seat is None else seat
        self._check_seat(seat)
        if self._flag_falls(ms):
            seat, action = self.turn, FLAG
        elif action not in SEAT_ACTIONS:
            self._check_turn(seat, action)
            action = self.rules.spell(self.state, seat, action)
        self._enter(Entry(seat, action, ms))

    def hand(self, outcome: str) -> None:
        """Answer the deal or roll that is due with an outcome from outside."""
        if not isinstance(outcome, str) or len(outcome) > MAX_ACTION:
            raise IllegalAction("unreadable")
        self._enter(Entry(CHANCE, outcome))

    def seeded_outcome(self) -> str:
        """What the seed gives for the deal or roll that is due."""
        return self.rules.draw_lots(self.state, Chance(self.record.seed, self.steps[-1].lots))

    def rewind(self, at: int) -> None:
        """Forget all after step `at`. Deals and rolls will fall as they did before."""
        del self.steps[at + 1 :]
        del self.record.log[self.steps[-1].logged :]
        self._draw_from_seed()

    def may_return(self, seat: int) -> bool:
        """Whether a bot was given this seat. One who resigned it cannot have it back."""
        own = (step.action for step in reversed(self.steps) if step.seat == seat)
        return next((each for each in own if each in SEAT_ACTIONS), None) == LEAVE

    def _check_seat(self, seat: object) -> None:
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise IllegalAction("no_such_seat")

    def _check_turn(self, seat: int, action: str) -> None:
        if self.chance:
            raise IllegalAction("chance_due")
        if seat != self.turn and action not in self.rules.any_time:
            raise IllegalAction("not_your_turn")

    def _flag_falls(self, ms: int) -> bool:
        clocks = self.steps[-1].clocks
        return clocks is not None and ms >= clocks[self.rules.turn(self.state)]

    def _enter(self, entry: Entry) -> None:
        if self.result:
            raise IllegalAction("match_over")
        if len(self.record.log) >= MAX_LOG and entry.action not in ENDINGS:
            raise IllegalAction("log_full")
        step = self._resolved(entry.action) if entry.seat == CHANCE else self._acted(entry)
        self.record.log.append(entry)
        if step.result:
            step = step._replace(result=stated_result(self.record, step.state, step.result))
        self.steps.append(step._replace(logged=len(self.record.log)))
        self._draw_from_seed()

    def _draw_from_seed(self) -> None:
        while self.chance and not self.record.handed:
            self.steps.append(self._resolved(self.seeded_outcome()))

    def _resolved(self, outcome: str) -> Step:
        if not self.chance:
            raise IllegalAction("no_chance_due")
        last, state = self.steps[-1], self.rules.resolve(self.state, outcome)
        result = self.rules.result(state)
        return last._replace(
            seat=CHANCE, action=outcome, state=state, result=result, lots=last.lots + 1
        )

    def _acted(self, entry: Entry) -> Step:
        seat, action, ms = entry
        rules, turn = self.rules, self.rules.turn(self.state)
        step = self.steps[-1]._replace(seat=seat, action=action)
        if (action == FLAG) != self._flag_falls(ms) or (action == FLAG and seat != turn):
            raise IllegalAction("bad_time")
        if action == FLAG or (action in (RESIGN, ABANDONED) and self.seats == 2):
            result = rules.forfeit(step.state, seat, action)
            step = step._replace(state=rules.stopped(step.state), result=result)
        elif action in (RESIGN, LEAVE):
            if seat in step.left:
                raise IllegalAction("already_left")
            step = step._replace(left=(*step.left, seat))
        elif action == RETURN:
            if not self.may_return(seat):
                raise IllegalAction("cannot_return")
            step = step._replace(left=tuple(each for each in step.left if each != seat))
        else:
            self._check_turn(seat, action)
            state = rules.apply(step.state, seat, action)
            step = step._replace(state=state, result=rules.result(state))
        if step.clocks is None:
            return step
        turn_ended = rules.turn(step.state) != turn
        return step._replace(clocks=clock.charge(step.clocks, rules.options, turn, ms, turn_ended))
