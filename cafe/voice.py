"""A table's voice call: who is let in, and their signals. The sound never passes the café."""

from __future__ import annotations

import hmac
import json
import time
from base64 import b64decode, b64encode
from functools import partial

from nacl.secret import SecretBox

from joodi.online.cafe import voice as v
from joodi.online.cafe.wire import LINE
from joodi.online.fields import compact, digest

from .connection import Connection
from .hosted import HostedTable
from .referee import CafeServer
from .settings import Settings
from .store import notices
from .talk import MINUTE, as_friend, counted
from .worker import Worker

CREDENTIALS_LAST = 3_600  # s
JOINS = 60  # a minute for each key, muting included: each is a row of the table's log
NOTICE = "signal"


def granted(settings: Settings, player: str, device: str) -> v.CallJoined:
    """With credentials by coturn's REST scheme, if there is a relay. Its clock is the wall's."""
    if not settings.turn_urls:
        return v.CallJoined(device)
    secret = settings.turn_secret.encode()
    user = hmac.digest(secret, player.encode(), "sha256")[:8].hex()  # coturn counts quotas by it
    username = f"{int(time.time()) + CREDENTIALS_LAST}:{user}"
    credential = b64encode(hmac.digest(secret, username.encode(), "sha1")).decode()
    return v.CallJoined(device, "", settings.turn_urls, username, credential)


class Voice:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._hosting = worker, worker.hosting
        self._joins = worker.usage.rate(JOINS, MINUTE)
        worker.handlers |= {v.JoinCall: self.join, v.LeaveCall: self.leave, v.Signal: self.signal}
        worker.on_notice[NOTICE] = lambda named: worker.tasks.spawn(self._hear_notice(named))

    async def join(self, connection: Connection, request: v.JoinCall) -> None:
        def join(server: CafeServer, key: str) -> str:
            return server.table.call.join(key, request, server.worker, connection.id)

        settings = self._worker.settings
        if settings.limits.message_bytes < v.SIGNAL_BYTES:  # a signal would cost the socket
            reason = v.NO_VOICE
        elif not self._joins.allows(connection.player):
            reason = "too_fast"
        else:
            reason = await as_friend(self._worker, connection, request.table, join)
        if reason:
            connection.send(v.CallJoined(request.device, counted(reason)))
        else:
            connection.send(granted(settings, connection.player, request.device))

    async def leave(self, connection: Connection, request: v.LeaveCall) -> None:
        def leave(server: CafeServer, key: str) -> str:
            server.table.call.leave(key, request.device)
            return ""

        await as_friend(self._worker, connection, request.table, leave)

    async def signal(self, connection: Connection, signal: v.Signal) -> None:
        """One that crosses somebody's leaving is dropped. Devices try again by themselves."""
        if signal.table not in connection.tables:
            return
        async with self._hosting.locked(signal.table) as table:
            server = await table.load()
            sender, to = map(server.table.call.numbered, (signal.sender, signal.to))
            if not (sender and to and sender.connection == connection.id):
                return
            if to.worker == server.worker:
                _deliver(table, server, signal)
                return
        sealed = b64encode(_box(server).encrypt(_packed(signal))).decode()
        named = f"{signal.table} {to.worker} {sealed}"
        tell = partial(notices.tell, kind=NOTICE, worker=server.worker, named=named)
        await self._worker.database.write(tell)

    async def _hear_notice(self, named: str) -> None:
        room, worker, sealed = named.split()
        if worker == self._worker.clock.worker and room in self._hosting.loaded:
            async with self._hosting.locked(room) as table:
                server = await table.load()
                _deliver(table, server, _unpacked(_box(server).decrypt(b64decode(sealed))))


def _deliver(table: HostedTable, server: CafeServer, signal: v.Signal) -> None:
    listed = {each.number for each in server.table.callers}
    to = server.table.call.numbered(signal.to)
    if to and {signal.sender, signal.to} <= listed and to.connection in table.connections:
        table.connections[to.connection].send(signal)


def _box(server: CafeServer) -> SecretBox:
    """PostgreSQL may log a notice, or spill it to its disk, so addresses go there sealed."""
    return SecretBox(bytes.fromhex(digest("signals", server.setup.secret.hex())))


def _packed(signal: v.Signal) -> bytes:
    """The text is left unescaped, so that the longest fits a notice's 8,000 bytes."""
    return f"{compact({**LINE.encode(signal), 'text': ''})}\n{signal.text}".encode()


def _unpacked(packed: bytes) -> v.Signal:
    head, _, text = packed.decode().partition("\n")
    signal = LINE.decode_reply({**json.loads(head), "text": text}, "", 0)
    assert isinstance(signal, v.Signal)
    return signal
