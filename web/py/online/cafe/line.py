"""A device's one connection to the café, for all its tables and lists."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Protocol

from ...engines.core import RecordError
from ...engines.core.reading import check_dict, read_json
from ..device import MAX_STORED
from ..fields import compact
from ..messages import Reply, Request
from ..ports import Crypto
from . import messages as c
from .wire import LINE, WIRE_VERSION, sign_in_text

PING_MS = 4_000  # of silence
QUIET_MS = 3_000  # with no answer, the player is told that the café is out of reach
DEAD_MS = 8_000  # and then the socket is replaced


class Listener(Protocol):
    def hear(self, reply: Reply) -> None:
        """Each message from the café. `Welcome` starts a new connection: ask for all again."""


class CafeLine:
    """Call `receive` with each frame, `closed` when the socket is, and `tick` every so often."""

    def __init__(
        self, crypto: Crypto, now: Callable[[], int], seed: bytes, send: Callable[[str], None]
    ) -> None:
        self.crypto, self.now, self.seed = crypto, now, seed
        self.player = crypto.public_key(seed).hex()
        self.listeners: list[Listener] = []
        self.welcome: c.Welcome | None = None  # while signed in
        self.refusal = ""  # why the café last turned this device away, until it lets it in
        self.tickets = count(1)  # for requests whose answers must be told apart
        self._send = send
        self._heard = now()
        self._asked: int | None = None  # since when an answer is awaited

    @property
    def online(self) -> bool:
        """Unlike `welcome`, false also when the socket is open but carries nothing."""
        return self.welcome is not None and self._unanswered < QUIET_MS

    @property
    def dead(self) -> bool:
        return self._unanswered >= DEAD_MS

    @property
    def _unanswered(self) -> int:
        return 0 if self._asked is None else self.now() - self._asked

    def request(self, request: Request) -> bool:
        """False if it was not sent. One that was sent may still be lost with the socket."""
        if self.welcome:
            self._send(compact(LINE.encode(request)))
        return self.welcome is not None

    def ping(self) -> None:
        """Find out soon whether the line works."""
        if self._asked is None and self.request(c.Ping()):
            self._asked = self.now()

    def tick(self) -> None:
        if not 0 <= self.now() - self._heard < PING_MS:
            self.ping()

    def connecting(self) -> None:
        """A new socket is being opened."""
        self.welcome, self._asked = None, self.now()

    def closed(self) -> None:
        self.welcome, self._asked = None, None

    def receive(self, text: str) -> None:
        self._heard, self._asked = self.now(), None
        try:
            reply = LINE.decode_reply(check_dict(read_json(text, MAX_STORED), "message"), "", 0)
        except RecordError:
            return  # a later café may say more than this release knows
        if isinstance(reply, c.Challenge):
            signature = self.crypto.sign(self.seed, sign_in_text(reply.nonce)).hex()
            self._send(compact(LINE.encode(c.SignIn(WIRE_VERSION, self.player, signature))))
            self._asked = self.now()
        elif isinstance(reply, c.Welcome):
            self.welcome, self.refusal = reply, ""
        elif isinstance(reply, c.Problem) and not self.welcome:
            self.refusal = reply.reason
        for listener in list(self.listeners):
            listener.hear(reply)
