"""The host's device: the table, its own participant, and a line to each guest."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_int
from .device import GRACE_MS, Device
from .echo import RETRY_MS
from .envelope import VERSION, Frame, read_frame
from .feed import Feed
from .fields import compact, hexed_or_blank, read_actions, read_name
from .invitation import KEY_SIZE, SECRET_SIZE, Invitation
from .journal import MAX_EVENTS, online_rules
from .line import Line, Message
from .lobby import EMPTY, MAX_PEOPLE, Lobby, Person
from .participant import EMOJI, PHRASES, Participant
from .ports import Ports
from .stream import WINDOW
from .table import Table

MAX_REQUEST = 8_000
MAX_CALLERS = 3 * MAX_PEOPLE
MAX_BACKLOG = 4 * WINDOW  # a guest who is further behind gets no more until it has caught up
PHRASE_GAP_MS = 1_000
SLEEP_MS = 5_000  # a longer silence between ticks means that the device slept


@dataclass
class Caller:
    """A device that has reached the host since it loaded. The host's own has no line."""

    line: Line | None
    name: str = ""
    feed: Feed | None = None  # from its greeting on
    door: str = ""
    next_phrase: int = 0
    knows: list[str] = field(default_factory=list)
    lagged: bool = False  # so the last word of the time may have reached it late

    @property
    def here(self) -> bool:
        return self.line is None or self.line.alive

    @property
    def has_all(self) -> bool:
        """Whether it has acknowledged, and so stored, all that it was sent."""
        return self.feed is not None and not (self.line and self.line.stream.backlog)

    @property
    def listening(self) -> bool:
        return self.here and not (self.line and self.line.stream.backlog > MAX_BACKLOG)


