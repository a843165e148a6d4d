"""A phone that hosts: it runs a table server, with a line to each guest and a client of its own."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from ..engines.core import IllegalAction, RecordError, Value
from ..engines.core.reading import check_int
from . import messages as m
from .compat import ReleasedTable
from .device import GRACE_MS, Device
from .envelope import VERSION, Frame, read_frame
from .fields import MAX_NUMBER, compact
from .invitation import KEY_SIZE, SECRET_SIZE, Invitation
from .line import Line
from .lobby import MAX_PEOPLE
from .participant import Participant
from .ports import Ports
from .probe import RETRY_MS
from .server import BotTask, Outcome, ServerConfig, TableServer
from .server.chance import SharePerDraw
from .server.outcome import TurnStartMoved
from .stream import WINDOW
from .wire import PHONE_WIRE

MAX_REQUEST = 8_000
MAX_LINES = 3 * MAX_PEOPLE
MAX_BACKLOG = 4 * WINDOW  # a guest who is further behind gets no more until it has caught up
SLEEP_MS = 5_000  # a longer silence between ticks means that the device slept


def _config(ports: Ports, me: Participant) -> ServerConfig:
    return ServerConfig(me.game, me.key, me.seed, ports.crypto, PHONE_WIRE, SharePerDraw)


class Host(Device):
    """After `command` or `answer_bot`, call `settle`."""

    def __init__(
        self,
        ports: Ports,
        invitation: Invitation,
        me: Participant,
        loads: int,
        table: TableServer | ReleasedTable,
        awake: int,
    ) -> None:
        super().__init__(ports, invitation, me, loads)
        self.server = table if isinstance(table, TableServer) else table.server
        self._awake = awake  # when guests could last reach this device
        self._paused = awake  # until when the guests' time has been given back
        self._outage = 0  # when this device was last cut off or asleep
        self._deadlines: list[int] = []
        self._bot_task: BotTask | None = None
        self._unsaved = False
        self._presence: dict[str, m.Presence] = {}  # as the server was last told
        guests = [key for key in self.server.table.lobby.people if key != me.key]
        self._lines = {key: self._line_to(bytes.fromhex(key), MAX_REQUEST) for key in guests}
        self._handle(me.key, me.hello())

    @classmethod
    def open(
        cls,
        ports: Ports,
        name: str,
        game: str,
        seats: int | None = None,
        options: dict[str, Value] | None = None,
        relay: str = "",
    ) -> Host:
        me = Participant(ports, ports.crypto.random(KEY_SIZE), name, game)
        server = TableServer.open(_config(ports, me), seats, options)
        secret = ports.crypto.random(SECRET_SIZE)
        invitation = Invitation(secret, bytes.fromhex(me.key), game, relay)
        return cls(ports, invitation, me, 0, server, ports.now())

    @classmethod
    def restore(
        cls,
        ports: Ports,
        invitation: Invitation,
        me: Participant,
        loads: int,
        fields: dict[str, Any],
    ) -> Host:
        server = TableServer.restore(_config(ports, me), fields)
        if me.key not in server.table.lobby.people:
            raise RecordError("bad_field", field="people")
        awake = check_int(fields.get("awake"), 0, MAX_NUMBER, "awake")
        return cls(ports, invitation, me, loads, server, awake)

    @property
    def table(self) -> ReleasedTable:
        return ReleasedTable(self.server, self.command, self._handle, self._ports.now)

    # What the owner does.

    def command(self, command: m.Command) -> None:
        """Raises IllegalAction if it is refused, and RecordError for a value out of range."""
        self._keep_time()
        outcome = self.server.receive(self.me.key, PHONE_WIRE.encode(command), self._ports.now())
        refusals = [each for _, each in outcome.messages if isinstance(each, m.CommandRefused)]
        others = [each for each in outcome.messages if each[1] not in refusals]
        self._carry_out(outcome._replace(messages=others))
        if refusals:
            raise IllegalAction(refusals[0].reason)

    def close(self) -> None:
        """Tell the guests that the table is gone."""
        self.command(m.Close())
        self.settle()

    @property
    def closed(self) -> bool:
        return self.server.table.closed

    def leave(self) -> None:
        self.me.leave()
        self.settle()
        self.close()

    @property
    def has_left(self) -> bool:
        return self.closed and not self.server.table.untold

    # Bots.

    @property
    def bot_task(self) -> BotTask | None:
        """What the server waits for a bot to work out."""
        task = self._bot_task
        return task if task and task.ticket == self.server.bot_ticket else None

    def answer_bot(self, ticket: str, action: str) -> None:
        self._keep_time()
        self._handle(None, m.BotAnswer(ticket, action))

    # Running the server.

    def _handle(self, sender: str | None, message: m.ToServer) -> Outcome:
        outcome = self.server.handle(sender, message, self._ports.now())
        self._carry_out(outcome)
        return outcome

    def _carry_out(self, outcome: Outcome) -> None:
        """Lines only queue what they are given. `settle` stores before it sends."""
        # A pause needs no save: after a reload it follows from `awake`.
        self._unsaved |= any(not isinstance(each, TurnStartMoved) for each in outcome.events)
        self._deadlines = outcome.deadlines
        self._bot_task = outcome.bot_jobs[-1] if outcome.bot_jobs else self._bot_task
        for key, message in outcome.messages:
            plain = PHONE_WIRE.encode(message)
            if key == self.me.key:
                self.me.handle(self.me.decode(json.loads(compact(plain))))
            else:
                self._lines[key].send(plain)

    def settle(self) -> None:
        self._keep_time()
        self._report_presence()
        if self._deadlines and self._deadlines[0] <= self._ports.now():
            self._handle(None, m.Tick(self._probe.heard))
        while requests := self.me.requests():
            for request in requests:
                with suppress(RecordError):
                    self._receive_plain(self.me.key, PHONE_WIRE.encode(request))
        acknowledged = [key for key, line in self._lines.items() if not line.stream.backlog]
        for key in (self.me.key, *acknowledged):
            if self.server.table.awaits_delivery(key):
                self._handle(None, m.Delivered(key))
        if self._unsaved or self.me.changed:
            self._store(awake=self._awake, **self.server.snapshot())
            self._unsaved = False
        self._flush()

    # Lines.

    def lines(self) -> list[Line]:
        return list(self._lines.values())

    def receive(self, data: bytes) -> None:
        frame = read_frame(data)
        if not frame:
            return
        if frame.sender == self.invitation.host:
            self._keep_time()
            self._hear_probe()
            self.settle()
        elif frame.version != VERSION:
            notice = Frame(VERSION, self.invitation.host, b"")
            self._ports.publish(self.invitation.topic(frame.sender), notice.write())
        else:
            self._receive_from_guest(frame)

    def _receive_from_guest(self, frame: Frame) -> None:
        self._keep_time()
        key = frame.sender.hex()
        try:
            line = self._lines.get(key) or self._line_to(frame.sender, MAX_REQUEST)
        except RecordError:
            return
        afresh, messages = line.receive(frame)
        if afresh:
            self._disconnect(key)
            self._lines[key] = line
            self._forget_a_stranger()
        self._report_presence()
        for plain in messages:
            with suppress(RecordError):
                self._receive_plain(key, plain)
        self.settle()

    def _receive_plain(self, sender: str, plain: dict[str, Any]) -> None:
        self._carry_out(self.server.receive(sender, plain, self._ports.now()))

    def _disconnect(self, key: str) -> None:
        self._presence.pop(key, None)
        self._handle(None, m.Disconnected(key))

    def _forget_a_stranger(self) -> None:
        if len(self._lines) > MAX_LINES:
            people = self.server.table.lobby.people
            stranger = next(key for key in self._lines if key not in people)
            self._disconnect(stranger)
            del self._lines[stranger]

    def _report_presence(self) -> None:
        for key, line in self._lines.items():
            person = self.server.table.lobby.people.get(key)
            here = line.alive or bool(person and person.here and self._in_outage)
            listening = line.alive and line.stream.backlog <= MAX_BACKLOG
            presence = m.Presence(key, here, listening, line.quiet)
            if self._presence.get(key) != presence:
                self._presence[key] = presence
                self._handle(None, presence)

    # Outages of this device's own network.

    @property
    def _in_outage(self) -> bool:
        """Whether a guest's silence may be this device's fault."""
        return 0 <= self._ports.now() - self._outage < GRACE_MS

    @property
    def _guest_deadline(self) -> int | None:
        live = self.server.table.live
        return live.remote_deadline if live else None

    def _keep_time(self) -> None:
        now = self._ports.now()
        gap, self._awake = now - self._awake, now
        unreachable = not (self.online and 0 <= gap < SLEEP_MS)
        if unreachable and self._lines:
            self._outage = now
        if not self.server.table.live:
            return
        if unreachable and gap >= 0 and self._guest_deadline is not None:
            # A silent drop is noticed late. It began after the last probe that came back.
            gap = max(gap, now - max(self._probe.heard, self._paused))
        if unreachable or self._in_outage:
            self._paused = now
            if gap:
                self._handle(None, m.Pause(gap))

    def _probe_gap(self) -> int | None:
        if (deadline := self._guest_deadline) is None:
            return super()._probe_gap()
        return 1 if self._probe.heard < deadline <= self._ports.now() else RETRY_MS
