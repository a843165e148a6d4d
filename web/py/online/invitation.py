"""The link to a table. It travels in the URL's fragment, which no server sees."""

from __future__ import annotations

import re
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from ..engines.core import RecordError
from ..engines.core.registry import GAMES
from ..match.link import from_digits, pieces, to_digits

ROUTE = "#/join/"
FORMAT = 1
CAFE_FORMAT = 2  # see `cafe.invitation`
SECRET_SIZE = 16
KEY_SIZE = 32
CHECK_SIZE = 4
MAX_RELAY = 200
MAX_TEXT = 4_000

# No user part and nothing but ASCII, so that the address shown to a guest is the one it reaches.
_RELAY = re.compile(
    r"wss?://(?:[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::(\d{1,5}))?(?:/[\w./~-]*)?",
    re.ASCII | re.IGNORECASE,
)


class Invitation(NamedTuple):
    secret: bytes
    host: bytes  # the host's public key
    game: str  # so that a guest can fetch its code before connecting
    relay: str = ""  # blank for the site's own

    @property
    def room(self) -> str:
        return sha256(b"joodi room" + self.secret + self.host).hexdigest()[:32]

    def topic(self, key: bytes) -> str:
        """Where the device with this key listens."""
        return f"joodi/{self.room}/{key.hex()[:16]}"

    def code(self) -> str:
        """What follows `#/join/`."""
        body = self.secret + self.host + bytes([GAMES.index(self.game)]) + self.relay.encode()
        return f"{FORMAT}{to_digits(body + _check(body))}"


def read_relay(text: str) -> str:
    """A broker's address as someone typed it. Without a scheme it is taken to be `wss://`."""
    address = text.strip()
    if "://" not in address:
        address = f"wss://{address}"
    found = _RELAY.fullmatch(address) if len(address) <= MAX_RELAY else None
    if not found or int(found[1] or 0) > 65_535:
        raise RecordError("bad_relay")
    scheme, _, rest = address.partition(":")
    return f"{scheme.lower()}:{rest}"


def code_lines(text: str) -> list[str]:
    """The lines that a code may be wrapped over, and any words after them. Raises RecordError."""
    if len(text) > MAX_TEXT:
        raise RecordError("too_large", limit=MAX_TEXT)
    found = [each for each in pieces(text, ROUTE) or pieces(ROUTE + text, ROUTE) if each]
    if not found or not found[0][0].isdigit():
        raise RecordError("damaged_link")
    return found


def is_at_cafe(text: str) -> bool:
    return int(code_lines(text)[0][0]) == CAFE_FORMAT


def read_invitation(text: str) -> Invitation:
    """Read a link, with or without words around it, or its code alone. Either may be wrapped."""
    found = code_lines(text)
    if int(found[0][0]) > FORMAT:
        raise RecordError("newer_version")
    # Words may follow the last line, so the checksum decides where the code ends.
    for code in accumulate(found):
        if invitation := _decode(code[1:]):
            return invitation
    raise RecordError("damaged_link")


def _decode(digits: str) -> Invitation | None:
    try:
        data = from_digits(digits)
        body, keys = data[:-CHECK_SIZE], SECRET_SIZE + KEY_SIZE
        relay = body[keys + 1 :].decode()
    except (ValueError, OverflowError):
        return None
    if len(body) <= keys or data[-CHECK_SIZE:] != _check(body):
        return None
    if body[keys] >= len(GAMES):
        raise RecordError("newer_version")
    secret, host = body[:SECRET_SIZE], body[SECRET_SIZE:keys]
    return Invitation(secret, host, GAMES[body[keys]], relay and read_relay(relay))


def _check(body: bytes) -> bytes:
    return sha256(body).digest()[:CHECK_SIZE]
