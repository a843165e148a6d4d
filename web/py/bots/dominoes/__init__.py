"""The dominoes bot: deal the unseen tiles many times over, and try each move in each deal."""

from __future__ import annotations

from typing import NamedTuple

from ...engines.core import View
from ...engines.dominoes.state import Seen
from ...engines.dominoes.tiles import BY_NAME
from ..effort import Effort, Scored
from ..plugin import GameBot
from .bits import INDEX, PIPS, TILES, count
from .guess import deals, places
from .search import Round


class Budget(NamedTuple):
    deals: int
    careful: bool = False  # reads the others' choices, and expects good play of its own side
    solved: int = 0  # with no bank and at most this many tiles in all hands, search exactly


BUDGETS = {3: Budget(2), 4: Budget(48), 5: Budget(1000, careful=True, solved=10)}


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    moves = effort.chance.shuffled(view.moves)
    if len(moves) == 1 or effort.level == 1:
        return [Scored(move, 0.0) for move in moves]
    moves.sort(key=lambda move: -PIPS[INDEX[move[:3]]])
    if effort.level == 2:
        return [Scored(move, 0.0) for move in moves]
    values = _sample(view, moves, BUDGETS[effort.level], effort)
    return sorted(map(Scored, moves, values), key=lambda scored: -scored.value)


def _sample(view: View[Seen], moves: list[str], budget: Budget, effort: Effort) -> list[float]:
    seat, rest = view.seat, Round(view, budget.careful)
    assert seat is not None
    outcomes = [_outcome(view.table["line"], move) for move in moves]
    totals = dict.fromkeys(outcomes, 0.0)
    played = 0
    for hands, bank in deals(view, places(view, budget.careful), effort.chance):
        exact = not bank and count(sum(hands)) <= budget.solved
        for outcome in totals:
            tile, a, b = outcome
            after = list(hands)
            after[seat] -= 1 << tile
            if exact:
                totals[outcome] += rest.solve(after, a, b, seat, -1.0, 1.0)
            else:
                # A playout lays a tile that fits both ends on the first, so alternate them.
                a, b = (a, b) if played % 2 else (b, a)
                totals[outcome] += rest.play_out(after, bank, a, b, seat)
        played += 1
        nothing_hidden = exact and view.seats == 2
        if played == budget.deals or len(totals) == 1 or nothing_hidden or effort.out_of_time():
            break
    return [totals[outcome] / played for outcome in outcomes]


def _outcome(line: list[str], move: str) -> tuple[int, int, int]:
    """The tile, and the two ends that it leaves."""
    tile = INDEX[move[:3]]
    if not line:
        return (tile, *TILES[tile])
    ends = [BY_NAME[line[0]][0], BY_NAME[line[-1]][1]]
    side = move.endswith("right")
    ends[side] = PIPS[tile] - ends[side]
    return tile, max(ends), min(ends)


PLUGIN = GameBot(score)
