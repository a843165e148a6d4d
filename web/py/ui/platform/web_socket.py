"""A WebSocket that carries text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from .tasks import guarded

OPEN = 1


class TextSocket:
    """It can connect again and again. `close` it, to free its callbacks."""

    def __init__(self, on_text: Callable[[str], None], on_closed: Callable[[], None]) -> None:
        self._on_closed = on_closed
        self._callbacks = {
            "message": create_proxy(lambda event: guarded(on_text, str(event.data))),
            "close": create_proxy(lambda _: guarded(on_closed)),
        }
        self._socket: Any = None

    def connect(self, address: str) -> None:
        """Nothing more is heard of the connection before, not even that it closed."""
        self._disconnect()
        try:
            self._socket = window.WebSocket.new(address)
        except JsException:  # such as ws:// from an https page
            self._on_closed()
            return
        for kind, callback in self._callbacks.items():
            self._socket.addEventListener(kind, callback)

    def send(self, text: str) -> None:
        if self._socket and self._socket.readyState == OPEN:
            self._socket.send(text)

    def _disconnect(self) -> None:
        if self._socket:
            for kind, callback in self._callbacks.items():
                self._socket.removeEventListener(kind, callback)
            self._socket.close()
        self._socket = None

    def close(self) -> None:
        self._disconnect()
        for callback in self._callbacks.values():
            callback.destroy()
