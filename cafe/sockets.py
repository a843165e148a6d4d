"""A WebSocket from its first frame to its last: signing in, limits, and passing requests on."""

from __future__ import annotations

import asyncio
import os

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from joodi.engines.core import RecordError
from joodi.engines.core.reading import check_dict, read_json
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.table import UPDATE
from joodi.online.cafe.wire import LINE, TABLE_LAYOUTS, WIRE_VERSION, sign_in_text, table_wire
from joodi.online.wire import read_signed

from . import metrics
from .connection import Connection
from .limits import Refusal, address_of
from .sodium import Sodium
from .store.database import StorageError
from .tasks import guarded, log_fault
from .worker import Worker

SIGN_IN_WAIT = 10.0  # s
SILENCE = 10.0  # s after which a device is pinged; it is dropped after half as long again
CLOSE_WAIT = 2.0  # s
MAX_REFUSED = 200  # messages in a row that come too fast or cannot be read


async def serve_socket(worker: Worker, request: web.Request) -> web.WebSocketResponse:
    settings, limits = worker.settings, worker.settings.limits
    socket = web.WebSocketResponse(
        timeout=CLOSE_WAIT,
        heartbeat=SILENCE,
        max_msg_size=limits.message_bytes + 1,  # the first that it refuses
        compress=False,
    )
    await socket.prepare(request)
    forwarded = request.headers.getall("X-Forwarded-For", [])
    address = address_of(request.remote or "", forwarded, settings.proxies)
    connection = Connection(socket, address, limits.unsent_bytes)
    writing = asyncio.create_task(connection.write())
    worker.connections.add(connection)
    worker.usage.address_connections[address] += 1
    metrics.CONNECTIONS.inc()
    try:
        await _sign_in(worker, connection, socket)
        await _read(worker, connection, socket)
    except Refusal as refusal:
        metrics.REFUSALS.labels(refusal.reason).inc()
        connection.send(c.Problem(refusal.reason))
    finally:
        connection.close()
        await _forget(worker, connection, socket.close_code == WSCloseCode.ABNORMAL_CLOSURE)
        if not (await asyncio.wait([writing], timeout=CLOSE_WAIT))[0]:
            writing.cancel()
            if request.transport:
                request.transport.abort()
    return socket


async def _forget(worker: Worker, connection: Connection, cut_off: bool) -> None:
    metrics.CONNECTIONS.dec()
    worker.usage.address_connections[connection.address] -= 1
    worker.connections.discard(connection)
    worker.players[connection.player].discard(connection)
    if not worker.players[connection.player]:
        del worker.players[connection.player]
    if worker.stopping or not connection.player:
        return  # most come straight back to another worker, and need not be shown as away
    for room in list(connection.tables):
        await guarded(worker.hosting.exit(connection, room, cut_off))
    for closed in worker.on_close:
        await guarded(closed(connection))


def read_request(frame: WSMessage, longest: int) -> m.Request:
    """Raises RecordError for all that is none."""
    if frame.type != WSMsgType.TEXT:
        raise RecordError("unreadable")
    request = LINE.decode_request(check_dict(read_json(frame.data, longest), "message"), "")
    assert isinstance(request, m.Request)
    return request


async def _sign_in(worker: Worker, connection: Connection, socket: web.WebSocketResponse) -> None:
    limits, nonce = worker.settings.limits, os.urandom(32).hex()
    if worker.usage.address_connections[connection.address] > limits.connections_per_address:
        raise Refusal("too_many_connections")
    if len(worker.connections) > limits.connections:
        raise Refusal("busy")
    if not worker.usage.address_messages.allows(connection.address):
        raise Refusal("too_fast")
    connection.send(c.Challenge(WIRE_VERSION, nonce))
    try:
        async with asyncio.timeout(SIGN_IN_WAIT):
            request = read_request(await socket.receive(), limits.message_bytes)
    except (RecordError, TimeoutError):
        raise Refusal("not_signed_in") from None
    if not isinstance(request, c.SignIn):
        raise Refusal("not_signed_in")
    if request.wire != WIRE_VERSION:
        raise Refusal(UPDATE)
    key, signature = bytes.fromhex(request.player), bytes.fromhex(request.signature)
    if not Sodium().verify(key, sign_in_text(nonce), signature):
        raise Refusal("not_signed_in")
    try:
        for check in worker.on_sign_in:
            await check(request.player)
    except StorageError:
        raise Refusal("storage") from None
    if len(worker.players.get(request.player, ())) >= limits.connections_per_key:
        raise Refusal("too_many_connections")
    connection.player = request.player
    worker.players[request.player].add(connection)
    connection.send(c.Welcome(worker.push_key, worker.settings.idle_days))


async def _read(worker: Worker, connection: Connection, socket: web.WebSocketResponse) -> None:
    usage, refused = worker.usage, 0
    async for frame in socket:
        if connection.closing or frame.type == WSMsgType.ERROR:
            return
        allowed = usage.key_messages.allows(connection.player)
        allowed = allowed and usage.address_messages.allows(connection.address)
        try:
            request = read_request(frame, worker.settings.limits.message_bytes)
        except RecordError:
            request, allowed = None, False
        refused = 0 if allowed else refused + 1
        if refused > MAX_REFUSED:
            raise Refusal("too_fast")
        if not request:
            _refuse(connection, None, "unreadable")
        elif not (allowed or isinstance(request, c.Exit)):  # which no device sends again
            _refuse(connection, request, "too_fast")
        elif reason := await _answer(worker, connection, request):
            _refuse(connection, request, reason)
        await connection.catch_up()
        if connection.closing:
            return


async def _answer(worker: Worker, connection: Connection, request: m.Request) -> str:
    """Blank, or why the request is refused."""
    try:
        if isinstance(request, c.Ping):
            connection.send(c.Pong())
        elif handler := worker.handlers.get(type(request)):
            for check in worker.on_request:
                check(connection, request)
            await handler(connection, request)
        else:
            return "unreadable"
    except Refusal as refusal:
        return refusal.reason
    except RecordError:
        return "unreadable"
    except StorageError:
        return "storage"
    except Exception as error:
        log_fault(error)
        return "fault"
    return ""


def _refuse(connection: Connection, request: m.Request | None, reason: str) -> None:
    """A player's action or command is refused as the rules would refuse it, so it is undone."""
    metrics.REFUSALS.labels(reason).inc()
    room = request.table if isinstance(request, c.TableRequest) else ""
    at_table = request if isinstance(request, c.ToTable) and reason != c.EXPIRED else None
    if at_table and (refused := _refusal_at_table(at_table, reason)):
        connection.send(c.FromTable(room, [table_wire(1).encode(refused)]))
    else:
        connection.send(c.Problem(reason, room))


def _refusal_at_table(request: c.ToTable, reason: str) -> m.Reply | None:
    word = request.message.get("t")
    kind = TABLE_LAYOUTS[word][0] if isinstance(word, str) and word in TABLE_LAYOUTS else object
    if kind is m.Act:
        try:
            return m.ActRefused(read_signed(request.message.get("signed"))[1], reason, {})
        except RecordError:
            return None
    return m.CommandRefused(reason) if issubclass(kind, m.Command | m.Say) else None
