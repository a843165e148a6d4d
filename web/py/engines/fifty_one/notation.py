"""Actions as text, and as bytes for a link."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..core import IllegalAction
from .cards import FACES

_CARD = "(?:[A2-9TJQK][SHCD]|JK)"
_GROUP = f"{_CARD}(?: {_CARD})*"
_NUMBER = "(?:0|[1-9][0-9]?)"
_ACTION = re.compile(
    f"draw|take|konkan|discard {_CARD}|meld {_GROUP}(?:, {_GROUP})*"
    f"|add {_NUMBER} {_CARD}(?: low| high)?|swap {_NUMBER} {_CARD}(?: {_CARD})?"
)
# Each word packs into one byte. `draw` packs into none, and a discard into its card alone.
# A new word goes last, so that old links keep their meaning.
_WORDS = (*FACES, "take", "meld", ",", "add", "swap", "low", "high", *map(str, range(100)))
_WORDS += ("konkan",)
_BYTES = {word: byte for byte, word in enumerate(_WORDS)}
_AS_TEXT = b"\xfe"


class Action(NamedTuple):
    verb: str
    groups: tuple[tuple[str, ...], ...] = ()  # several only for "meld"
    number: int = 0  # of a meld on the table
    end: str = ""

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for group in self.groups for card in group)


def parse(text: str) -> Action:
    if not _ACTION.fullmatch(text):
        raise IllegalAction("unreadable")
    verb, _, rest = text.partition(" ")
    if verb in ("add", "swap"):
        number, *words = rest.split()
        end = words.pop() if words[-1] in ("low", "high") else ""
        return Action(verb, (tuple(words),), int(number), end)
    return Action(verb, tuple(tuple(group.split()) for group in rest.split(",") if group))


def tidy(text: str) -> str:
    """Cards in either case, `10H` for `TH`, and any spacing round the commas."""
    words = text.replace(",", " , ").split()
    cards = (re.sub("^10(?=.)", "T", word.upper()) for word in words)
    tidied = (card if card in FACES else word for word, card in zip(words, cards))
    return " ".join(tidied).replace(" ,", ",")


def pack(action: str) -> bytes:
    if not _ACTION.fullmatch(action):
        return _AS_TEXT + action.encode()
    words = action.replace(",", " ,").split()
    return bytes(_BYTES[word] for word in words if word not in ("draw", "discard"))


def unpack(packed: bytes) -> str:
    if packed.startswith(_AS_TEXT):
        return packed[1:].decode()
    if any(byte >= len(_WORDS) for byte in packed):
        raise ValueError("not a word of 51")
    text = " ".join(_WORDS[byte] for byte in packed).replace(" ,", ",")
    return f"discard {text}" if text in FACES else text or "draw"
