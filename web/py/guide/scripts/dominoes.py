"""A whole round, in which each side has to draw."""

from __future__ import annotations

import json

from ..script import Script, Step

BANK = "2-0 5-4 4-1 0-0 1-1 2-1 2-2 3-1 4-0 4-3 5-0 5-5 6-0 6-4"
DEAL = {
    "hands": [
        ["6-6", "6-2", "5-3", "5-2", "5-1", "3-3", "3-2"],
        ["6-5", "6-3", "6-1", "4-4", "4-2", "3-0", "1-0"],
    ],
    "bank": BANK.split(),
    "lead": "6-6",
}


def _lay(name: str, action: str, *first: str) -> Step:
    tile, side = action.split()
    return Step(name, first=first, do=(action,), touch=(f"tile:{tile}", f"end:{side}"))


STEPS = (
    Step("aim", json.dumps(DEAL)),
    _lay("lead", "6-6 left"),
    _lay("match", "3-2 right", "6-3 right"),
    _lay("both_ends", "5-2 right", "6-5 left"),
    Step("they_drew", first=("draw", "draw", "5-4 right")),
    _lay("raised", "5-1 left"),
    Step("stuck", first=("1-0 left",)),
    _lay("drawn", "4-1 right", "draw"),
    _lay("double", "3-3 left", "3-0 left"),
    _lay("plan", "6-2 right", "6-1 right"),
    _lay("go_out", "5-3 left", "4-2 right"),
)
PLUGIN = Script({"target": 0}, STEPS)
