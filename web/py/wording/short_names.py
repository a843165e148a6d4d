"""What people are called where a whole name has no room."""

from __future__ import annotations

from collections.abc import Sequence

from ..match import Player

ROOM = 12  # letters
# None of these is a name without the word after it.
PREFIXES = {"أبو", "ابو", "أم", "ام", "عبد", "ابن", "بن", "حجي", "abu", "umm", "um", "abd", "al"}


def shortened(players: Sequence[Player]) -> list[Player]:
    """Each keeps the first words of their name, and as many as tell them from the others."""
    names = [player.name.split() for player in players]
    return [each._replace(name=_short(words, names)) for each, words in zip(players, names)]


def _short(words: list[str], everyone: list[list[str]]) -> str:
    for count in range(1, len(words)):
        start = words[:count]
        shared = any(other != words and other[:count] == start for other in everyone)
        more_fits = len(" ".join(words[: count + 1])) <= ROOM
        if not (shared or more_fits or start[-1].lower() in PREFIXES):
            return " ".join(start)
    return " ".join(words)
