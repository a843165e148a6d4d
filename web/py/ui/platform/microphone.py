"""The microphone and WebRTC, through `assets/js/voice.js`, as a `Call` wants them."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Iterable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from ...online.cafe.voice import CallJoined
from . import dom
from .bundles import DownloadError
from .tasks import guarded

_REASONS = {"NotAllowedError": "refused", "SecurityError": "refused", "NotFoundError": "missing"}


class MicrophoneError(Exception):
    """Its `reason` is insecure, unsupported, refused, missing or busy."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


async def open_microphone() -> BrowserMicrophone:
    """The browser may ask the player first. Raises MicrophoneError and DownloadError."""
    if not window.isSecureContext:
        raise MicrophoneError("insecure")
    if not (
        getattr(window.navigator, "mediaDevices", None)
        and getattr(window, "RTCPeerConnection", None)
    ):
        raise MicrophoneError("unsupported")
    try:
        script = await dom.glue.module("voice.js")
    except JsException as error:
        raise DownloadError from error
    asked = asyncio.ensure_future(script.microphone())
    try:
        return BrowserMicrophone(script, await asyncio.shield(asked))
    except JsException as error:
        raise MicrophoneError(_REASONS.get(error.name, "busy")) from error
    except asyncio.CancelledError:  # the player may still allow it, with nobody left to use it
        asked.add_done_callback(lambda done: done.exception() or done.result().close())
        raise


class BrowserMicrophone:
    def __init__(self, script: Any, opened: Any) -> None:
        self._script, self._opened = script, opened

    def live(self) -> bool:
        return bool(self._opened.live())

    def level(self) -> float:
        return float(self._opened.level())

    def mute(self, muted: bool) -> None:
        self._opened.mute(muted)

    def connect(self, relay: CallJoined, report: Callable[[str, str], None]) -> _Peer:
        turn = {"urls": relay.turn_urls, "username": relay.username, "credential": relay.credential}
        callback = create_proxy(lambda kind, text: guarded(report, kind, text))
        try:
            peer = self._opened.connect(json.dumps([turn] if relay.turn_urls else []), callback)
        except JsException:  # this browser cannot use the relay's address
            peer = self._opened.connect("[]", callback)
        return _Peer(peer, callback)

    def ring(self, keys: Iterable[str]) -> None:
        self._script.ring(" ".join(keys))

    def close(self) -> None:
        self.ring(())
        self._opened.close()


class _Peer:
    def __init__(self, peer: Any, callback: Any) -> None:
        self._peer, self._callback = peer, callback

    def __getattr__(self, name: str) -> Any:
        return getattr(self._peer, name)

    def close(self) -> None:
        self._peer.close()
        self._callback.destroy()
