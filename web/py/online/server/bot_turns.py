"""Asks for the actions of bots, and of late players' stand-ins, and plays the answers."""

from __future__ import annotations

from typing import NamedTuple

from ...bots.budget import BotJob, time_cap
from ...engines.core import IllegalAction
from ..messages import BotAnswer
from .outcome import BotTask
from .state import TableState


class _Turn(NamedTuple):
    match: str
    events: int
    seat: int
    level: int
    answers: bool  # whether the bot may answer an offer

    @property
    def ticket(self) -> str:
        return ":".join(map(str, self))


class BotTurns:
    def __init__(self, table: TableState) -> None:
        self.ticket = ""  # of the job whose answer is awaited
        self._table = table
        self._unanswerable = ""  # the head of the chain at which an answer could not be played

    def new_tasks(self, now: int) -> list[BotTask]:
        turn, live, before = self._due(now), self._table.live, self.ticket
        self.ticket = turn.ticket if turn else ""
        if not (turn and live and (match := live.referee.match)) or self.ticket == before:
            return []
        view = match.view(turn.seat)
        # A late player's stand-in moves for them, but agrees to nothing.
        if not turn.answers or turn.seat in live.referee.contributors:
            view = match.rules.without_offer(view)
        seed, cap = f"{match.id}:{turn.events}", time_cap(view.clocks, view.turn)
        return [BotTask(self.ticket, BotJob(view, turn.level, seed, cap))]

    def play(self, answer: BotAnswer, now: int) -> None:
        """An answer to anything but the job that is due is dropped."""
        turn, live = self._due(now), self._table.live
        if not (turn and live and (match := live.referee.match)) or turn.ticket != answer.ticket:
            return
        if turn.answers and not self._table.allows(answer.action):
            self._unanswerable = live.journal.heads[-1]
            return
        try:
            self._table.check_allowed(answer.action)
            live.stand_in(turn.seat, answer.action, now)
        except IllegalAction:
            # Any legal move is better than a table that waits for ever.
            if turn.seat == match.turn:
                live.stand_in(turn.seat, match.view(turn.seat).moves[0], now)
            else:
                self._unanswerable = live.journal.heads[-1]

    def _due(self, now: int) -> _Turn | None:
        live = self._table.live
        if not live or self._table.closed:
            return None
        journal = live.journal
        answers = journal.heads[-1] != self._unanswerable
        due = live.bot_due(now, answers)
        return _Turn(journal.id, len(journal.events), *due, answers) if due else None
