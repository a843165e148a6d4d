"""How long a bot may think in play, on one device and online alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engines.core import View
from . import choose

TIME_CAP = 4.0  # s; no level needs so long on a modest laptop
CLOCK_SHARE = 30  # with a clock, a move gets this fraction of what is left
BOT_PAUSE = 0.45  # s that a bot's move takes at least, since an instant reply is hard to follow


class BotJob(NamedTuple):
    """A request for one action: the arguments of `choose`."""

    view: View[Any]
    level: int
    seed: str
    time_cap: float = TIME_CAP

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return "bots"

    @classmethod
    def from_plain(cls, fields: list[Any]) -> BotJob:
        return cls(View.from_plain(fields[0]), *fields[1:])

    def run(self) -> str:
        return choose(self.game, self.view, self.level, self.seed, self.time_cap)

    def result_from_plain(self, plain: Any) -> str:
        return str(plain)


def time_cap(clocks: Sequence[int] | None, turn: int | None) -> float:
    """An answer out of turn is charged to the running clock, so that clock sets the cap too."""
    if not clocks or turn is None:
        return TIME_CAP
    return min(TIME_CAP, clocks[turn] / 1000 / CLOCK_SHARE)
