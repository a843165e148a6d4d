"""`Entry`: the description of one kind of stored value, which its writer and its reader share."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_int, read_json

T = TypeVar("T")
Fields = dict[str, Any]  # an entry's JSON object, without its `format`

FORMAT = 1
PREFIX = "joodi."  # before every key in localStorage, which other sites on the host may share
MAX_ENTRY = 3_000_000
MAX_TIME = 10**14  # ms since 1970
FROM_NEWER = ("newer_version", "unknown_game")  # errors that mean a newer version, not damage


class Entry(Generic[T]):
    """A `prefix` that ends in a dot stands for many keys, and `at` picks one of them."""

    def __init__(
        self,
        prefix: str,
        encode: Callable[[T], str],
        decode: Callable[[str, str], T],
        backed_up: bool,
        name: str = "",
    ) -> None:
        self.prefix, self.backed_up, self.name = prefix, backed_up, name
        self.key = prefix + name
        self.encode, self._decode = encode, decode

    def at(self, name: str) -> Entry[T]:
        return Entry(self.prefix, self.encode, self._decode, self.backed_up, name)

    def match(self, key: str) -> Entry[T] | None:
        """The entry of this kind that has `key`, if the key is of this kind."""
        fits = key.startswith(self.prefix) if self.prefix.endswith(".") else key == self.prefix
        return self.at(key[len(self.prefix) :]) if fits else None

    def decode(self, text: str) -> T:
        """Raises RecordError if the text is damaged, or a newer version's."""
        return self._decode(self.name, text)

    @property
    def browser_key(self) -> str:
        """The key as localStorage and its `storage` event have it."""
        return PREFIX + self.key


def json_entry(
    prefix: str, write: Callable[[T], Fields], check: Callable[[str, Fields], T], *, backed_up: bool
) -> Entry[T]:
    """`check` gets the rest of the key after `prefix`, and the fields that `write` gave."""

    def encode(value: T) -> str:
        return json.dumps({"format": FORMAT, **write(value)}, separators=(",", ":"))

    return Entry(prefix, encode, lambda name, text: check(name, read_fields(text)), backed_up)


def text_entry(prefix: str, *, backed_up: bool) -> Entry[str]:
    """Text that is stored as it is given, and never checked here."""
    return Entry(prefix, str, lambda _, text: text, backed_up)


def read_fields(text: str) -> Fields:
    return check_format(read_json(text, MAX_ENTRY))


def check_format(value: object) -> Fields:
    fields = check_dict(value, "entry")
    if check_int(fields.pop("format", None), 1, 10**6, "format") > FORMAT:
        raise RecordError("newer_version")
    return fields
