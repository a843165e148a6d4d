"""One worker's server of one table. Other workers may each have their own."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, Self

from joodi.engines.core import Value
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.participant import KEPT_TALK
from joodi.online.cafe.wire import table_wire
from joodi.online.server import BotTask, Outcome, ServerConfig, TableServer
from joodi.online.server.outcome import TableEvent, TalkKept
from joodi.online.server.table_server import Addressed

from ..sodium import Sodium
from .chance import SharesAhead
from .session import CafeSession
from .state import CafeState


class TableSetup(NamedTuple):
    """What never changes at a table."""

    room: str
    game: str
    rules: int  # their version
    secret: bytes  # signs for bots, and gives the café's shares
    venue: c.Venue = c.Venue()

    def config(self) -> ServerConfig:
        chance = partial(SharesAhead, self.secret)
        return ServerConfig(self.game, "", self.secret, Sodium(), table_wire(self.rules), chance)


class CafeServer(TableServer):
    """A player may have several devices here, so messages are addressed to connections."""

    state_class: type[CafeState] = CafeState
    table: CafeState
    setup: TableSetup
    worker: str
    sessions: dict[str, CafeSession]  # by connection

    @classmethod
    def new(
        cls, setup: TableSetup, worker: str, seats: int, options: dict[str, Value], timer: int
    ) -> Self:
        """Raises RecordError or IllegalAction for a set-up that is not played here."""
        server = cls.open(setup.config(), seats, options)._placed(setup, worker)
        server.table.obey(m.SetTimer(timer), 0)
        return server

    @classmethod
    def load(cls, setup: TableSetup, worker: str, events: Iterable[TableEvent]) -> Self:
        return cls.replay(setup.config(), events)._placed(setup, worker)

    def _placed(self, setup: TableSetup, worker: str) -> Self:
        self.setup, self.worker, self.table.room, self.sessions = setup, worker, setup.room, {}
        return self

    def catch_up(self, events: Iterable[TableEvent]) -> None:
        events = list(events)
        super().catch_up(events)
        said = (each for each in events if isinstance(each, TalkKept))
        self.table.talk = [*self.table.talk, *said][-KEPT_TALK:]

    def seat_owner(self, key: str, player: str, name: str, now: int) -> Outcome:
        self.table.owner = key
        self.table.come(key, player, name)
        self.table.lobby.fill()
        return self.settle(now)

    def enter(
        self, connection: str, key: str, player: str, hello: c.CafeHello, now: int
    ) -> Outcome:
        self.sessions[connection] = CafeSession(key, player, hello)
        return self.settle(now)

    def hear(self, connection: str, message: m.Request | m.Command, now: int) -> Outcome:
        """From a connection that has entered."""
        session = self.sessions[connection]
        self._keep_time(now)
        if isinstance(message, m.Command):
            replies = self._command(session.key, message, now)
        else:
            replies = self._heard(session, message, now)
        return self._outcome([(connection, reply) for _, reply in replies], now)

    def answer_bot(self, answer: m.BotAnswer, now: int) -> Outcome:
        self._keep_time(now)
        return self.handle(None, answer, now)

    def settle(self, now: int, dead_workers: Iterable[str] = ()) -> Outcome:
        """What follows from the time, from `catch_up`, or from a change of `sessions`."""
        self._keep_time(now)
        for worker in dead_workers:
            self.table.attend(worker, (), now)
        return self._outcome([], now)

    def resend_times(self, now: int) -> Outcome:
        for session in self.sessions.values():
            session.resend_times()
        return self.settle(now)

    def bot_task(self, now: int) -> BotTask | None:
        """The one that is due, even if it has been given out before."""
        self._bots.ticket = ""
        return next(iter(self._bots.new_tasks(now)), None)

    def _keep_time(self, now: int) -> None:
        """The café's clock stands during an outage, so players could always reach it."""
        if self.table.live:
            self.table.live.reached = now

    def _heard(self, session: CafeSession, request: m.Request, now: int) -> Addressed:
        table, live, key = self.table, self.table.live, session.key
        if isinstance(request, c.Filed):
            table.note_filed(key, request.match)
        elif isinstance(request, c.Noted):
            table.untold = [each for each in table.untold if each != key]
        elif table.closed or key not in table.lobby.people:
            pass
        elif isinstance(request, c.Share):
            table.give_share(key, request)
        elif isinstance(request, m.Bye):
            table.let_go(key, request.listening, now)
        elif isinstance(request, m.Say) and session.may_speak(now):
            table.say(key, request.phrase)
        elif isinstance(request, m.MatchRequest) and live and request.match == live.journal.id:
            unseated = key not in table.lobby.seats  # one who left, and came back to watch
            if isinstance(request, m.Act) and unseated:
                return [(key, m.ActRefused(request.signed[1], "not_your_seat", {}))]
            return self._match_request(live, key, request, now)
        return []

    def _to(self, keys: Iterable[str], reply: m.Reply) -> Addressed:
        return [(key, reply) for key in keys]  # `hear` sends each to the connection that asked

    def _outcome(self, replies: Addressed, now: int) -> Outcome:
        self._sessions = dict(self.sessions)
        for session in self.sessions.values():
            session.ask_admission(self.table)
        self.table.attend(self.worker, {each.key for each in self.sessions.values()}, now)
        self.table.call.keep_connected(self.table.workers, self.worker, self.sessions)
        return super()._outcome(replies, now)
