"""The link to a café's table: `#/join/2…`. Its id is all that one needs to come in."""

from __future__ import annotations

from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from ...engines.core import RecordError
from ...engines.core.registry import GAMES
from ...match.link import from_digits, to_digits
from ..invitation import CAFE_FORMAT, CHECK_SIZE, code_lines
from .wire import ID_SIZE


class CafeInvitation(NamedTuple):
    room: str  # the table's id
    game: str  # so that a device can fetch its code before connecting

    def code(self) -> str:
        """What follows `#/join/`."""
        body = bytes.fromhex(self.room) + self.game.encode()
        return f"{CAFE_FORMAT}{to_digits(body + sha256(body).digest()[:CHECK_SIZE])}"


def read_cafe_invitation(text: str) -> CafeInvitation:
    """As `read_invitation`, for a text of which `is_at_cafe` holds."""
    for code in accumulate(code_lines(text)):
        try:
            data = from_digits(code[1:])
        except (ValueError, OverflowError):
            continue
        body = data[:-CHECK_SIZE]
        if len(body) > ID_SIZE and data[-CHECK_SIZE:] == sha256(body).digest()[:CHECK_SIZE]:
            if (game := body[ID_SIZE:].decode(errors="replace")) not in GAMES:
                raise RecordError("newer_version")
            return CafeInvitation(body[:ID_SIZE].hex(), game)
    raise RecordError("damaged_link")
