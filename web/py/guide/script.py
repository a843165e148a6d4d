"""What a game's module in `guide/scripts` exports as `PLUGIN`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ..engines.core import Options, View
from ..engines.core.registry import plugin


@dataclass(frozen=True)
class Step:
    """One sentence. With neither `do` nor `until`, the player only reads it."""

    name: str  # its text is `guide_<game>.<name>`
    position: str = ""  # the table is set up afresh
    first: tuple[str, ...] = ()  # rolls, the opponent's actions and forced ones, played before it
    do: tuple[str, ...] = ()  # the player's action; with a `goal`, one way to meet it
    # Judges the view after any legal action. None is for one that only prepares, such as a call.
    goal: Callable[[View[Any]], bool | None] | None = None
    # For what is no action, such as arranging a hand. It is given the keys of the table's spots.
    until: Callable[[Collection[str]], bool] | None = None
    touch: tuple[str, ...] = ()  # the spots and controls to tap, in order
    show: tuple[str, ...] = ()  # the spots that the sentence speaks of

    @property
    def only_read(self) -> bool:
        return not (self.do or self.until)


@dataclass(frozen=True)
class Script:
    """The player has seat 0, and wins with the last step."""

    options: Options
    steps: Sequence[Step]
    arrows: bool = False  # whether the table draws each move that is asked for, as it does a hint
    # Whether an action teaches the same as the script's, which is then played in its place.
    same: Callable[[str, str], bool] = operator.eq


def script_of(game: str) -> Script:
    return plugin("guide.scripts", game, Script)
