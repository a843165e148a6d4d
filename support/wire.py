"""The protocol in CPython, over real MQTT and WebSocket, many clients to one thread."""

from __future__ import annotations

import os
import selectors
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paho.mqtt.client import Client, MQTTv311
from paho.mqtt.enums import CallbackAPIVersion

from joodi.online import Device, Ports
from joodi_cafe.sodium import Sodium

from .brokers import Broker


class Wire:
    def __init__(self, tick: float = 0.25) -> None:
        self._tick = tick  # s
        self.stations: list[Station] = []
        self._selector = selectors.DefaultSelector()
        self._ticked = 0.0
        self._next = 0
        self._clients: list[Client] = []

    def client(self, broker: Broker, room: str) -> Client:
        name = os.urandom(10).hex()
        client = Client(CallbackAPIVersion.VERSION2, name, True, None, MQTTv311, "websockets")
        client.ws_set_options(broker.path)
        client.username_pw_set(room)
        client.on_socket_open = lambda own, _, line: self._listen(line, own)
        client.on_socket_close = lambda _client, _, line: self._forget(line)
        client.connect("127.0.0.1", broker.port, keepalive=600)
        self._clients.append(client)
        return client

    def _listen(self, line: Any, client: Client) -> None:
        self._selector.register(line, selectors.EVENT_READ, client)

    def _forget(self, line: Any) -> None:
        self._selector.unregister(line)

    def pump(self, timeout: float = 0.005) -> bool:
        """Read what has come, and tick each station in its turn. False if nothing came."""
        ready = self._selector.select(timeout)
        for key, _ in ready:
            key.data.loop_read()
            if key.data.want_write():
                key.data.loop_write()
        count, now = len(self.stations), time.monotonic()
        if due := min(count, int(count * (now - self._ticked) / self._tick)):
            self._ticked = now
            for _ in range(due):
                self._next = (self._next + 1) % count
                self.stations[self._next].tick()
        return bool(ready)

    def until(self, done: Callable[[], object], seconds: float = 30) -> None:
        deadline = time.monotonic() + seconds
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError
            self.pump()

    def close(self) -> None:
        for client in self._clients:
            client.disconnect()
            client.on_socket_close = None
        self._selector.close()


class Station:
    """One device on a broker. It dials again when its connection drops, as the browser does."""

    def __init__(self, wire: Wire, broker: Broker, make: Callable[[Ports], Device]) -> None:
        self.sent = self.received = 0
        self.on_news: Callable[[], None] = lambda: None
        self.device = make(Ports(Sodium(), _now, self._publish, lambda _: None))
        self._client = client = wire.client(broker, self.device.invitation.room)
        client.on_connect = lambda *_: self._subscribe()
        client.on_subscribe = lambda *_: self.device.set_connected(True)
        client.on_message = lambda _client, _, message: self._receive(bytes(message.payload))
        self._dialled = time.monotonic()
        wire.stations.append(self)

    def _subscribe(self) -> None:
        self._client.subscribe(self.device.topic)

    def _publish(self, topic: str, data: bytes) -> None:
        self.sent += 1
        self._client.publish(topic, data)

    def _receive(self, data: bytes) -> None:
        self.received += 1
        self.device.receive(data)
        self.on_news()

    def tick(self) -> None:
        if self._client.socket() is None:
            self.device.connected = False
            if time.monotonic() - self._dialled > 1:
                self._dialled = time.monotonic()
                with suppress(OSError):
                    self._client.reconnect()
        elif self._client.want_write():
            self._client.loop_write()
        self.device.tick()


def _now() -> int:
    return int(time.time() * 1000)
