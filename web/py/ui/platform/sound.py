"""Playing sounds, and vibrating."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from ...render.sounds import RATE, samples
from .device import settings

BUZZ_MS = {"tile": 8, "wood": 8, "capture": 20, "pocket": 20, "refuse": 40, "alert": 60, "win": 80}
_scale = 1.0


def scale(factor: float) -> None:
    """Of the sounds to come. They are all too short for it to matter to one that is playing."""
    global _scale
    _scale = factor


def play(name: str, volume: float = 1.0) -> None:
    # Until the player has touched the page, browsers refuse sound and vibration, and log it.
    if not getattr(getattr(window.navigator, "userActivation", None), "hasBeenActive", True):
        return
    with suppress(JsException, AttributeError):
        if settings.get("vibration") and name in BUZZ_MS:
            window.navigator.vibrate(BUZZ_MS[name])
    with suppress(JsException, AttributeError):
        if settings.get("sound"):
            audio = _audio()
            source, gain = audio.createBufferSource(), audio.createGain()
            source.buffer, gain.gain.value = _buffer(name), volume * _scale
            source.connect(gain).connect(audio.destination)
            source.start()


def prepare(*names: str) -> None:
    """Compute these now: in the middle of an animation, that would make a frame late."""
    with suppress(JsException, AttributeError):
        if settings.get("sound"):
            for name in names:
                _buffer(name)


def unlock(_event: object) -> None:
    """Safari starts audio only from within a tap."""
    with suppress(JsException, AttributeError):
        if settings.get("sound") and _audio().state != "running":
            _audio().resume()


@cache
def _audio() -> Any:
    return window.AudioContext.new()


@cache
def _buffer(name: str) -> Any:
    wave = samples(name)
    buffer = window.AudioBuffer.new(length=len(wave), sampleRate=RATE)
    buffer.getChannelData(0).set(to_js(memoryview(wave)))
    return buffer
