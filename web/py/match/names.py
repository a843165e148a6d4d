"""The name that a player gives to people on other devices."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain, count

from ..engines.core.reading import check_text

MAX_NAME = 24
_JOINERS = "\u200c\u200d"  # unprintable, but Kurdish names and emoji need them
_ORNAMENTS = re.compile(f"[ {_JOINERS}\u0640\u064b-\u0652]")  # with tatweel and vowel marks


def read_name(value: object) -> str:
    """A name without the controls that could reorder or hide the text around it.

    Reading it again changes nothing, which is how other devices check it.
    """
    spaced = " ".join(check_text(value, 255, "name").split())
    kept = "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)
    return " ".join(kept.split())[:MAX_NAME].strip()


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one that is taken."""
    used = set(map(_look, taken))
    numbered = (f"{name[: MAX_NAME - 3].strip()} {number}".strip() for number in count(2))
    return next(each for each in chain([name], numbered) if _look(each) not in used)


def _look(name: str) -> str:
    return _ORNAMENTS.sub("", name).casefold()
