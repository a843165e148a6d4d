"""What a host's and a guest's device have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_int, check_text, read_json
from .envelope import VERSION, Envelope, Frame
from .fields import MAX_NUMBER, compact
from .invitation import MAX_TEXT, Invitation, read_invitation
from .line import Line
from .participant import Participant
from .ports import Ports
from .probe import BrokerProbe
from .stream import HEARTBEAT_MS

FORMAT = 1
MAX_STORED = 16_000_000
LINES_PER_LOAD = 2**20
GRACE_MS = HEARTBEAT_MS + 500  # after an outage, every peer that is there has spoken by then


class Device(ABC):
    """Listen at `topic`, and call `receive` with what comes and `tick` a few times a second.

    After anything that `me` does, call `settle`.
    """

    def __init__(self, ports: Ports, invitation: Invitation, me: Participant, loads: int) -> None:
        self.invitation = invitation
        self.me = me
        self.connected = False  # to the broker
        self._ports = ports
        self._probe = BrokerProbe()
        # The clock keeps this counter rising even where the last one could not be stored.
        self._loads = max(loads + 1, ports.now() // 1_000)
        self._epoch = self._loads * LINES_PER_LOAD

    @property
    def topic(self) -> str:
        return self.invitation.topic(bytes.fromhex(self.me.key))

    @property
    def online(self) -> bool:
        """Unlike `connected`, false also when the connection is open but carries nothing."""
        return self.connected and not self._probe.lost

    @property
    def elapsed(self) -> int:
        """Milliseconds that the seat to act has used."""
        return self.me.elapsed

    @property
    def unsent(self) -> bool:
        """Whether an action of this player's is held up. A host's never is."""
        return False

    def away(self, key: str) -> bool:
        """Whether this person is known to be absent. A device that is cut off blames nobody."""
        person = self.me.lobby.people.get(key) if self.me.lobby else None
        return self.online and key != self.me.key and person is not None and not person.here

    @abstractmethod
    def leave(self) -> None:
        """Give up the seat for good. Keep running, after a reload too, until `has_left`."""

    @property
    @abstractmethod
    def has_left(self) -> bool:
        """Whether it has left, and has nothing more to tell or to hear."""

    @abstractmethod
    def receive(self, data: bytes) -> None:
        """Take whatever the broker delivers."""

    @abstractmethod
    def settle(self) -> None:
        """Store what has changed, and only then send what is due."""

    @abstractmethod
    def lines(self) -> list[Line]: ...

    def tick(self) -> None:
        self.settle()

    def set_connected(self, connected: bool) -> None:
        self.tick()
        self.connected = connected
        if connected:
            self._hear_probe(recovered=True)
        self.tick()

    def _hear_probe(self, recovered: bool = False) -> None:
        now = self._ports.now()
        if recovered or self._probe.lost:
            self._probe.recovered = now
            for line in self.lines():
                line.stream.hurry()
        self._probe.hear(now)

    def _probe_gap(self) -> int | None:
        """How often to probe the broker, if at all."""
        return HEARTBEAT_MS if any(line.quiet for line in self.lines()) else None

    @property
    def delivered(self) -> bool:
        """Whether all who are here have all that was sent to them."""
        return not any(line.alive and line.stream.backlog for line in self.lines())

    def _line_to(self, peer: bytes, longest: int) -> Line:
        ports, own = self._ports, bytes.fromhex(self.me.key)
        envelope = Envelope(ports.crypto, self.invitation, self.me.seed, own, peer)
        self._epoch += 1
        return Line(ports, envelope, self.invitation.topic(peer), self._epoch, longest)

    def _store(self, **more: object) -> None:
        own = {"invitation": self.invitation.code(), "loads": self._loads, "me": self.me.plain()}
        self._ports.save(compact({"format": FORMAT, **own, **more}))
        self.me.changed = False

    def _flush(self) -> None:
        if self.connected:
            for line in self.lines():
                line.flush()
            if self._probe.due(self._ports.now(), self._probe_gap()):
                probe = Frame(VERSION, bytes.fromhex(self.me.key), b"")
                self._ports.publish(self.topic, probe.write())


def stored_at_cafe(text: str) -> bool:
    """Whether a `CafeTable` saved this text. Raises RecordError."""
    return "cafe" in check_dict(read_json(text, MAX_STORED), "table")


def read_stored(text: str, ports: Ports) -> tuple[Invitation, Participant, int, dict[str, Any]]:
    fields = check_dict(read_json(text, MAX_STORED), "table")
    if check_int(fields.get("format"), 1, MAX_NUMBER, "format") > FORMAT:
        raise RecordError("newer_version")
    invitation = read_invitation(check_text(fields.get("invitation"), MAX_TEXT, "invitation"))
    me = Participant.restore(fields.get("me"), ports, invitation.game)
    return invitation, me, check_int(fields.get("loads"), 0, 2**40, "loads"), fields
