"""The page's one connection to the café, which all its screens share."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager

from ....engines.core import RecordError
from ....locales import has, t
from ....online.cafe.line import CafeLine
from ....online.ports import Crypto
from ....storage import tables
from ....storage.entries import PLAYER, SEED_SIZE
from ...platform import device, dom, online_libraries, origin, page, tasks
from ...platform.web_socket import TextSocket

TICK = 0.25  # s
LINGER_MS = 5_000  # after the last screen, since the next may want the line too
FIRST_RETRY_MS, LAST_RETRY_MS = 500, 10_000
PATIENCE_MS = 6_000  # after so long without the café, it is said to be out of reach

watchers: list[Callable[[], None]] = []  # called when `line.online` or `trouble` changes
_current: _Connection | None = None


@asynccontextmanager
async def cafe_line() -> AsyncIterator[CafeLine]:
    """At once, connected or not. It is for the key that is stored now, which is made if need be.

    Raises RecordError, `no_cafe` or `storage_full`, and DownloadError.
    """
    global _current
    if not (address := origin.socket_url(dom.glue.site.cafe)):
        raise RecordError("no_cafe")
    crypto = online_libraries.Noble(await online_libraries.load())
    seed = _lasting_seed(crypto)
    if not (_current and _current.running and _current.line.seed == seed):
        _current = _Connection(address, crypto, seed)
    connection = _current
    connection.hurry()
    connection.users += 1
    try:
        yield connection.line
    finally:
        connection.users -= 1
        connection.used = tables.now()


def trouble() -> str | None:
    """In words, why the line is not online. For those who hold it."""
    if not _current or _current.line.online:
        return None
    if _current.line.refusal:
        return refusal(_current.line.refusal)
    return t("cafe.out_of_reach" if out_of_reach() else "online.connecting")


def out_of_reach() -> bool:
    """Whether the line has been down for more than a moment."""
    return bool(_current and _current.out_of_reach)


def refusal(reason: str) -> str:
    """The reason of a `Problem`, in words."""
    key = f"cafe.refusal.{reason}"
    return t(key if has(key) else "cafe.refusal.fault")


def _lasting_seed(crypto: Crypto) -> bytes:
    store = device.store
    if not store.read(PLAYER) and not store.write(PLAYER, crypto.random(SEED_SIZE).hex()):
        store.remove(PLAYER.key)
    seed = store.read(PLAYER)
    if not seed or store.unsaved(PLAYER.key):
        raise RecordError("storage_full")  # a reload would make the player somebody else
    return bytes.fromhex(seed)


class _Connection:
    def __init__(self, address: str, crypto: Crypto, seed: bytes) -> None:
        self.users, self.used, self.running = 0, tables.now(), True
        self._address = address
        self._socket = TextSocket(self._receive, self._closed)
        self.line = CafeLine(crypto, tables.now, seed, self._socket.send)
        self._retry_ms = FIRST_RETRY_MS
        self._retry_at: int | None = None
        self._reached = tables.now()
        self._told: tuple[object, ...] = ()
        tasks.spawn(self._run())

    @property
    def out_of_reach(self) -> bool:
        return not self.line.online and tables.now() - self._reached >= PATIENCE_MS

    async def _run(self) -> None:
        with ExitStack() as cleanup:
            cleanup.callback(self._stop)
            cleanup.enter_context(dom.listening("online", lambda _: self._connect()))
            cleanup.enter_context(dom.listening("offline", lambda _: self.line.ping()))
            cleanup.enter_context(dom.listening("visibilitychange", lambda _: self._woke()))
            self._connect()
            while self.users or 0 <= tables.now() - self.used < LINGER_MS:
                self.line.tick()
                if self.line.dead or (self._retry_at and self._retry_at <= tables.now()):
                    self._connect()
                self._tell()
                await asyncio.sleep(TICK)

    def _stop(self) -> None:
        self.running = False
        self._socket.close()
        self.line.closed()

    def _connect(self) -> None:
        self._retry_at = None
        self.line.connecting()
        self._socket.connect(self._address)

    def hurry(self) -> None:
        """A player who tries again does not wait out the pause between two attempts."""
        if self._retry_at:
            self._reached, self.line.refusal = tables.now(), ""
            self._connect()

    def _woke(self) -> None:
        if page.hidden():
            return
        self._reached = tables.now()
        if self.line.online:
            self.line.ping()  # after sleep, a dead connection looks open
        else:
            self._connect()

    def _receive(self, text: str) -> None:
        self.line.receive(text)
        if self.line.welcome:
            self._retry_ms = FIRST_RETRY_MS
        self._tell()

    def _closed(self) -> None:
        self.line.closed()
        # At random, so that a café that has restarted does not get all its devices at once.
        jitter = self.line.crypto.random(1)[0] / 512
        self._retry_at = tables.now() + int(self._retry_ms * (1 - jitter))
        self._retry_ms = min(2 * self._retry_ms, LAST_RETRY_MS)
        self._tell()

    def _tell(self) -> None:
        if self.line.online:
            self._reached = tables.now()
        state = self.line.online, self.line.refusal, self.out_of_reach
        if state != self._told:
            self._told = state
            for watcher in list(watchers):
                tasks.guarded(watcher)
