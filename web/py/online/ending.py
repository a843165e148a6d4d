"""A finished match that the host keeps for the players who have not heard how it ended."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..engines.core.reading import check_list
from ..match.record import MAX_SEATS
from .fields import hexed
from .ports import Crypto
from .referee import Referee

MAX_ENDINGS = 4


class Ending(NamedTuple):
    referee: Referee
    unheard: list[str]  # keys

    def plain(self) -> list[Any]:
        return [self.referee.plain(), self.unheard]


def read_ending(value: object, game: str, crypto: Crypto) -> Ending:
    referee, unheard = check_list(value, 2, 2, "endings")
    keys = [hexed(key, "endings") for key in check_list(unheard, 0, MAX_SEATS, "endings")]
    return Ending(Referee.restore(referee, game, crypto), keys)
