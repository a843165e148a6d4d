"""Lines of text that arrive once and in order, over packets that may not.

Each end has an epoch, which is higher after every reload. A stream belongs to one pair of epochs
and starts empty when either changes, so no packet from before can be played into it.
"""

from __future__ import annotations

from struct import Struct

# The sender's epoch, the recipient's, a packet counter, bytes received, and where the data starts.
HEAD = Struct(">5Q")
PART = 3_800
WINDOW = 8 * PART
FIRST_RESEND_MS = 400
HEARTBEAT_MS = 2_000
QUIET_MS = 3_000  # a heartbeat is overdue
AWAY_MS = 7_000


class Stream:
    def __init__(self, epoch: int, longest_line: int) -> None:
        self.epoch = epoch
        self.peer_epoch = 0
        self._longest_line = longest_line
        self._counter = 0
        self.heard: int | None = None
        self._spoke = 0
        self._restart()

    def _restart(self) -> None:
        self._peer_counter = 0
        self._outbox = bytearray()  # all that is not yet acknowledged
        self._acknowledged = 0
        self._in_flight = 0
        self._waiting_since = 0
        self._patience = FIRST_RESEND_MS
        self._received = 0
        self._partial = b""
        self._answer_due = True

    @property
    def backlog(self) -> int:
        return len(self._outbox)

    def alive(self, now: int) -> bool:
        return self.heard is not None and abs(now - self.heard) < AWAY_MS

    def quiet(self, now: int) -> bool:
        return self.heard is None or abs(now - self.heard) >= QUIET_MS

    def send(self, line: str) -> None:
        self._outbox += line.encode() + b"\n"

    def hurry(self) -> None:
        """Send again at once, as after a new connection."""
        self._in_flight, self._answer_due = 0, True

    def take(self, packet: bytes, now: int) -> list[str]:
        """The lines that this packet completes."""
        if len(packet) < HEAD.size:
            return []
        theirs, ours, counter, acknowledged, start = HEAD.unpack_from(packet)
        if (theirs, counter) <= (self.peer_epoch, self._peer_counter):
            return []
        if theirs > self.peer_epoch:
            self.peer_epoch = theirs
            self._restart()
        self._peer_counter = counter
        data = packet[HEAD.size :]
        self._answer_due |= ours != self.epoch or bool(data)
        if ours != self.epoch:
            return []
        if not self.alive(now):
            self.hurry()
        self.heard = now
        self._acknowledge(acknowledged - self._acknowledged, now)
        if start > self._received:
            return []
        fresh = data[self._received - start :]
        self._received += len(fresh)
        *lines, partial = (self._partial + fresh).split(b"\n")
        self._partial = partial[: self._longest_line + 1]
        return [
            line.decode("ascii", "replace") for line in lines if len(line) <= self._longest_line
        ]

    def _acknowledge(self, size: int, now: int) -> None:
        if 0 < size <= len(self._outbox):
            del self._outbox[:size]
            self._acknowledged += size
            self._in_flight = max(0, self._in_flight - size)
            self._waiting_since, self._patience = now, FIRST_RESEND_MS

    def packets(self, now: int) -> list[bytes]:
        """What is due: new data, data that went unanswered, an answer or a heartbeat."""
        if self._in_flight and abs(now - self._waiting_since) >= self._patience:
            self._in_flight, self._patience = 0, min(2 * self._patience, HEARTBEAT_MS)
        if not self._in_flight:
            self._waiting_since = now
        end = min(len(self._outbox), WINDOW) if self.alive(now) else 0
        parts = [(at, min(at + PART, end)) for at in range(self._in_flight, end, PART)]
        self._in_flight = max(self._in_flight, end)
        if not parts and (self._answer_due or abs(now - self._spoke) >= HEARTBEAT_MS):
            parts = [(0, 0)]
        if parts:
            self._spoke, self._answer_due = now, False
        return [self._packet(*part) for part in parts]

    def _packet(self, start: int, end: int) -> bytes:
        self._counter += 1
        place = self._acknowledged + start
        head = HEAD.pack(self.epoch, self.peer_epoch, self._counter, self._received, place)
        return head + self._outbox[start:end]
