"""Checks for text that came from outside. Each gives a usable value or raises RecordError."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from .errors import RecordError

MAX_DEPTH = 16
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL)


def read_json(text: str, limit: int) -> Any:
    if len(text) > limit:
        raise RecordError("too_large", limit=limit)
    # Deep nesting would overflow the browser's stack before Python could refuse it.
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        if token in "[{":
            depth += 1
            if depth > MAX_DEPTH:
                raise RecordError("too_deep", limit=MAX_DEPTH)
        elif token in "]}":
            depth -= 1
    try:
        return json.loads(text)
    except ValueError:
        raise RecordError("unreadable") from None


def check_int(value: object, low: int, high: int, field: str) -> int:
    if type(value) is not int or not low <= value <= high:
        raise RecordError("bad_field", field=field)
    return value


def check_bool(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise RecordError("bad_field", field=field)
    return value


def check_text(value: object, longest: int, field: str) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise RecordError("bad_field", field=field)
    return value


def check_list(value: object, fewest: int, most: int, field: str) -> list[Any]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        raise RecordError("bad_field", field=field)
    return value


def check_dict(value: object, field: str) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise RecordError("bad_field", field=field)
    return dict(value)
