"""The worker's entry for the coach."""

from __future__ import annotations

from ..bots.jobs import serve
from .jobs import AnswerJob, BatchJob, ExplainJob, HintJob, LinesJob, LuckJob, VerdictJob


def answer(request: str) -> str:
    return serve(request, VerdictJob, LuckJob, BatchJob, HintJob, ExplainJob, AnswerJob, LinesJob)
