"""The moves on an analysis board, and the step that is shown."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace

from ..engines.core import CHANCE, IllegalAction, RecordError
from ..engines.core.registry import STANDARD
from ..match import Match
from ..match.match import SEAT_ACTIONS
from ..match.record import read_record
from .plugin import analysis_for


class Study:
    """A move that leaves the first line starts a side line, and the first line is set aside."""

    def __init__(self, match: Match, cursor: int = 0) -> None:
        self.match, self.cursor = match, max(0, min(cursor, len(match.steps) - 1))
        self.aside: tuple[Match, int] | None = None  # with the step at which it was left

    @classmethod
    def new(cls, game: str, position: str | None = None, variant: str = STANDARD) -> Study:
        options = analysis_for(game).options(variant)
        return cls(Match.new(game, options=options, position=position, handed=True))

    @classmethod
    def of(cls, played: Match, at: int | None = None) -> Study:
        """Only the moves and rolls of a match: no names, clocks, offers or resignations."""
        record = played.record
        own = analysis_for(played.game).options(str(record.options["variant"]))
        own.pop("target", None)
        options = {**record.options, **own}  # the others decide when the match ends
        match = Match.new(
            played.game,
            options=options,
            position=record.position,
            handed=True,
            rules_version=record.rules,
        )
        cursor = 0
        for number, (seat, action, *_) in enumerate(played.steps):
            if seat == CHANCE:
                match.hand(action)
            elif seat is not None and action not in (*SEAT_ACTIONS, *played.rules.any_time):
                match.play(action, seat)
            if at is None or number <= at:
                cursor = len(match.steps) - 1
        return cls(match, cursor)

    @classmethod
    def pasted(cls, game: str, text: str, variant: str) -> Study:
        """A position, a game in the game's notation, or a match's link. Else RecordError."""
        match = analysis_for(game).read(text, variant)
        if match.game != game:
            raise RecordError("wrong_game")
        return cls.of(match)

    @property
    def end(self) -> int:
        return len(self.match.steps) - 1

    @property
    def variant(self) -> str:
        return str(self.match.record.options["variant"])

    def go(self, at: int) -> None:
        self.cursor = max(0, min(at, self.end))

    def play(self, action: str) -> None:
        self._add(lambda match: match.play(action))

    def hand(self, outcome: str) -> None:
        self._add(lambda match: match.hand(outcome))

    def _add(self, act: Callable[[Match], None]) -> None:
        if self.cursor == self.end:
            act(self.match)
        else:
            side_line = copy(self.match)
            side_line.steps = list(self.match.steps)
            side_line.record = replace(self.match.record, log=list(self.match.record.log))
            side_line.rewind(self.cursor)
            act(side_line)
            if side_line.steps[-1].action != self.match.steps[self.cursor + 1].action:
                first, left_at = self.aside or (self.match, self.cursor)
                self.match, self.aside = side_line, (first, min(left_at, self.cursor))
        self.cursor += 1

    def resume(self) -> None:
        """Drop the side line, and stand where the first line was left."""
        if self.aside:
            (self.match, self.cursor), self.aside = self.aside, None

    def plain(self) -> list[list[object]]:
        lines = [(self.match, self.cursor), *([self.aside] if self.aside else [])]
        return [[match.dumps(), at] for match, at in lines]

    @classmethod
    def restored(cls, game: str, plain: object) -> Study:
        """A new board, if `plain` is not what `plain()` gave for this game."""
        lines = []
        for line in plain if isinstance(plain, list) else []:
            match line:
                case [str(text), int(at)]:
                    with suppress(RecordError, IllegalAction):
                        if (loaded := Match(read_record(text))).game == game:
                            lines.append(cls.of(loaded, at))
        study = lines[0] if lines else cls.new(game)
        study.aside = (lines[1].match, lines[1].cursor) if lines[1:] else None
        return study
