"""The regulars' lines, and which of them have been said.

A line is the text `remarks.<voice>.<topic>.<number>`, numbered from 1.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Protocol
from zlib import crc32

from ..locales import has

SHARED = "any"  # the visitors' voice, and a regular's once their own lines are spent
RECENT_KEPT = 100  # lines


class Notes(Protocol):
    def get(self, name: str) -> object: ...
    def set(self, name: str, value: object) -> None: ...


def lines(voice: str, topic: str) -> Iterator[str]:
    numbered = (f"{voice}.{topic}.{number}" for number in count(1))
    return takewhile(lambda line: has(f"remarks.{line}"), numbered)


class Memory:
    """What was said in this match, and lately in any match on the device."""

    def __init__(self, match: Notes, device: Notes, seed: str) -> None:
        self._match, self._device, self._seed = match, device, seed

    def __contains__(self, said: str) -> bool:
        return said in _texts(self._match)

    def add(self, *said: str) -> None:
        self._match.set("said", list(dict.fromkeys([*_texts(self._match), *said])))

    def take(self, voice: str, topic: str) -> str | None:
        """Use up a line that is new to this match: the one heard longest ago, if all have been."""
        recent = _texts(self._device)

        def staleness(line: str) -> tuple[int, int]:
            heard = recent.index(line) if line in recent else -1
            return heard, crc32(f"{self._seed} {line}".encode())

        for each in (voice, SHARED):
            if unsaid := [line for line in lines(each, topic) if line not in self]:
                chosen = min(unsaid, key=staleness)
                self.add(chosen)
                others = [line for line in recent if line != chosen]
                self._device.set("said", [*others, chosen][-RECENT_KEPT:])
                return chosen
        return None


def _texts(notes: Notes) -> list[str]:
    stored = notes.get("said")
    return [each for each in stored if isinstance(each, str)] if isinstance(stored, list) else []
