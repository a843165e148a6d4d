"""A match, or one round of it, as a spectator saw it, for asking what one seat did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engines.core import View
from ..highlights import Highlight, highlights
from ..match import Match


class Moment(NamedTuple):
    view: View[Any]
    highlights: list[Highlight]


def moments(match: Match) -> Iterator[Moment]:
    before = match.view(None, 0)
    yield Moment(before, [])
    for at in range(1, len(match.steps)):
        after = match.view(None, at)
        yield Moment(after, highlights(before, after))
        before = after


@dataclass(frozen=True)
class Story:
    moments: Sequence[Moment]
    seat: int

    @property
    def views(self) -> list[View[Any]]:
        return [moment.view for moment in self.moments]

    @property
    def last(self) -> View[Any]:
        return self.moments[-1].view

    @property
    def won(self) -> bool:
        return self.last.result is not None and self.seat in self.last.result.winners

    @property
    def rounds(self) -> Iterator[Story]:
        """Those that were played to their end, in a game whose table has an `ending`."""
        start = 0
        for end, moment in enumerate(self.moments, 1):
            if moment.view.table["ending"]:
                yield Story(self.moments[start:end], self.seat)
                start = end

    def facts(self, *kinds: str) -> list[Any]:
        """Those of each of the seat's highlights of these kinds."""
        found = (each for moment in self.moments for each in moment.highlights)
        return [each.facts for each in found if each.seat == self.seat and each.kind in kinds]

    def did(self, kind: str, **facts: object) -> bool:
        return any(facts.items() <= each.items() for each in self.facts(kind))
