"""Requests to the worker, and the JSON that carries them there and back."""

from __future__ import annotations

import json
from typing import Any, NamedTuple, Protocol, TypeVar

from ..engines.core import Chance, View
from .effort import Effort, Verdict
from .plugin import bot_for

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Job(Protocol[R_co]):
    """A named tuple of views and JSON values. `run` gives a result of JSON values too."""

    @property
    def game(self) -> str:
        """The game whose code the worker must load."""

    @property
    def layer(self) -> str:
        """The package whose `worker.py` takes this kind of job."""

    @classmethod
    def from_plain(cls, fields: list[Any]) -> Job[R_co]: ...

    def run(self) -> R_co: ...

    def result_from_plain(self, plain: Any) -> R_co: ...


class Worker(Protocol):
    """Where jobs run: another thread, in the browser."""

    async def run(self, job: Job[R]) -> R: ...


def encode(job: Job[Any]) -> str:
    return json.dumps([type(job).__name__, job], default=View.plain)


def serve(request: str, *kinds: type[Job[Any]]) -> str:
    """In the worker: decode a job of one of these kinds, run it, and encode its result."""
    name, fields = json.loads(request)
    kind = {each.__name__: each for each in kinds}[name]
    return json.dumps(kind.from_plain(fields).run())


def decode_result(job: Job[R_co], reply: str) -> R_co:
    return job.result_from_plain(json.loads(reply))


class JudgeJob(NamedTuple):
    """A request for a verdict on the move that was played from `view`."""

    view: View[Any]
    played: str
    level: int
    seed: str
    time_cap: float

    @property
    def game(self) -> str:
        return self.view.game

    @property
    def layer(self) -> str:
        return "bots"

    @classmethod
    def from_plain(cls, fields: list[Any]) -> JudgeJob:
        return cls(View.from_plain(fields[0]), *fields[1:])

    def run(self) -> Verdict:
        load_judge = bot_for(self.view).judge
        if load_judge is None:
            raise ValueError(f"this bot of {self.game} has no judge")
        effort = Effort(self.level, Chance(self.seed), self.time_cap)
        return load_judge()(self.view, self.played, effort)

    def result_from_plain(self, plain: Any) -> Verdict:
        return Verdict(*plain)
