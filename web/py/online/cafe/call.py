"""This device in a table's voice call: a WebRTC connection to each of the other callers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from ..messages import Reply
from . import voice as v
from .messages import Caller, Entered
from .readers import ID_SIZE
from .table import CafeTable
from .talk import STRANGERS

ASK_MS = 2_000  # between requests that have had no effect
JOIN_MS = 10_000
RENEW_MS = 600_000  # the relay's credentials
CONNECT_MS = 10_000  # without sound from a caller, the player is told and it is tried anew
MOST_BACK_OFF = 6  # times that
LOUD = 0.01  # the level from which somebody speaks
SPEAKING_MS = 500  # so that the ring outlasts a pause between words

CONNECTING, CONNECTED, FAILED = "connecting", "connected", "failed"
# Why a call has ended, besides the café's refusals.
HUNG_UP, UNREACHABLE, SHUT_OUT, NO_MICROPHONE = "hung_up", "unreachable", "shut_out", "unplugged"


class Peer(Protocol):
    """One connection. It reports its descriptions and candidates to the function it was given."""

    def connected(self) -> bool: ...
    def level(self) -> float: ...
    def offer(self) -> None: ...
    def answer(self, offer: str) -> None: ...
    def accept(self, answer: str) -> None: ...
    def add_candidate(self, candidate: str) -> None: ...
    def close(self) -> None: ...


class Microphone(Protocol):
    def live(self) -> bool: ...
    def level(self) -> float: ...
    def mute(self, muted: bool) -> None: ...
    def connect(self, relay: v.CallJoined, report: Callable[[str, str], None]) -> Peer: ...
    def close(self) -> None: ...


class _Link:
    """To one other caller. Of the two, the one who came later makes the offers."""

    def __init__(self, now: int) -> None:
        self.peer: Peer | None = None
        self.attempt = self.failures = 0
        self.worked = now  # when it last carried sound, or else was first wanted
        self.tried = now
        self.candidates: list[str] = []  # not yet sent

    def close(self) -> None:
        if self.peer:
            self.peer.close()
        self.peer, self.candidates = None, []


class Call:
    """Add it to the line's listeners, and `tick` it about ten times a second, also once ended."""

    def __init__(self, table: CafeTable, microphone: Microphone) -> None:
        self.muted = False
        self.ended = ""  # why; the microphone is then released
        self._table, self._line, self._microphone = table, table.line, microphone
        self._room = table.invitation.room
        self._device = self._line.crypto.random(ID_SIZE).hex()
        self._relay: v.CallJoined | None = None  # once the café has let it in
        self._number = 0
        self._links: dict[int, _Link] = {}  # by the other's number
        self._spoke: dict[str, int] = {}  # by key, when
        self._began = self._line.now()
        self._asked: int | None = None
        self._granted: int | None = None  # on this connection

    # How things stand.

    @property
    def callers(self) -> tuple[Caller, ...]:
        return self._table.me.status.call if self._table.me.status else ()

    @property
    def _own(self) -> Caller | None:
        return next((each for each in self.callers if each.device == self._device), None)

    @property
    def listed(self) -> bool:
        """Whether the others take this device to be in the call."""
        return bool(self._own and not self._table.me.denied_reason)

    @property
    def joined(self) -> bool:
        return bool(self._relay and self._own and not self.ended)

    @property
    def speaking(self) -> set[str]:
        now = self._line.now()
        return {key for key, at in self._spoke.items() if 0 <= now - at < SPEAKING_MS}

    def standing(self, caller: Caller) -> str:
        """Whether sound passes between this device and that one."""
        if caller.device == self._device:
            return CONNECTED
        link = self._links.get(caller.number)
        if link and link.peer and link.peer.connected():
            return CONNECTED
        return FAILED if link and self._line.now() - link.worked >= CONNECT_MS else CONNECTING

    # What the player does.

    def mute(self, muted: bool) -> None:
        if not self.ended:
            self._microphone.mute(muted)
            self.muted, self._asked = muted, None
            self._spoke.pop(self._table.me.key, None)
            self.tick()

    def end(self, reason: str = HUNG_UP) -> None:
        if not self.ended:
            self.ended, self._spoke, self._asked = reason, {}, self._line.now()
            self._keep_links(set())
            self._microphone.close()
            self._line.request(v.LeaveCall(self._room, self._device))

    # Running.

    def tick(self) -> None:
        now = self._line.now()
        if not self.ended and (reason := self._reason_to_end(now)):
            self.end(reason)
        self._ask(now)
        if not self.ended:
            self._tend_links(now)
            self._listen(now)

    def hear(self, reply: Reply) -> None:
        if self.ended:
            return
        if isinstance(reply, Entered) and reply.table == self._room:
            self._asked = self._granted = None
        elif isinstance(reply, v.CallJoined) and reply.device == self._device:
            if not reply.refusal:
                self._relay, self._granted = reply, self._line.now()
            elif reply.refusal in (v.FULL, v.MOVED, v.NO_VOICE, STRANGERS):
                self.end(reply.refusal)  # any other passes, and it is asked again
        elif isinstance(reply, v.Signal) and reply.table == self._room:
            self._tend_links(self._line.now())
            self._hear_signal(reply)

    def _reason_to_end(self, now: int) -> str:
        me = self._table.me
        if me.denied_reason or me.leaving:
            return SHUT_OUT
        if not self._microphone.live():
            return NO_MICROPHONE
        return UNREACHABLE if not self._relay and now - self._began >= JOIN_MS else ""

    def _ask(self, now: int) -> None:
        """Until the café lists this device as it is."""
        if not self._table.online or (self._asked is not None and 0 <= now - self._asked < ASK_MS):
            return
        own, fresh = self._own, self._granted is not None and 0 <= now - self._granted < RENEW_MS
        if self.ended and own:
            self._line.request(v.LeaveCall(self._room, self._device))
        elif not (self.ended or (own and own.muted == self.muted and fresh)):
            self._line.request(v.JoinCall(self._room, self._device, self.muted, bool(self._relay)))
        else:
            return
        self._asked = now

    def _keep_links(self, numbers: set[int]) -> None:
        for number in self._links.keys() - numbers:
            self._links.pop(number).close()

    def _tend_links(self, now: int) -> None:
        own = self._own if self._relay else None
        if not own or own.number != self._number:  # the others have let go of this device
            self._keep_links(set())
        if not own:
            return
        self._number = own.number
        others = {each.number for each in self.callers if each is not own}
        self._keep_links(others)
        for number in others:
            link = self._links.setdefault(number, _Link(now))
            if link.peer and link.peer.connected():
                link.worked, link.tried, link.failures = now, now, 0
            elif number < own.number and self._table.online and _offer_due(link, now):
                link.tried, link.failures = now, link.failures + 1
                self._connect(number, link.attempt + 1).offer()
            self._send_candidates(number, link)

    def _connect(self, number: int, attempt: int) -> Peer:
        assert self._relay
        link = self._links[number]
        link.close()

        def report(kind: str, text: str) -> None:
            if link.attempt != attempt or not link.peer or not v.fits_signal(text):
                return
            if kind == v.CANDIDATES:
                link.candidates.append(text)
            else:
                self._signal(number, kind, text)

        link.attempt, link.peer = attempt, self._microphone.connect(self._relay, report)
        return link.peer

    def _send_candidates(self, number: int, link: _Link) -> None:
        """Several at once, since the café counts messages."""
        batch: list[str] = []
        while link.candidates and v.fits_signal("\n".join([*batch, link.candidates[0]])):
            batch.append(link.candidates.pop(0))
        if batch:
            self._signal(number, v.CANDIDATES, "\n".join(batch))

    def _signal(self, to: int, kind: str, text: str) -> None:
        attempt = self._links[to].attempt
        self._line.request(v.Signal(self._room, self._number, to, attempt, kind, text))

    def _hear_signal(self, signal: v.Signal) -> None:
        if signal.to != self._number or not (link := self._links.get(signal.sender)):
            return
        if signal.kind == v.OFFER:
            if signal.sender > self._number and signal.attempt > link.attempt:
                self._connect(signal.sender, signal.attempt).answer(signal.text)
        elif link.peer and signal.attempt == link.attempt:
            if signal.kind == v.ANSWER:
                link.peer.accept(signal.text)
            else:
                for candidate in signal.text.splitlines():
                    link.peer.add_candidate(candidate)

    def _listen(self, now: int) -> None:
        for caller in self.callers:
            link = self._links.get(caller.number)
            if caller.device == self._device:
                level = 0 if self.muted else self._microphone.level()
            else:
                level = link.peer.level() if link and link.peer else 0
            if level >= LOUD:
                self._spoke[caller.key] = now


def _offer_due(link: _Link, now: int) -> bool:
    wait = CONNECT_MS * max(1, min(link.failures, MOST_BACK_OFF))
    return not link.peer or not 0 <= now - link.tried < wait
