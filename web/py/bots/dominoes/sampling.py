"""Each move's value in deal after deal of the unseen tiles, for the bot and the coach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ...engines.core import Chance, View
from ...engines.dominoes.state import Seen, as_aznif
from .aznif import AznifRound
from .bits import count
from .guess import deals, places
from .search import Round


class Budget(NamedTuple):
    deals: int
    careful: bool = False  # reads the others' choices, and expects good play of its own side
    solved: int = 0  # with no bank and at most this many tiles in all hands, search exactly


def round_of(view: View[Seen], careful: bool = False) -> Round | AznifRound:
    return (AznifRound if as_aznif(view.table) else Round)(view, careful)


def trials(
    view: View[Seen], moves: Sequence[str], budget: Budget, chance: Chance
) -> Iterator[list[float]]:
    """A value for each move, for each deal. One deal only, if another could change nothing."""
    seat, rest = view.seat, round_of(view, budget.careful)
    assert seat is not None
    outcomes: list[Any] = [rest.outcome(move) for move in moves]
    distinct = list(dict.fromkeys(outcomes))
    solved: dict[tuple[int, ...], list[float]] = {}  # late in a round the same deals recur
    dealt = islice(deals(view, places(view, budget.careful), chance), budget.deals)
    for number, (hands, bank) in enumerate(dealt):
        exact = not bank and count(sum(hands)) <= budget.solved
        values = solved.get(tuple(hands)) if exact else None
        if values is None:
            found = {}
            for outcome in distinct:
                after = list(hands)
                after[seat] -= 1 << outcome[0]
                found[outcome] = rest.value(after, bank, outcome, exact, number)
            values = [found[outcome] for outcome in outcomes]
            if exact:
                solved[tuple(hands)] = values
        yield values
        if len(distinct) == 1 or (exact and view.seats == 2):
            return
