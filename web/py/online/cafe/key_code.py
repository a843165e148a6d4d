"""A player's key and name as a link, `#/online/key/1…`, for another device."""

from __future__ import annotations

from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from ...engines.core import RecordError
from ...match.link import from_digits, pieces, to_digits
from ...match.names import read_name

ROUTE = "#/online/key/"
FORMAT = 1
SEED_SIZE, CHECK_SIZE = 32, 4
MAX_TEXT = 20_000


class KeyCode(NamedTuple):
    seed: bytes
    name: str

    def code(self) -> str:
        body = self.seed + self.name.encode()
        return f"{FORMAT}{to_digits(body + _check(body))}"


def read_key_code(text: str) -> KeyCode:
    """From a link or its code alone, wrapped or not. Raises RecordError."""
    if len(text) > MAX_TEXT:
        raise RecordError("too_large", limit=MAX_TEXT)
    found = [each for each in pieces(text, ROUTE) or pieces(ROUTE + text, ROUTE) if each]
    # Words may follow the last line, so the checksum decides where the code ends.
    for code in accumulate(found):
        try:
            data = from_digits(code[1:])
        except (ValueError, OverflowError):
            continue
        body = data[:-CHECK_SIZE]
        if len(body) >= SEED_SIZE and data[-CHECK_SIZE:] == _check(body) and code[0].isdigit():
            if int(code[0]) > FORMAT:
                raise RecordError("newer_version")
            return KeyCode(body[:SEED_SIZE], read_name(body[SEED_SIZE:].decode(errors="replace")))
    raise RecordError("damaged_key")


def _check(body: bytes) -> bytes:
    return sha256(ROUTE.encode() + body).digest()[:CHECK_SIZE]  # so no invitation passes for a key
