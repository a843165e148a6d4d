"""The round so far, gone through again: where it stands, and the choices made on the way."""

from __future__ import annotations

from typing import NamedTuple

from ....engines.core import View
from ....engines.dominoes.layout import Layout
from ....engines.dominoes.state import Seen, SeenEvent, as_aznif, layout_of
from ....engines.dominoes.tiles import SET, name
from ..bits import INDEX, mask
from ..ends import Lay
from .open_ends import ALL, lay_on, open_ends
from .round import Round

MOST_BANKED = len(SET) // 2


class Choice(NamedTuple):
    faced: Round
    lay: Lay
    gone: int  # the tiles of the hand then that have been laid since, this one too


def replayed(view: View[Seen]) -> tuple[Round, list[list[Choice]]]:
    """Each seat's choices go back to when it last kept a drawn tile: its hand before is unknown."""
    assert view.seat is not None
    seen, aznif = view.table, as_aznif(view.table) is not None
    now, steps = _rewound(seen, aznif)
    choices: list[list[Choice]] = [[] for _ in seen["held"]]
    drew, first_round = False, seen["round"] == 1
    for event, layout in steps:
        seat, action = event["seat"], event["action"]
        now.seat, now.forced = seat, drew or (not layout.line and first_round)
        if " " not in action:
            now.show_stuck(action == "draw", kept=drew)
            if drew:
                choices[seat].clear()
        else:
            lay = lay_on(layout, INDEX[action[:3]], action[4:], aznif)
            if not now.forced and lay in now.lays(1 << lay[0]):
                made = [*choices[seat], Choice(now.dealt([], []), lay, 0)]
                choices[seat] = [each._replace(gone=each.gone | 1 << lay[0]) for each in made]
            now.show(lay)
        drew = action == "draw"
    now.seat, now.ends = view.seat, open_ends(layout_of(seen), aznif)
    now.forced = drew or (not seen["line"] and first_round)
    return now, choices


def _rewound(seen: Seen, aznif: bool) -> tuple[Round, list[tuple[SeenEvent, Layout]]]:
    """The round's start, and each event with the tiles that it faced.

    A set-up position may come with events that cannot be, and then only those after them count.
    """
    layout, held, banked = layout_of(seen), list(seen["held"]), seen["bank"]
    steps = []
    for event in reversed(seen["events"]):
        seat, action = event["seat"], event["action"]
        if " " in action:
            before = layout.without_last(action[4:])
            if before is None or _tiles(layout) - _tiles(before) != mask([action[:3]]):
                break
            if not before.line and action[4:] != "left":
                break
            layout, held[seat] = before, held[seat] + 1
        elif action == "draw":
            if held[seat] == 1 or banked == MOST_BANKED:
                break
            held[seat], banked = held[seat] - 1, banked + 1
        steps.append((event, layout))
    return Round(0, open_ends(layout, aznif), ALL - _tiles(layout), held, banked), steps[::-1]


def _tiles(layout: Layout) -> int:
    return mask(map(name, layout.tiles))
