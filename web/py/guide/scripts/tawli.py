"""Three moments of one round: its start, coming home, and its last roll."""

from __future__ import annotations

import json

from ..script import Script, Step

START = {24: 2, 13: 5, 8: 3, 6: 5}
HOME = tuple(f"point:{point}" for point in range(1, 7))


def _position(own: dict[int, int], other: dict[int, int], *dice: int) -> str:
    return json.dumps({"checkers": [own, other], "mover": 0, "phase": "move", "dice": dice})


STEPS = (
    Step("way", _position(START, START, 3, 1), show=("point:24",)),
    Step("home", show=HOME),
    Step("move", do=("8/5 6/5",)),
    Step("closed", show=("point:5",)),
    Step("hit", first=("6-2", "24/18 13/11", "6-1"), do=("13/7* 8/7",)),
    Step("enter", first=("6-5",), show=("point:5", "point:6")),
    Step(
        "bear_off",
        _position(
            {9: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 1}, {10: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2}, 6, 4
        ),
        do=("9/5 6/off",),
    ),
    Step("double", _position({2: 4}, {4: 2, 3: 2, 2: 1}, 2, 2), do=("2/off(4)",)),
)
PLUGIN = Script({"target": 1}, STEPS, arrows=True)
