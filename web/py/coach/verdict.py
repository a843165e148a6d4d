"""What the coach says. All of it is plain JSON values, so that it can be sent and stored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

MARKS = ("inaccuracy", "mistake", "blunder")
FIGURES = "figures"  # the reason where no other fits: its facts are the two actions' worths


class Reason(NamedTuple):
    code: str
    facts: dict[str, Any]


class Verdict(NamedTuple):
    seat: int
    step: int  # in `match.steps`; the seat decided on `match.view(seat, step - 1)`
    played: str
    best: str
    loss: float  # 0 or more, in the game's own unit
    mark: str  # blank, or one of MARKS
    reason: Reason | None  # always there with a mark
    accuracy: float  # from 0 to 1
    advantage: float  # for this seat after its action, as far as it could see: from -1 to 1
    slip: float = 0  # what the hand lost of the chosen shot's worth; no part of `loss`

    @classmethod
    def from_plain(cls, fields: Sequence[Any]) -> Verdict:
        verdict = cls(*fields)
        return verdict._replace(reason=verdict.reason and Reason(*verdict.reason))


class Luck(NamedTuple):
    seat: int
    step: int
    gain: float  # over an average roll, in the unit of `Verdict.loss`
    notable: bool = False  # whether it is worth a word of its own


class Line(NamedTuple):
    """One of the best ways to go on."""

    actions: list[str]
    worth: float  # for the seat to act: pawns in chess, points a round in tawli
    mate: int = 0  # moves to a mate: by the seat to act, or below 0 against it


def mark_for(loss: float, limits: Sequence[float]) -> str:
    """`limits` has the least loss of each of MARKS."""
    reached = [mark for mark, least in zip(MARKS, limits) if loss >= least]
    return reached[-1] if reached else ""


def figures(best: float, played: float) -> Reason:
    return Reason(FIGURES, {"best": round(best, 3), "played": round(played, 3)})
