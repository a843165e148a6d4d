"""A whole record in a URL.

The code is a format digit, then a zlib stream written in letters and digits only. Chat apps
do not alter those, and any punctuation that they append is easy to tell from the code.
In format 2 the stream starts with a letter for its kind, and a part that `by_link` writes.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from typing import Any

from ..engines.core import RecordError, Rules
from ..engines.core.pasted import untangle as untangle
from ..engines.core.reading import check_list, check_text, read_json
from ..engines.core.registry import GAMES, STANDARD, recorded_rules, variants
from .record import FORMAT, LONGEST_LOG, MAX_RECORD, Record, check_record

ROUTE = "#/m/"
BY_LINK_FORMAT, BY_LINK_KIND = 2, b"L"
DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_VALUES = bytes(DIGITS.find(chr(byte)) % 256 for byte in range(256))  # 255 if it is no digit
BLOCK = 32  # bytes, which 43 digits hold with almost nothing to spare
# How many digits write a block of each length.
WIDTHS = [next(n for n in range(44) if 62**n >= 256**size) for size in range(BLOCK + 1)]
HEAD = ("id", "game", "rules", "players", "options", "position", "seed", "handed", "tags")
# zlib's preset dictionary: what most heads hold. It is part of the format, and can never change.
COMMON = (
    b'"dominoes","tawli","billiards","fifty_one","target":101,"early_block":false,"rounds":5,'
    b'"dice":"rolled","racks":1,"spot_eight":false,"Event":"Site":"Date":"Round":"chess",1,'
    b'[["",0],["",0]],{"variant":"standard","clock":"none","run_on":false},null,"",false,{},'
    b'"1212121212",[]]\n'
)

LONGEST_WRAPPED = 20_000  # characters, since each piece of a wrapped link costs a try
# Mail may end a wrapped line with a mark, and quote the next.
_BREAK = r"(?:[-=\\]\r?\n|\s)[\s>]*"
_PIECES = re.compile(rf"[0-9A-Za-z]*(?:{_BREAK}[0-9A-Za-z]+){{0,400}}")


def write_link(record: Record, seats: bytes = b"") -> str:
    """The code that follows `#/m/`. Only a match by link has a part for its `seats`."""
    variant = str(record.options.get("variant", STANDARD))
    pack = variants(record.game).get(variant, Rules).pack
    times = [entry.ms for entry in record.log]
    head = [
        *(getattr(record, name) for name in HEAD),
        "".join(str(entry.seat + 1) for entry in record.log),
        times if any(times) else [],
    ]
    text = json.dumps(head, separators=(",", ":"), ensure_ascii=False)
    body = bytearray(text.encode("utf-8", "backslashreplace") + b"\n")
    for entry in record.log:
        packed = pack(entry.action)
        body += b"\xff" * (len(packed) // 255) + bytes([len(packed) % 255]) + packed
    if seats:
        body[:0] = BY_LINK_KIND + bytes([len(seats)]) + seats
    stream = zlib.compressobj(9, zdict=COMMON)
    digit = BY_LINK_FORMAT if seats else FORMAT
    return f"{digit}{to_digits(stream.compress(body) + stream.flush())}"


def pieces(text: str, route: str = ROUTE) -> list[str]:
    """The letters and digits after `route`, cut where a line may have been wrapped.

    The last pieces may be words that follow the link.
    """
    text = untangle(text)
    start = re.search(f"(?:{_BREAK})?".join(route), text)
    found = start and _PIECES.match(text, start.end())
    return re.split(_BREAK, found[0]) if found else []


def find_link(text: str) -> str | None:
    """The code in a link, with or without words around it, on one line or several."""
    found = pieces(text)
    if len(found) > 1:
        for code in accumulate(found):
            if _is_whole(code):
                return code
            if len(code) > LONGEST_WRAPPED:
                break
    return found[0] if found else None


def _is_whole(code: str) -> bool:
    try:
        with _as_damage():
            _inflate(from_digits(code[1:]))
    except RecordError as error:
        return error.reason != "damaged_link"
    return True


def head_of(code: str) -> dict[str, Any]:
    """A link's fields but its log, unchecked. It loads no game's code."""
    with _as_damage():
        return _open(code)[0]


def seats_part(code: str) -> bytes:
    """What a match by link adds to its record. Empty for any other link."""
    with _as_damage():
        return _parts(code)[0]


def game_of(code: str) -> str:
    """The game whose code must be loaded before the link can be read."""
    game = head_of(code)["game"]
    if game not in GAMES:
        raise RecordError("unknown_game")
    return str(game)


def read_head(code: str) -> Record:
    """A link's record without its log. It still finds damage anywhere, by zlib's checksum."""
    with _as_damage():
        return _checked_head(_open(code)[0])[0]


def _checked_head(fields: dict[str, Any]) -> tuple[Record, Rules[Any]]:
    head = check_record({**fields, "log": []})
    return head, recorded_rules(head.game, len(head.players), head.options, head.rules)


def read_link(code: str) -> Record:
    with _as_damage():
        fields, actions = _open(code)
        # Each variant packs its own actions, so an unknown one is refused before they are read.
        unpack = _checked_head(fields)[1].unpack
        seats = check_text(fields["seats"], LONGEST_LOG, "log")
        times = check_list(fields["times"] or [0] * len(seats), len(seats), len(seats), "log")
        packed = check_list(
            list(islice(_split(actions), LONGEST_LOG + 1)), len(seats), len(seats), "log"
        )
        log = [[int(seat) - 1, unpack(each), ms] for seat, each, ms in zip(seats, packed, times)]
        return check_record({**fields, "log": log})


def to_digits(data: bytes) -> str:
    digits = []
    for start in range(0, len(data), BLOCK):
        block = data[start : start + BLOCK]
        number = int.from_bytes(block, "little")
        for _ in range(WIDTHS[len(block)]):
            number, digit = divmod(number, 62)
            digits.append(DIGITS[digit])
    return "".join(digits)


def from_digits(text: str) -> bytes:
    """Raises ValueError or OverflowError for text that `to_digits` did not write."""
    data, values = bytearray(), text.encode().translate(_VALUES)
    if 255 in values:
        raise ValueError("not a digit")
    for start in range(0, len(values), WIDTHS[BLOCK]):
        block, number = values[start : start + WIDTHS[BLOCK]], 0
        for value in block[::-1]:
            number = number * 62 + value
        data += number.to_bytes(WIDTHS.index(len(block)), "little")
    return bytes(data)


def _inflate(data: bytes) -> bytes:
    stream = zlib.decompressobj(zdict=COMMON)
    body = stream.decompress(data, MAX_RECORD + 1)
    if len(body) > MAX_RECORD:
        raise RecordError("too_large", limit=MAX_RECORD)
    if not stream.eof or stream.unused_data:
        raise RecordError("damaged_link")
    return body


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except (ValueError, IndexError, OverflowError, zlib.error):
        raise RecordError("damaged_link") from None


def _parts(code: str) -> tuple[bytes, bytes]:
    """The seats' part, and the record."""
    if len(code) > MAX_RECORD:
        raise RecordError("too_large", limit=MAX_RECORD)
    # Every format is compressed this way, so inflating first tells damage from a newer one.
    body = _inflate(from_digits(code[1:]))
    if int(code[0]) == BY_LINK_FORMAT and body.startswith(BY_LINK_KIND):
        return body[2 : 2 + body[1]], body[2 + body[1] :]
    if int(code[0]) > FORMAT:
        raise RecordError("newer_version")
    return b"", body


def _open(code: str) -> tuple[dict[str, Any], bytes]:
    """The head's fields, and the packed actions."""
    text, _, actions = _parts(code)[1].partition(b"\n")
    names = (*HEAD, "seats", "times")
    values = check_list(read_json(text.decode(), MAX_RECORD), len(names), len(names), "link")
    return {"format": min(int(code[0]), FORMAT), **dict(zip(names, values))}, actions


def _split(actions: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(actions):
        length = 0
        while actions[at] == 255:
            length, at = length + 255, at + 1
        length, at = length + actions[at], at + 1
        if at + length > len(actions):
            raise ValueError("an action is cut short")
        yield actions[at : at + length]
        at += length
