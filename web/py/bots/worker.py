"""The worker's entry for a bot's moves and verdicts."""

from __future__ import annotations

from .budget import BotJob
from .jobs import JudgeJob, serve


def answer(request: str) -> str:
    return serve(request, BotJob, JudgeJob)
