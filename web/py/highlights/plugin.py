"""What a game's module in `highlights` exports as `PLUGIN`, and the way to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engines.core import CHANCE, View
from ..engines.core.registry import plugin
from ..match import Match
from ..match.match import SEAT_ACTIONS


class Highlight(NamedTuple):
    kind: str
    seat: int  # who did it, or whom it befell
    facts: Mapping[str, int | str]  # nothing that a spectator could not see


@dataclass(frozen=True)
class GameHighlights:
    kinds: tuple[str, ...]  # the most telling first
    find: Callable[[View[Any], View[Any], int], Iterable[Highlight]]  # the views, and who acted


def _plugin(game: str) -> GameHighlights:
    try:
        return plugin("highlights", game, GameHighlights)
    except ModuleNotFoundError as error:
        if error.name != f"{__package__}.{game}":
            raise
        return GameHighlights((), lambda *_: ())


def kinds(game: str) -> tuple[str, ...]:
    return _plugin(game).kinds


def highlights(before: View[Any], after: View[Any]) -> list[Highlight]:
    """Of one step, the most telling first. Every seat's views give the same."""
    if after.actor is None or after.actor == CHANCE or after.action in SEAT_ACTIONS:
        return []
    game = _plugin(after.game)
    found = game.find(before, after, after.actor)
    return sorted(found, key=lambda each: game.kinds.index(each.kind))


def of_match(match: Match) -> Iterator[tuple[int, Highlight]]:
    """Every highlight so far, with the number of its step."""
    before = match.view(None, 0)
    for at in range(1, len(match.steps)):
        after = match.view(None, at)
        yield from ((at, each) for each in highlights(before, after))
        before = after
