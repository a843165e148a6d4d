"""What a game's package in `coach` exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..bots.effort import Effort
from ..engines.core import View
from ..engines.core.registry import STANDARD, plugin
from .verdict import Line, Reason


class Judgement(NamedTuple):
    """A game's part of a `Verdict`."""

    best: str
    loss: float
    mark: str
    reason: Reason | None
    advantage: float
    slip: float = 0


def _listed(_view: View[Any], played: str, answers: Sequence[str]) -> bool:
    return played in answers


# Given the view that a seat acted on, and its action. None if it had no choice.
Judge = Callable[[View[Any], str, Effort], "Judgement | None"]
Lines = Callable[[View[Any], Effort], list[Line]]  # best first


class DeeperLook(NamedTuple):
    """The coach on level 6's values."""

    judge: Judge
    lines: Lines | None = None


@dataclass(frozen=True)
class GameCoach:
    judge: Judge
    # What is good about a hint's action. None if no reason fits.
    explain: Callable[[View[Any], str], Reason | None]
    half_loss: float  # a decision that loses this much is half accurate
    # Whether an action comes to the same as one of a puzzle's answers.
    solves: Callable[[View[Any], str, Sequence[str]], bool] = _listed
    # Given the views before and after a step of chance: whose it was, and its gain.
    luck: Callable[[View[Any], View[Any]], tuple[int, float] | None] | None = None
    lines: Lines | None = None
    variants: Mapping[str, GameCoach] = field(default_factory=dict)  # those with their own
    deeper: Callable[[], DeeperLook] | None = None  # a function, so that it loads on request


def coach_for(view: View[Any]) -> GameCoach:
    """The variant's own coach, else its game's."""
    coach = plugin("coach", view.game, GameCoach)
    return coach.variants.get(view.options.get("variant", STANDARD), coach)
