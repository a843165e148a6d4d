"""Wins and losses over the family's own matches. It needs no browser."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..locales import listing
from ..regulars.cast import REGULARS
from ..storage.saved import Saved
from .phrases import name_of, regular_name

WINS, DRAWS, LOSSES = range(3)


def head_to_head(history: Iterable[Saved]) -> dict[tuple[str, str, str], list[int]]:
    """`[wins, draws, losses]` by game, person and opponents.

    A match counts once, for the person whose name sorts first, so that swapping seats keeps a row.
    """
    rows: dict[tuple[str, str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
    for saved in history:
        names = [_name(saved, seat) for seat in range(len(saved.players))]
        people = [seat for seat, player in enumerate(saved.players) if not player.bot]
        if saved.turn is not None or not people or saved.solo or saved.imported:
            continue
        seat = min(people, key=names.__getitem__)
        others = listing(sorted({name for other, name in enumerate(names) if other != seat}))
        drawn = len(saved.winners) in (0, len(names))
        outcome = DRAWS if drawn else WINS if seat in saved.winners else LOSSES
        outcome = LOSSES if seat in saved.left else outcome
        rows[saved.game, names[seat], others][outcome] += 1
    return dict(rows)


def _name(saved: Saved, seat: int) -> str:
    player = saved.players[seat]
    if player.bot:
        return regular_name(REGULARS[player.bot])
    return name_of(saved.players, seat)
