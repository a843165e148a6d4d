"""An action in a few words, before there is a view in which a table could show it."""

from __future__ import annotations

import re

from ..locales import has, notation, t

_CARD = re.compile(r"\b([A2-9TJQK])([SHCD])\b|\bJK\b")
_SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


def action_words(action: str) -> str:
    """A verb is translated, with any cards after it. Anything else is the game's notation."""
    verb = action.partition(" ")[0]
    if not has(f"online.action.{verb}"):
        return notation(action.removesuffix(" left").removesuffix(" right"))
    cards = " ".join(map(_card, _CARD.finditer(action)))
    return t(f"online.action.{verb}") + (f" {notation(cards)}" if cards else "")


def _card(found: re.Match[str]) -> str:
    return found[1].replace("T", "10") + _SUITS[found[2]] if found[1] else "★"
