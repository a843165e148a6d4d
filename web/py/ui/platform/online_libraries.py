"""The JavaScript libraries of `assets/js/online.js` and `broker.js`, as the protocol wants them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript.ffi import create_proxy

from . import dom
from .bundles import DownloadError


async def load(name: str = "online.js") -> Any:
    try:
        return await dom.glue.module(name)
    except JsException as error:
        raise DownloadError from error


async def load_with_broker() -> tuple[Any, Any]:
    return await asyncio.gather(load(), load("broker.js"))


class BrokerClient:
    """An MQTT connection that listens at one topic. `close` it, to free its callbacks."""

    def __init__(
        self, script: Any, on_data: Callable[[bytes], None], on_connected: Callable[[bool], None]
    ) -> None:
        self._script = script
        self._callbacks = (
            create_proxy(lambda data: on_data(data.to_bytes())),
            create_proxy(on_connected),
        )
        self._link: Any = None

    def connect(self, address: str, user: str, topic: str) -> None:
        self.disconnect()
        self._link = self._script.connect(address, user, topic, *self._callbacks)

    def publish(self, topic: str, data: bytes) -> None:
        if self._link:
            self._link.publish(topic, to_js(data))

    def disconnect(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def close(self) -> None:
        self.disconnect()
        for callback in self._callbacks:
            callback.destroy()


class Noble:
    """The protocol's `Crypto`, from the @noble libraries."""

    def __init__(self, script: Any) -> None:
        self._script = script

    def _call(self, name: str, *arguments: bytes) -> bytes | None:
        made = getattr(self._script, name)(*map(to_js, arguments))
        return None if made is None else bytes(made.to_bytes())

    def random(self, size: int) -> bytes:
        return bytes(self._script.random(size).to_bytes())

    def public_key(self, seed: bytes) -> bytes:
        return self._call("publicKey", seed) or b""

    def sign(self, seed: bytes, message: bytes) -> bytes:
        return self._call("sign", seed, message) or b""

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool:
        return bool(self._script.verify(*map(to_js, (public, message, signature))))

    def agree(self, seed: bytes, public: bytes) -> bytes | None:
        return self._call("agree", seed, public)

    def derive(self, secret: bytes, salt: bytes, purpose: bytes) -> bytes:
        return self._call("derive", secret, salt, purpose) or b""

    def seal(self, key: bytes, nonce: bytes, header: bytes, plain: bytes) -> bytes:
        return self._call("seal", key, nonce, header, plain) or b""

    def open(self, key: bytes, nonce: bytes, header: bytes, sealed: bytes) -> bytes | None:
        return self._call("open", key, nonce, header, sealed)
