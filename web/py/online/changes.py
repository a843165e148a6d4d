"""The difference between two JSON values, so that a step costs less than a whole view.

A change is `[path, value]`, or `[path, start, end, items]` for a stretch of a list.
"""

from __future__ import annotations

from typing import Any

from ..engines.core import RecordError
from ..engines.core.reading import check_int, check_list
from .fields import compact

MAX_PATH = 6
MAX_CHANGES = 500

Change = list[Any]


def changes(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    if _same(old, new):
        return []
    replacement = [[list(path), new]]
    if len(path) == MAX_PATH or type(old) is not type(new):
        return replacement
    if isinstance(new, dict) and list(old) == list(new):
        found = [each for key in new for each in changes(old[key], new[key], (*path, key))]
    elif isinstance(new, list) and len(old) == len(new):
        found = [
            each for at, item in enumerate(new) for each in changes(old[at], item, (*path, at))
        ]
    elif isinstance(new, list):
        start = _shared(old, new)
        tail = _shared(old[start:][::-1], new[start:][::-1])
        found = [[list(path), start, len(old) - tail, new[start : len(new) - tail]]]
    else:
        return replacement
    shorter = len(found) <= MAX_CHANGES and len(compact(found)) < len(compact(replacement))
    return found if shorter else replacement


def changed(old: Any, made: object) -> Any:
    """`old` with the changes made. It is itself left as it was."""
    for change in check_list(made, 0, MAX_CHANGES, "changes"):
        path, *edit = check_list(change, 2, 4, "changes")
        old = _edited(old, check_list(path, 0, MAX_PATH, "changes"), edit)
    return old


def _same(old: Any, new: Any) -> bool:
    # 1, 1.0 and True are equal, but would not be written, nor so hashed, alike.
    return bool(old == new) and repr(old) == repr(new)


def _shared(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new))
    return next((at for at, pair in pairs if not _same(*pair)), min(len(old), len(new)))


def _edited(value: Any, path: list[Any], edit: list[Any]) -> Any:
    if path:
        key = path[0]
        if isinstance(value, list):
            check_int(key, 0, len(value) - 1, "changes")
        elif not (isinstance(value, dict) and isinstance(key, str) and key in value):
            raise RecordError("bad_field", field="changes")
        copy = value.copy()
        copy[key] = _edited(value[key], path[1:], edit)
        return copy
    if len(edit) == 1:
        return edit[0]
    if len(edit) != 3 or not isinstance(value, list) or not isinstance(edit[2], list):
        raise RecordError("bad_field", field="changes")
    start = check_int(edit[0], 0, len(value), "changes")
    return value[:start] + edit[2] + value[check_int(edit[1], start, len(value), "changes") :]
