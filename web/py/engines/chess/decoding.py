"""A PGN file's bytes as text, by charset-normalizer. In the browser, load its bundle first."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Of two that read equally well, the earlier wins: "طه" and "Øå" are the same two bytes.
NARROW = ["utf_8", "cp1256", "cp1252"]
ENCODINGS = NARROW + [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_GAME_END = re.compile(
    rb'(?:1-0|0-1|1/2|\*)\s*(?=(?:\xef\xbb\xbf)?\[\w+ ")|[\r\n](?=(?:\xef\xbb\xbf)?\[Event ")|\Z'
)
_ASCII_LINE = re.compile(rb"(?<![^\r\n])[\t -~]{2,}(?:[\r\n]+|\Z)")


def decoded_games(data: bytes) -> Iterator[str]:
    """Game by game, since a collection is often joined from files in different encodings."""
    from charset_normalizer import from_bytes  # here, so that reading text does without it

    start = 0
    for end in _GAME_END.finditer(data):
        game, start = data[start : end.end()], end.end()
        # Lines of ASCII say nothing of the encoding, and would drown a short name.
        sample = _ASCII_LINE.sub(b"", game)
        possible = ENCODINGS if b"\0" in game else NARROW  # a move in UTF-16 or -32 has zeros
        matches = from_bytes(sample, cp_isolation=possible, threshold=math.inf)
        yield game.decode(min(matches, key=_rank).encoding, "replace")


def _rank(match: CharsetMatch) -> tuple[bool, float, int]:
    """The library's own `best()` calls small differences a tie, and gives ties to Windows-1252."""
    real_utf_8 = match.encoding == "utf_8" and match.multi_byte_usage > 0
    return not real_utf_8, match.chaos, ENCODINGS.index(match.encoding)
