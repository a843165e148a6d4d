"""Readers of the fields that the café's messages, and each feature's, are made of."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engines.core import RecordError
from ...engines.core.reading import check_int, check_list, check_text
from ..fields import MAX_NUMBER, hexed, hexed_or_blank
from ..journal import SIGNATURE_SIZE
from ..wire import Reader, checked

ID_SIZE = 16


def check_printable(value: object, longest: int, field: str) -> str:
    """For text that reaches a query: a database takes no NUL and no lone surrogate."""
    if not (text := check_text(value, longest, field)).isprintable():
        raise RecordError("bad_field", field=field)
    return text


def plainly(read: Callable[[Any], Any]) -> Reader:
    return lambda value, *_: read(value)


def each_of(read: Reader, most: int) -> Reader:
    return lambda value, name, at: tuple(
        read(each, name, at) for each in check_list(value, 0, most, name)
    )


def one_of(choices: tuple[str, ...]) -> Reader:
    """Any other word is a later release's."""

    def read(value: object, name: str, _: object) -> object:
        if check_text(value, 32, name) not in choices:
            raise RecordError("newer_version")
        return value

    return read


NUMBER, WORD = checked(check_int, 0, MAX_NUMBER), checked(check_printable, 64)
ID: Reader = lambda value, name, _: hexed(value, name, ID_SIZE)  # noqa: E731
SIGNATURE: Reader = lambda value, name, _: hexed(value, name, SIGNATURE_SIZE)  # noqa: E731
ID_OR_BLANK = plainly(partial(hexed_or_blank, field="id", size=ID_SIZE))
