"""The small values that messages are made of, and their checks."""

from __future__ import annotations

import json
import re
from hashlib import sha256

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_dict, check_list, check_text
from ..match.names import MAX_NAME as MAX_NAME
from ..match.names import distinct_name as distinct_name
from ..match.names import read_name as read_name

MAX_NUMBER = 2**53
_HEX = re.compile("[0-9a-f]*")


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def digest(*parts: object) -> str:
    return sha256(compact(parts).encode()).hexdigest()


def hexed(value: object, field: str, size: int = 32) -> str:
    """So many bytes, in hexadecimal."""
    if not isinstance(value, str) or len(value) != 2 * size or not _HEX.fullmatch(value):
        raise RecordError("bad_field", field=field)
    return value


def hexed_or_blank(value: object, field: str, size: int = 32) -> str:
    return "" if value == "" else hexed(value, field, size)


def read_actions(value: object) -> list[str]:
    """An optional list of kinds of action."""
    return [check_text(each, 64, "knows") for each in check_list(value or [], 0, 64, "knows")]


def read_options(value: object) -> dict[str, Value]:
    options = check_dict(value, "options")
    for choice in check_list(list(options.values()), 0, 32, "options"):
        if not isinstance(choice, (int, str)):
            raise RecordError("bad_field", field="options")
    return options
