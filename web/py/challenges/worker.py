"""The worker's entry for the other side's moves in a challenge."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..bots.jobs import serve
from ..match import Match
from .attempt import reply
from .level import levels


class ReplyJob(NamedTuple):
    """A request for the other side's next action in an attempt at a level."""

    game: str
    level_id: str
    record: str  # as `Match.dumps` gives it

    @property
    def layer(self) -> str:
        return "challenges"

    @classmethod
    def from_plain(cls, fields: list[Any]) -> ReplyJob:
        return cls(*fields)

    def run(self) -> str:
        level = next(level for level in levels(self.game) if level.id == self.level_id)
        return reply(level, Match.loads(self.record))

    def result_from_plain(self, plain: Any) -> str:
        return str(plain)


def answer(request: str) -> str:
    return serve(request, ReplyJob)
