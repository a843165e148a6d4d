"""The coach's requests to the worker."""

from __future__ import annotations

from time import monotonic
from typing import Any, NamedTuple

from ..bots import choose
from ..bots.budget import TIME_CAP
from ..bots.jobs import serve
from ..engines.core import View
from . import reviewing
from .plugin import coach_for
from .verdict import Line, Luck, Reason, Verdict

LAYER = "coach"
HINT_LEVEL = 5
SLICE = 0.5  # s after which a batch gives what it has


class VerdictJob(NamedTuple):
    view: View[Any]
    played: str
    step: int
    level: int = reviewing.LEVEL

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> VerdictJob:
        return cls(View.from_plain(fields[0]), *fields[1:])

    def run(self) -> Verdict | None:
        return reviewing.judge(self.view, self.played, self.step, TIME_CAP, self.level)

    def result_from_plain(self, plain: Any) -> Verdict | None:
        return Verdict.from_plain(plain) if plain else None


class LuckJob(NamedTuple):
    before: View[Any]
    after: View[Any]
    step: int

    @property
    def game(self) -> str:
        return self.after.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> LuckJob:
        return cls(View.from_plain(fields[0]), View.from_plain(fields[1]), fields[2])

    def run(self) -> Luck | None:
        return reviewing.luck_of(*self)

    def result_from_plain(self, plain: Any) -> Luck | None:
        return Luck(*plain) if plain else None


class BatchJob(NamedTuple):
    """Encoded jobs for verdicts and luck, in one round trip. It answers the first few of them."""

    game: str
    requests: list[str]

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> BatchJob:
        return cls(*fields)

    def run(self) -> list[str]:
        replies, deadline = [], monotonic() + SLICE
        for request in self.requests:
            replies.append(serve(request, VerdictJob, LuckJob))
            if monotonic() > deadline:
                break
        return replies

    def result_from_plain(self, plain: Any) -> list[str]:
        return list(plain)


class ExplainJob(NamedTuple):
    """What is good about an action."""

    view: View[Any]
    action: str

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> ExplainJob:
        return cls(View.from_plain(fields[0]), fields[1])

    def run(self) -> Reason | None:
        return coach_for(self.view).explain(*self)

    def result_from_plain(self, plain: Any) -> Reason | None:
        return Reason(*plain) if plain else None


class HintJob(NamedTuple):
    """Gives an action, and what is good about it."""

    view: View[Any]

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> HintJob:
        return cls(View.from_plain(fields[0]))

    def run(self) -> tuple[str, Reason | None]:
        action = choose(self.game, self.view, HINT_LEVEL, "hint", TIME_CAP)
        return action, coach_for(self.view).explain(self.view, action)

    def result_from_plain(self, plain: Any) -> tuple[str, Reason | None]:
        return plain[0], plain[1] and Reason(*plain[1])


class AnswerJob(NamedTuple):
    """Whether an action solves a puzzle."""

    view: View[Any]
    played: str
    answers: list[str]

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> AnswerJob:
        return cls(View.from_plain(fields[0]), *fields[1:])

    def run(self) -> bool:
        return coach_for(self.view).solves(*self)

    def result_from_plain(self, plain: Any) -> bool:
        return bool(plain)


class LinesJob(NamedTuple):
    view: View[Any]
    level: int = reviewing.LEVEL

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return LAYER

    @classmethod
    def from_plain(cls, fields: list[Any]) -> LinesJob:
        return cls(View.from_plain(fields[0]), *fields[1:])

    def run(self) -> list[Line]:
        return reviewing.lines(self.view, TIME_CAP, self.level)

    def result_from_plain(self, plain: Any) -> list[Line]:
        return [Line(*each) for each in plain]
