"""A guest's device: one participant, and one line to the host."""

from __future__ import annotations

from ..engines.core import RecordError
from .client_log import MAX_VIEW
from .device import GRACE_MS, Device
from .envelope import VERSION, read_frame
from .invitation import KEY_SIZE, Invitation
from .line import Line
from .participant import Participant
from .ports import Ports
from .stream import QUIET_MS
from .wire import PHONE_WIRE, Json

GONE_MS = 30_000  # after so long without the host, a guest is offered a way out


class Guest(Device):
    def __init__(self, ports: Ports, invitation: Invitation, me: Participant, loads: int) -> None:
        super().__init__(ports, invitation, me, loads)
        self.other_version = ""  # the host's, while it is not ours
        self._too_new: set[str] = set()  # kinds of message whose latest needs a later release
        self._line = self._line_to(invitation.host, MAX_VIEW)

    @classmethod
    def join(cls, ports: Ports, invitation: Invitation, name: str) -> Guest:
        me = Participant(ports, ports.crypto.random(KEY_SIZE), name, invitation.game)
        return cls(ports, invitation, me, 0)

    @property
    def host_here(self) -> bool:
        return self._line.alive

    @property
    def host_away(self) -> bool:
        """Whether the host is silent although this device's own network works."""
        return not self.host_here and self._host_silence >= GRACE_MS

    @property
    def host_gone(self) -> bool:
        return self._host_silence >= GONE_MS

    @property
    def _host_silence(self) -> int:
        since = max(self._line.stream.heard or 0, self._probe.recovered)
        return self._ports.now() - since if self.online else 0

    @property
    def outdated(self) -> bool:
        """Whether the table uses something that only a later release has."""
        return bool(self._too_new)

    @property
    def unsent(self) -> bool:
        """Whether an action of this player's is held up by the network or by an absent host."""
        return bool(self.me.waiting) and (self._line.quiet or not self.online)

    @property
    def elapsed(self) -> int:
        """While nobody can reach the host, only the host's own time runs."""
        heard, log = self._line.stream.heard or 0, self.me.log
        turn = log.view.turn if log and log.view else None
        hosts_turn = log and turn is not None and log.terms.keys[turn] == log.terms.host
        stands = self._probe.heard - heard >= QUIET_MS and not hosts_turn
        return self.me.elapsed_at(heard) if stands else self.me.elapsed

    def away(self, key: str) -> bool:
        return self.host_away if key == self.invitation.host.hex() else super().away(key)

    def leave(self) -> None:
        self.me.leave()
        self.settle()

    @property
    def has_left(self) -> bool:
        return self.me.leaving and bool(self.me.denied_reason or not self.me.lobby)

    def lines(self) -> list[Line]:
        return [self._line]

    def receive(self, data: bytes) -> None:
        frame = read_frame(data)
        if frame and frame.sender.hex() == self.me.key:
            self._hear_probe()
        if not frame or frame.sender != self.invitation.host:
            return
        if frame.version != VERSION:
            # Anyone could have sent this notice, so it is ignored while the line works.
            self.other_version = "" if self.host_here else frame.version
            return
        afresh, messages = self._line.receive(frame)
        if afresh:
            self.other_version = ""
            self._line.send(PHONE_WIRE.encode(self.me.hello()))
        for message in messages:
            self._hear(message)
        self.settle()

    def _hear(self, message: Json) -> None:
        kind = str(message.get("t"))
        try:
            self.me.handle(self.me.decode(message))
        except RecordError as error:
            if error.reason == "newer_version":
                self._too_new.add(kind)
        else:
            self._too_new.discard(kind)

    def settle(self) -> None:
        if self._line.stream.peer_epoch:
            for request in self.me.requests():
                self._line.send(PHONE_WIRE.encode(request))
        if self.me.changed:
            self._store()
        self._flush()
