"""The small values that messages are made of, and their checks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from itertools import chain, count

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_dict, check_list, check_text

MAX_NAME = 24
MAX_NUMBER = 2**53
_HEX = re.compile("[0-9a-f]*")
_JOINERS = "\u200c\u200d"  # unprintable, but Kurdish names and emoji need them
_ORNAMENTS = re.compile(f"[ {_JOINERS}\u0640\u064b-\u0652]")  # with tatweel and vowel marks


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def digest(*parts: object) -> str:
    return sha256(compact(parts).encode()).hexdigest()


def hexed(value: object, field: str, size: int = 32) -> str:
    """So many bytes, in hexadecimal."""
    if not isinstance(value, str) or len(value) != 2 * size or not _HEX.fullmatch(value):
        raise RecordError("bad_field", field=field)
    return value


def hexed_or_blank(value: object, field: str, size: int = 32) -> str:
    return "" if value == "" else hexed(value, field, size)


def read_name(value: object) -> str:
    """A name without the controls that could reorder or hide the text around it."""
    spaced = " ".join(check_text(value, 255, "name").split())
    kept = "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)
    return kept[:MAX_NAME].strip()


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one that is taken."""
    used = set(map(_look, taken))
    numbered = (f"{name[: MAX_NAME - 3].strip()} {number}".strip() for number in count(2))
    return next(each for each in chain([name], numbered) if _look(each) not in used)


def _look(name: str) -> str:
    return _ORNAMENTS.sub("", name).casefold()


def read_actions(value: object) -> list[str]:
    """An optional list of kinds of action."""
    return [check_text(each, 64, "knows") for each in check_list(value or [], 0, 64, "knows")]


def read_options(value: object) -> dict[str, Value]:
    options = check_dict(value, "options")
    for choice in check_list(list(options.values()), 0, 32, "options"):
        if not isinstance(choice, (int, str)):
            raise RecordError("bad_field", field="options")
    return options
