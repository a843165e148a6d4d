"""The bot's own tables of ends, lays and stakes, laid out as `round.h` reads them."""

from __future__ import annotations

from ctypes import Structure, c_float, c_int32, c_void_p
from functools import cache

import numpy as np
from numpy.typing import NDArray

from joodi import Match
from joodi.bots.dominoes.bits import PIPS, SUIT, TILES
from joodi.bots.dominoes.deep.open_ends import open_ends
from joodi.bots.dominoes.deep.stakes import stake
from joodi.bots.dominoes.search import OPENERS_EDGE, SPREAD
from joodi.engines.core import Options
from joodi.engines.dominoes.aznif import MOST_DRAWS
from joodi.engines.dominoes.layout import Layout
from joodi.engines.dominoes.tiles import opening_rank

MOST_SCORES = 8  # different ones that the next tile can make


class Setting(Structure):
    _fields_ = (
        *((name, c_int32) for name in ("seats", "teams", "hand", "target", "early", "forced")),
        ("scores", c_int32 * 4),
        ("stake", c_int32 * 4),
        ("swing", c_float * 4),
    )


class Rules(Structure):
    _fields_ = (
        *((name, c_int32) for name in ("aznif", "most_draws", "edge", "spread", "doubles")),
        ("suit", c_int32 * len(SUIT)),
        ("pips", c_int32 * len(TILES)),
        ("rank", c_int32 * len(TILES)),
        ("ends", c_void_p),
        ("lays", c_void_p),
    )


def setting(seats: int, options: Options, scores: list[int]) -> Setting:
    """`scores` has one for each seat; a team takes its first seat's. All 0 is the first round."""
    view = Match.new("dominoes", seats, "setting", options).view(0)
    teams, target = max(view.table["teams"]) + 1, view.options["target"]
    kinds, swings = zip(*(stake(scores[:teams], team, target) for team in range(teams)))
    early = view.options.get("early_block", False)
    table = (seats, teams, len(view.table["hand"]), target, early, not any(scores[:teams]))
    return Setting(*table, tuple(scores), kinds, swings)


def rules(aznif: bool) -> Rules:
    ranked = sorted(TILES, key=opening_rank)
    return Rules(
        aznif,
        MOST_DRAWS if aznif else len(TILES),
        OPENERS_EDGE,
        SPREAD,
        sum(1 << at for at, (high, low) in enumerate(TILES) if high == low),
        tuple(SUIT),
        tuple(PIPS),
        tuple(map(ranked.index, TILES)),
        *(table.ctypes.data for table in _ends_and_lays(aznif)),
    )


@cache  # which also keeps the arrays alive
def _ends_and_lays(aznif: bool) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
    queue = [open_ends(Layout(), aznif)]
    places, rows = {queue[0]: 0}, []
    lays: list[tuple[int, int, int]] = []
    for ends in queue:
        first = [len(lays)]
        for tile in range(len(TILES)):
            for _, covered, after in ends.lays.get(tile, ()):
                if after not in places:
                    places[after] = len(queue)
                    queue.append(after)
                lays.append((tile, covered, places[after]))
            first.append(len(lays))
        scoring = [*ends.scoring, *[(0, 0)] * MOST_SCORES][:MOST_SCORES]
        head = [ends.fits, ends.numbers, ends.points, len(ends.scoring)]
        rows.append([*head, *(each for pair in scoring for each in pair), *first])
    return np.array(rows, np.int32), np.array(lays, np.int16)