class Host(Device):
    """After anything that `table` is told to do, call `settle`."""

    def __init__(
        self,
        ports: Ports,
        invitation: Invitation,
        me: Participant,
        loads: int,
        table: Table,
        awake: int,
    ) -> None:
        super().__init__(ports, invitation, me, loads)
        self.table = table
        self._awake = awake  # when guests could last reach this device
        self._paused = awake  # until when the guests' time has been given back
        self._outage = 0  # when this device was last cut off or asleep
        self._callers = {me.key: Caller(None)}
        for key in table.lobby.people:
            if key != me.key:
                self._callers[key] = Caller(self._line_to(bytes.fromhex(key), MAX_REQUEST))
        self._hear(me.key, me.greet())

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
        rules = online_rules(game, seats, options or {})
        secret = ports.crypto.random(SECRET_SIZE)
        invitation = Invitation(secret, bytes.fromhex(me.key), game, relay)
        lobby = Lobby(dict(rules.options), [EMPTY] * rules.seats, [0] * rules.seats)
        lobby.people[me.key] = Person(me.name)
        return cls(ports, invitation, me, 0, Table(ports, me, lobby), ports.now())

    def close(self) -> None:
        """Tell the guests that the table is gone."""
        self.table.close()
        self.me.changed = True
        self.settle()

    @property
    def closed(self) -> bool:
        return self.table.closed

    def leave(self) -> None:
        self.me.leave()
        self.settle()
        self.close()

    @property
    def parted(self) -> bool:
        return self.closed and not self.table.untold

    def lines(self) -> list[Line]:
        return [caller.line for caller in self._callers.values() if caller.line]

    def receive(self, data: bytes) -> None:
        frame = read_frame(data)
        if not frame:
            return
        if frame.sender == self.invitation.host:
            self._keep_time()
            self._hear_echo()
            self.settle()
            return
        if frame.version != VERSION:
            notice = Frame(VERSION, self.invitation.host, b"")
            self._ports.publish(self.invitation.topic(frame.sender), notice.write())
            return
        self._keep_time()
        key = frame.sender.hex()
        try:
            caller = self._callers.get(key) or Caller(self._line_to(frame.sender, MAX_REQUEST))
        except RecordError:
            return
        afresh, messages = caller.line.receive(frame) if caller.line else (False, [])
        if afresh:
            caller.feed, caller.door = None, ""
            self._callers[key] = caller
            self._forget_a_stranger()
        for message in messages:
            self._hear(key, message)
        self.settle()

    def _forget_a_stranger(self) -> None:
        if len(self._callers) > MAX_CALLERS:
            people = self.table.lobby.people
            del self._callers[next(key for key in self._callers if key not in people)]

    def _hear(self, key: str, message: Message) -> None:
        caller, kind = self._callers[key], message.get("t")
        with suppress(RecordError):
            if kind == "hello":
                seen = check_int(message.get("seen"), 0, MAX_EVENTS, "seen")
                head = hexed_or_blank(message.get("head"), "head")
                caller.name = read_name(message.get("name"))
                caller.knows = read_actions(message.get("knows"))
                caller.feed = caller.feed or Feed(key, seen, head)
            elif self.closed or not caller.feed or key not in self.table.lobby.people:
                return
            elif kind == "bye":
                self.table.let_go(key, message.get("listening") is True)
            elif kind == "say":
                self._pass_on(key, caller, message.get("phrase"))
            elif refusal := self.table.hear(key, message):
                # An action sent again after a reload is refused, behind the event that shows it.
                self._update(key, caller)
                self._tell(caller, refusal)

    def _pass_on(self, key: str, speaker: Caller, phrase: object) -> None:
        now = self._ports.now()
        if phrase in (*PHRASES, *EMOJI) and not 0 < speaker.next_phrase - now <= PHRASE_GAP_MS:
            speaker.next_phrase = now + PHRASE_GAP_MS
            for other, caller in self._callers.items():
                if other in self.table.lobby.people and caller.feed:
                    self._tell(caller, {"t": "said", "key": key, "phrase": phrase})

    def _tell(self, caller: Caller, message: Message) -> None:
        if caller.listening:
            self._send(caller, message)

    def _send(self, caller: Caller, message: Message) -> None:
        if caller.line:
            caller.line.send(message)
        else:
            self.me.hear(json.loads(compact(message)))

    def _update(self, key: str, caller: Caller) -> None:
        feed, table = caller.feed, self.table
        lagged, caller.lagged = caller.lagged, bool(caller.line and caller.line.quiet)
        if not feed or not caller.listening:
            return
        if lagged and not caller.lagged:
            feed.resend_time()
        door = self._door(key, caller)
        if table.informs(key):
            for ending in table.endings:
                self._send_all(caller, feed.rest_of(ending.referee))
            if door and table.dealer:
                if table.playing and not self.closed and key in table.dealer.journal.terms.keys:
                    return  # one who left in mid-match hears the rest when it is over
                self._send_all(caller, feed.rest_of(table.dealer.referee))
        if caller.door != door:
            caller.door = door
            if door:
                self._send(caller, {"t": "door", "why": door})
        if not door:
            self._send_all(caller, feed.messages(table.lobby, table.known, table.dealer))

    def _send_all(self, caller: Caller, messages: Iterable[Message]) -> None:
        for message in messages:
            self._send(caller, message)

    def _door(self, key: str, caller: Caller) -> str:
        if not (door := self.table.admit(key, caller.name)):
            self.table.knows[key] = caller.knows
        return door

    def _note_delivered(self) -> None:
        """Stop keeping a door or the end of a match for those who have it."""
        table = self.table
        current = {key: caller for key, caller in self._callers.items() if caller.has_all}
        for key in [key for key in table.untold if key in current and current[key].door]:
            table.untold.remove(key)
            self.me.changed = True
        for ending in list(table.endings):
            for key in list(ending.unheard):
                feed = current[key].feed if key in current else None
                if not table.informs(key) or (feed and not feed.behind(ending.referee.journal)):
                    ending.unheard.remove(key)
            if not ending.unheard:
                table.endings.remove(ending)
                self.me.changed = True

    @property
    def _in_outage(self) -> bool:
        """Whether a guest's silence may be this device's fault."""
        return 0 <= self._ports.now() - self._outage < GRACE_MS

    def _keep_time(self) -> None:
        now, dealer = self._ports.now(), self.table.dealer
        gap, self._awake = now - self._awake, now
        unreachable = not (self.online and 0 <= gap < SLEEP_MS)
        if unreachable and self.lines():
            self._outage = now
        if not dealer:
            return
        dealer.reached = self._echo.heard
        if unreachable and gap >= 0 and dealer.guest_deadline is not None:
            # A silent drop shows late. It began after the last probe that came back.
            gap = max(gap, now - max(self._echo.heard, self._paused))
        if unreachable or self._in_outage:
            dealer.pause(gap)
            self._paused = now

    def _probe_gap(self) -> int | None:
        deadline = self.table.dealer.guest_deadline if self.table.dealer else None
        if deadline is None:
            return super()._probe_gap()
        return 1 if self._echo.heard < deadline <= self._ports.now() else RETRY_MS

    def settle(self) -> None:
        self._keep_time()
        table, own = self.table, self._callers[self.me.key]
        for key, caller in self._callers.items():
            if caller.feed and caller.here:
                self._door(key, caller)
            if person := table.lobby.people.get(key):
                person.here = caller.here or (person.here and self._in_outage)
        while True:
            if not self.closed:
                table.advance()
            self._update(self.me.key, own)
            if not (messages := self.me.speak()):
                break
            for message in messages:
                self._hear(self.me.key, message)
        for key, caller in self._callers.items():
            if caller.line:
                self._update(key, caller)
        self._note_delivered()
        # The host's own participant hears of every change to the lobby and the match.
        if self.me.changed:
            self._store(table=table.plain(), awake=self._awake, **table.extras())
        self._flush()
