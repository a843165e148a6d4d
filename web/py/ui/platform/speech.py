"""Saying things aloud, in the device's own voice for the page's language."""

from __future__ import annotations

import asyncio
from typing import Any

from pyscript import window

from ...locales import language
from .device import settings

_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2060, 0x206A)])


def _synthesis() -> Any:
    return getattr(window, "speechSynthesis", None)


def voice() -> Any:
    """None if there is none. One that needs no network is preferred."""
    voices = _synthesis().getVoices() if _synthesis() else []
    fitting = [each for each in voices if each.lang.lower()[:2] == language()]
    return max(fitting, key=lambda each: bool(each.localService), default=None)


def prepare() -> None:
    """A browser lists its voices only some time after it is first asked for them."""
    if settings.get("speech"):
        voice()


async def until_listed() -> None:
    for _ in range(20):
        if not _synthesis() or _synthesis().getVoices().length:
            return
        await asyncio.sleep(0.1)


def say(text: str) -> None:
    if not (text and settings.get("speech") and (chosen := voice())):
        return
    if _synthesis().pending:
        hush()  # play has run ahead of the voice
    words = window.SpeechSynthesisUtterance.new(text.translate(_DIRECTION_MARKS))
    words.voice, words.lang = chosen, chosen.lang
    _synthesis().speak(words)


def hush() -> None:
    if settings.get("speech") and _synthesis():
        _synthesis().cancel()
