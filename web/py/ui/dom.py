"""The page: filling it, and hearing from it.

There is one listener for each kind of event, and one list of handlers for each filled element.
So no screen can leak a proxy.
"""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from .markup import Child, Handler, to_html

glue = window.joodi
_handlers: dict[str, list[Handler]] = {}
_listeners: dict[str, list[Handler]] = {}
_tasks: set[asyncio.Task[Any]] = set()
_handling: set[asyncio.Task[Any]] = set()  # those of them that are handlers
fault_watchers: list[Callable[[], None]] = []


def element(name: str) -> Any:
    """The element with this id, or None."""
    return document.getElementById(name) or None


def fill(name: str, *children: Child) -> None:
    handlers: list[Handler] = []

    def register(handler: Handler) -> str:
        handlers.append(handler)
        return f"{name} {len(handlers) - 1}"

    glue.fill(name, to_html(children, register))
    _handlers[name] = handlers


def forget_screen() -> None:
    """Let go of a screen's handlers and of the match that they hold, and stop those under way."""
    _handlers.clear()
    for task in _handling:
        task.cancel()


def focus(selector: str) -> None:
    if found := document.querySelector(selector):
        found.focus(preventScroll=True)


@contextmanager
def listening(kind: str, handler: Handler) -> Iterator[None]:
    listen(kind, handler)
    try:
        yield
    finally:
        _listeners[kind].remove(handler)


def listen(kind: str, handler: Handler) -> None:
    """Hear an event at the window for good. Screens use `listening`."""
    if kind not in _listeners:
        heard = _listeners[kind] = []

        def hear(event: Any) -> None:
            for each in list(heard):
                guarded(each, event)

        # Capturing also hears the events that do not bubble.
        window.addEventListener(kind, create_proxy(hear), True)
    _listeners[kind].append(handler)


def guarded(handler: Handler, *arguments: Any) -> None:
    """Call a plain or async handler. If it fails, the player is told and given a way on."""
    try:
        outcome = handler(*arguments)
    except Exception as error:
        _report(error)
    else:
        if asyncio.iscoroutine(outcome):
            _handling.add(task := spawn(outcome))
            task.add_done_callback(_handling.discard)


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_reap)
    return task


def _reap(task: asyncio.Task[Any]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _report(error)


def _report(error: BaseException) -> None:
    window.console.error("".join(traceback.format_exception(error)))
    for watcher in fault_watchers:
        watcher()


def dispatch(event: Any) -> None:
    """Hand a click, input or change to the handler that its element was drawn with."""
    attribute = f"data-{event.type}"
    source = event.target.closest(f"[{attribute}]")
    if not source or (source.matches("[type=file]") and not source.files.length):
        return
    name, _, index = source.getAttribute(attribute).partition(" ")
    for handler in _handlers.get(name, [])[int(index) :][:1]:
        guarded(handler, *(() if event.type == "click" else (_value(source),)))


def _value(field: Any) -> Any:
    if field.type == "file":
        chosen = field.files.item(0)
        field.value = ""  # so that choosing the same file again is a change too
        return chosen
    return field.checked if field.type == "checkbox" else field.value
