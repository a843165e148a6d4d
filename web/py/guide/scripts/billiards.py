"""The break, and the last four pots of a rack. Each shot has a position of its own."""

from __future__ import annotations

import json
from functools import partial

from ...engines.billiards.state import Seen
from ...engines.billiards.table import CUE, EIGHT
from ...engines.core import View
from ..script import Script, Step

RACK = {
    0: (4353, 4953), 12: (14859, 4953), 1: (15356, 5241), 2: (15356, 4664),
    14: (15855, 5530), 8: (15854, 4953), 10: (15856, 4377), 5: (16352, 5818),
    7: (16352, 5241), 6: (16353, 4666), 15: (16353, 4090), 3: (16852, 6104),
    9: (16852, 5529), 4: (16851, 4953), 13: (16851, 4376), 11: (16851, 3802),
}  # fmt: skip
SOLIDS = {1: (16600, 3200), 2: (18500, 8700), 3: (10000, 1300)}
OTHERS = {8: (2200, 7900), 10: (6500, 1200), 12: (12500, 9000), 13: (4200, 4300), 15: (15500, 5600)}


def _late(cue: tuple[int, int], *solids: int, turn: int = 0) -> str:
    balls = {CUE: cue, **{ball: SOLIDS[ball] for ball in solids}, **OTHERS}
    return json.dumps({"balls": balls, "groups": ["solids", "stripes"], "turn": turn})


def _pots(ball: int | None, view: View[Seen]) -> bool | None:
    """With no foul, and without losing the rack. A break need only touch a ball."""
    last = view.table["last"]
    if last is None or not view.action.startswith("shoot"):
        return None
    if ball is None:
        return bool(last["first"]) and not view.result
    lost = view.result is not None and view.actor not in view.result.winners
    return any(pot[0] == ball for pot in last["pots"]) and not (last["foul"] or lost)


STEPS = (
    Step(
        "break",
        json.dumps({"balls": RACK, "breaking": True}),
        do=("shoot 0 1100 0 0",),
        goal=partial(_pots, None),
        touch=("power",),
    ),
    Step("groups", _late((14100, 5700), 1, 2, 3), show=("ball:1", "ball:2", "ball:3")),
    Step(
        "power",
        do=("shoot 31500 270 0 0",),
        goal=partial(_pots, 1),
        touch=("power",),
        show=("ball:1", "pocket:2"),
    ),
    Step(
        "aim",
        _late((14000, 7800), 2, 3),
        do=("shoot 730 200 0 0",),
        goal=partial(_pots, 2),
        show=("ball:2", "pocket:5"),
    ),
    Step(
        "in_hand",
        _late((14000, 3000), 3, turn=1),
        first=("shoot 33303 150 0 0",),
        do=("place 9900 3800", "shoot 27229 200 0 0"),
        goal=partial(_pots, 3),
        touch=("ball:0",),
        show=("ball:3", "pocket:1"),
    ),
    Step(
        "eight",
        _late((5600, 5800)),
        do=("call 3", "shoot 15000 200 0 0"),
        goal=partial(_pots, EIGHT),
        show=("ball:8", "pocket:3"),
    ),
)
PLUGIN = Script({"racks": 1}, STEPS)
