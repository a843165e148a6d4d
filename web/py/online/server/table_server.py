"""Takes one message at a time, and says what follows from it."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, Self

from ...engines.core import IllegalAction, Value
from .. import messages as m
from ..journal import ACT, Event, online_rules
from ..lobby import EMPTY, Lobby
from . import stored
from .bot_turns import BotTurns
from .config import ServerConfig
from .live_match import LiveMatch
from .outcome import Outcome, TableChanged, TableEvent
from .session import Session
from .state import TableState

Addressed = list[tuple[str, m.Reply]]


class TableServer:
    state_class: type[TableState] = TableState

    def __init__(self, table: TableState, is_stored: bool) -> None:
        self.table = table  # for reading: only `handle` changes it
        self.config = table.config
        self._sessions: dict[str, Session] = {}
        self._bots = BotTurns(table)
        self._fields = stored.table_fields(table) if is_stored else None  # as last handed on

    @classmethod
    def open(
        cls, config: ServerConfig, seats: int | None = None, options: dict[str, Value] | None = None
    ) -> Self:
        """A table with nobody at it. Raises RecordError if these rules are not played online."""
        rules = online_rules(config.game, seats, options or {}, config.wire.rules_version)
        lobby = Lobby(dict(rules.options), [EMPTY] * rules.seats, [0] * rules.seats)
        return cls(cls.state_class(config, lobby), is_stored=False)

    @classmethod
    def replay(cls, config: ServerConfig, events: Iterable[TableEvent]) -> Self:
        """From the events of all its outcomes. A `Tick` then gives its deadlines and bot jobs."""
        server = cls(cls.state_class(config, Lobby({}, [], [])), is_stored=False)
        server.catch_up(events)
        return server

    def catch_up(self, events: Iterable[TableEvent]) -> None:
        """Take events that another server of the same table gave. The next outcome sends them."""
        stored.catch_up(self.table, events)
        self._fields = stored.table_fields(self.table)

    @classmethod
    def restore(cls, config: ServerConfig, snapshot: dict[str, Any]) -> Self:
        """Unlike `replay`, this simulates nothing again. Raises RecordError."""
        return cls(stored.from_snapshot(config, snapshot), is_stored=True)

    def snapshot(self) -> dict[str, Any]:
        """The table as JSON, without the shares of a draw that is not complete."""
        return stored.snapshot(self.table)

    @property
    def bot_ticket(self) -> str:
        """The one ticket that is still worth an answer, or blank."""
        return self._bots.ticket

    def receive(self, sender: str, plain: dict[str, Any], now: int) -> Outcome:
        """A message as the wire has it. Raises RecordError, and changes nothing, if it is none."""
        return self.handle(sender, self.config.wire.decode_request(plain, self.config.game), now)

    def handle(self, sender: str | None, message: m.ToServer, now: int) -> Outcome:
        """`sender` is a key that the runner has authenticated, or None for the runner itself."""
        replies: Addressed = []
        if sender is None:
            self._from_runner(message, now)
        elif isinstance(message, m.Command):
            replies = self._command(sender, message, now)
        elif isinstance(message, m.Request):
            replies = self._request(sender, message, now)
        return self._outcome(replies, now)

    def _from_runner(self, message: m.ToServer, now: int) -> None:
        table, live = self.table, self.table.live
        match message:
            case m.Presence(key, here):
                if key in table.lobby.people:
                    table.lobby.people[key].here = here
                if key in self._sessions:
                    self._sessions[key].set_presence(message)
            case m.Disconnected(key):
                self._sessions.pop(key, None)
            case m.Delivered(key) if key in self._sessions:
                self._sessions[key].note_delivered(table)
            case m.BotAnswer():
                self._bots.play(message, now)
            case m.Pause(ms) if live:
                live.pause(ms, now)
            case m.Tick(reached) if live:
                live.reached = now if reached is None else reached

    def _command(self, sender: str, command: m.Command, now: int) -> Addressed:
        try:
            self.table.check_command(sender, command, now)
            self.table.obey(command, now)
        except IllegalAction as refusal:
            refused = m.CommandRefused(refusal.reason)
            return (
                [(sender, refused)] if sender == self.table.owner else self._to([sender], refused)
            )
        return []

    def _request(self, sender: str, request: m.Request, now: int) -> Addressed:
        table, live, people = self.table, self.table.live, self.table.lobby.people
        if isinstance(request, m.Hello):
            self._sessions.setdefault(sender, Session(sender, request)).hello = request
            if sender in people:
                people[sender].here = True
        elif table.closed or sender not in self._sessions or sender not in people:
            pass
        elif isinstance(request, m.Bye):
            table.let_go(sender, request.listening, now)
        elif isinstance(request, m.Say) and self._sessions[sender].may_speak(now):
            return self._to(people, m.PhraseSaid(sender, request.phrase))
        elif isinstance(request, m.MatchRequest) and live and request.match == live.journal.id:
            return self._match_request(live, sender, request, now)
        return []

    def _match_request(
        self, live: LiveMatch, sender: str, request: m.MatchRequest, now: int
    ) -> Addressed:
        keys = live.journal.terms.keys
        if isinstance(request, m.Rematch):
            self.table.lobby.people[sender].ready |= live.journal.ended
        elif sender not in keys:
            pass
        elif isinstance(request, m.Commit | m.Reveal):
            live.contribute(keys.index(sender), request, now)
        elif isinstance(request, m.Reading):
            live.set_reading(keys.index(sender), request.on, now)
        elif isinstance(request, m.Act):
            try:
                self.table.check_allowed(request.action)
                live.act(Event(ACT, keys.index(sender), request.action, 0, *request.signed), now)
            except IllegalAction as refusal:
                facts = json.loads(json.dumps(refusal.facts, default=str))
                return self._to([sender], m.ActRefused(request.signed[1], refusal.reason, facts))
        return []

    def _to(self, keys: Iterable[str], reply: m.Reply) -> Addressed:
        sessions = self._sessions
        return [(key, reply) for key in keys if key in sessions and sessions[key].listening]

    def _outcome(self, replies: Addressed, now: int) -> Outcome:
        table = self.table
        listening = {to: each for to, each in self._sessions.items() if each.listening}
        for session in listening.values():
            session.ask_admission(table)
        if not table.closed:
            table.advance(now)
        updates = [
            (to, reply) for to, each in listening.items() for reply in each.updates(table, now)
        ]
        table.finished = [each for each in table.finished if any(map(table.informs, each.unheard))]
        events = list(table.events)
        table.events.clear()
        if (fields := stored.table_fields(table)) != self._fields:
            self._fields = fields
            events.append(TableChanged(fields))
        # An action sent again after a reload is refused, so the event that shows it goes first.
        return Outcome(events, updates + replies, table.deadlines(now), self._bots.new_tasks(now))
