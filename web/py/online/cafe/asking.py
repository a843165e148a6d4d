"""Hearing the café's replies, and waiting for the answer to one request."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ..messages import Reply, Request
from . import messages as c
from .line import CafeLine

R = TypeVar("R", bound=Reply)
PATIENCE = 10.0  # s
OFFLINE = "offline"


class Unanswered(Exception):
    """`reason` is a `Problem`'s, or OFFLINE, after which the request may still have been obeyed."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class _Listener:
    def __init__(self, hear: Callable[[Reply], object]) -> None:
        self._hear = hear

    def hear(self, reply: Reply) -> None:
        self._hear(reply)


@contextmanager
def hearing(line: CafeLine, hear: Callable[[Reply], object]) -> Iterator[None]:
    line.listeners.append(listener := _Listener(hear))
    try:
        yield
    finally:
        line.listeners.remove(listener)


async def ask(line: CafeLine, request: Request, answer: type[R], seconds: float = PATIENCE) -> R:
    """For a request that may be sent twice, as it is on each new connection. Raises Unanswered."""
    replies: asyncio.Queue[Reply] = asyncio.Queue()
    with hearing(line, replies.put_nowait):
        line.request(request)
        try:
            async with asyncio.timeout(seconds):
                while not isinstance(reply := await replies.get(), answer):
                    if isinstance(reply, c.Welcome):
                        line.request(request)
                    elif isinstance(reply, c.Problem) and not reply.table:
                        raise Unanswered(reply.reason)
                return reply
        except TimeoutError:
            raise Unanswered(OFFLINE) from None
