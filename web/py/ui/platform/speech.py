"""Saying things aloud, in the device's own voice for the page's language."""

from __future__ import annotations

import asyncio
from typing import Any

from pyscript import window

from ...locales import language
from .device import settings

_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2060, 0x206A)])
_spoke = _remark_said = False  # since the last `hush`
_roll_last = False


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


def say(text: str, roll: bool = False) -> None:
    """After what is being said, unless that is a remark, which gives way.

    Where play has run ahead of the voice, what waits is dropped: a roll only for a newer roll.
    """
    global _roll_last
    if not (text and settings.get("speech") and (chosen := voice())):
        return
    if _remark_said or (_synthesis().pending and (roll or not _roll_last)):
        hush()
    _speak(text, chosen)
    _roll_last = roll


def say_if_quiet(remark: str) -> bool:
    """False while something else is being said, so that it is worth trying again."""
    global _remark_said
    if settings.get("speech") and (chosen := voice()):
        if _synthesis().speaking or _synthesis().pending:
            return False
        _speak(remark, chosen)
        _remark_said = True
    return True


def _speak(text: str, chosen: Any) -> None:
    global _spoke
    words = window.SpeechSynthesisUtterance.new(text.translate(_DIRECTION_MARKS))
    words.voice, words.lang = chosen, chosen.lang
    _synthesis().speak(words)
    _spoke = True


def hush() -> None:
    """Also when speech has been turned off in mid-sentence."""
    global _spoke, _remark_said
    if _spoke:
        _synthesis().cancel()
    _spoke = _remark_said = False
