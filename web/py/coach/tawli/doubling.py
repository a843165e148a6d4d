"""Reasons about the cube. Chances are the net's, for the seat to act."""

from __future__ import annotations

from ...bots.tawli import cube
from ...engines.core import View
from ...engines.tawli.state import ANSWER, Seen, board_seen
from ..verdict import Reason

FAULTS = {"roll": "missed_double", "double": "early_double", "take": "bad_take", "drop": "bad_drop"}
MERITS = {"roll": "waits", "double": "doubles", "take": "takes", "drop": "drops"}
SOME_MARS = 5  # per cent


def percent(chance: float) -> int:
    return round(100 * chance)


def cube_fault(view: View[Seen], played: str) -> Reason:
    """Of an action that is the worse of the two."""
    facts = _chances(view)
    too_good = played == "double" and _too_good(view, facts)
    return Reason("too_good" if too_good else FAULTS[played], facts)


def cube_merit(view: View[Seen], action: str) -> Reason | None:
    choices = cube.choices(view)
    if choices[action] < max(choices.values()):
        return None
    facts = _chances(view)
    too_good = action == "roll" and _too_good(view, facts)
    return Reason("plays_on" if too_good else MERITS[action], facts)


def _too_good(view: View[Seen], facts: dict[str, int]) -> bool:
    """Whether playing on for a mars is worth more than the point that a drop would give."""
    found = cube.prospects(view, view.turn or 0)
    return min(found) > 1 and facts["mars"] >= SOME_MARS


def _chances(view: View[Seen]) -> dict[str, int]:
    """`win` is the seat's chance, and `mars` the doubler's chance of one, both in per cent."""
    answering = view.table["phase"] == ANSWER
    win = mars = 0.0
    for ways, chances in cube.chances_by_roll(board_seen(view.table, (view.turn or 0) ^ answering)):
        win += ways * chances.win / 36
        mars += ways * chances.mars / 36
    return {"win": percent(1 - win if answering else win), "mars": percent(mars)}
