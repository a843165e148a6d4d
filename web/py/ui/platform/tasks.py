"""Running handlers and background work, so that a failure is always reported."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

from pyscript import window

_tasks: set[asyncio.Task[Any]] = set()  # held, since asyncio keeps only weak references
_handling: set[asyncio.Task[Any]] = set()  # those that events started
fault_watchers: list[Callable[[], None]] = []  # called after an unexpected error


def guarded(handler: Callable[..., Any], *arguments: Any) -> None:
    """Call a plain or async handler, and report any error that it raises."""
    try:
        outcome = handler(*arguments)
    except Exception as error:
        _report(error)
    else:
        if outcome is not None and asyncio.iscoroutine(outcome):
            spawn_for_screen(outcome)


def spawn_for_screen(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    """Like a handler, it is cancelled when the screen is left."""
    _handling.add(task := spawn(work))
    task.add_done_callback(_handling.discard)
    return task


def cancel_handlers() -> None:
    for task in _handling:
        task.cancel()


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[Any]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _report(error)


def _report(error: BaseException) -> None:
    window.console.error("".join(traceback.format_exception(error)))
    for watcher in fault_watchers:
        watcher()
