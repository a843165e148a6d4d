"""Finding a FEN in the text around it. Whether its fields are right is for `fen` to say."""

from __future__ import annotations

import re

from ..core import RecordError
from ..core.pasted import untangle, visible
from .san import looks_like_move

_ASCII = {
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0) for digit in range(10)},
}
_RANK = "[PNBRQKpnbrqk0-9]{1,9}"
_END = "(?![A-Za-z0-9])"
# Four ranks count as a board, so that a mistyped board is found and refused, not passed over.
_BOARD = re.compile(
    rf"(?<![A-Za-z0-9])(?=[0-9/]{{0,24}}[PNBRQKpnbrqk]|8/8)"
    rf"{_RANK}(?:(?: ?/|\n/|\\/)\s?{_RANK}{_END}){{3,}}(?:\[[A-Za-z-]*\])?"
)
_GAP = r"[\s_+,;]+"
_MOVE_NUMBER = r"[0-9]+(?:[.)…]+\s*|-)(?:[NBRQK♔-♟]?[a-h]?[1-8]?x?[a-h][1-8]|[O0]-[O0])"
_COUNTER = rf"(?!{_MOVE_NUMBER}|[01]-[01]|1/2)-?[0-9][0-9A-Za-z]*|[b-zB-HJ-Z]"
_PASSED = f"(?:-|[a-h][36]){_END}"
# Loose patterns for the fields after the board, to catch mistyped ones too. Other words end it.
_FIELDS = [
    re.compile(f"{_GAP}({form}){_END}")
    for form in (
        rf"[b-zB-HJ-Z-]|[KQkq]{{2,4}}|[A-Za-z0-9]+(?={_GAP}(?:[KQkq]+|-){_GAP}{_PASSED})",
        r"-+|[KQkq]+(?: ?\r?\n[KQkq]+)?|[KQ][A-Za-z]{1,4}|[A-H]{2}[a-h]*|[HAha]+$"
        rf"|[A-Za-z]+(?={_GAP}{_PASSED})",
        rf"-+|[A-Za-z][36](?!{_GAP}[a-hNBRQK]x?[a-h]?[1-8])|\w+(?={_GAP}[0-9]+ [0-9])|{_COUNTER}",
        _COUNTER,
        _COUNTER,
        rf"(?<!\n)(?!{_MOVE_NUMBER})[0-9]+(?![-./:)]|{_GAP}[a-hNBRQKO-])",  # an extra field
    )
]
_OPERATIONS = re.compile(
    r'(?:[ _+]+[a-z][a-z0-9]{1,14}(?:[ _+](?:"[^"\n]*"|[^;"\n])*)?;)*'
    r"(?: (?:bm|am|pv|sm|id) [^\n]*)?"
)
_OPERATED_COUNTER = re.compile("(hmvc|fmvn)[ _+]+([0-9]+)")
_MOVES = re.compile(rf"(?<![A-Za-z0-9/]){_MOVE_NUMBER}|(?i:moves)[\s:=+]+[NBRQK]?x?[a-h][1-8]")
_WORD = re.compile(r"[^\s\"'`\[\],_+]+")
_SIDES = {"w": "white|(?:ال|لل)[اأ]بيض", "b": "black|(?:ال|لل)[اأ]سود"}
_TO_MOVE = {
    side: re.compile(
        rf"(?i)(?:{name})(?:(?: is)? to (?:move|play|mate|win)|['’]s (?:turn|move)"
        r"| (?:moves|plays|mates|starts|begins|first)| ي(?:لعب|بد[أا]))"
        rf"|(?:دور|اللعب|النقلة|يلعب|يبد[أا]|turn:?|to move:) (?:على )?(?:{name})"
        rf"|{_BOARD.pattern}[ ,;:(-]+(?:{name}|{side}(?=\)))\W*$"
    )
    for side, name in _SIDES.items()
}
_NAMES_BLACK = re.compile(rf"(?i)(?<![\[=a-z])(?:{_SIDES['b']})(?![a-z])")  # not in a tag or URL


def plain(text: str) -> str:
    """Without direction marks, and with ASCII dashes and digits."""
    return text if text.isascii() else visible(text).translate(_ASCII)


def has_board(text: str) -> bool:
    return _BOARD.search(text) is not None


def first(text: str) -> tuple[list[str], int, int] | None:
    """The fields of the first FEN or EPD in plain text, and where it starts and ends."""
    board = _BOARD.search(text)
    if not board:
        return None
    fields, end = [re.sub(r"[\s\\]", "", board[0])], board.end()
    for form in _FIELDS:
        field = form.match(text, end)
        if not field or _BOARD.match(text, field.start(1)):
            break
        fields.append("".join(field[1].split()))
        end = field.end()
    if len(fields) == 4 and (operations := _OPERATIONS.match(text, end)):
        counters = dict(_OPERATED_COUNTER.findall(operations[0]))
        fields += [counters.get("hmvc", "0"), counters.get("fmvn", "1")] if counters else []
        end = operations.end()
    return fields, board.start(), end


def with_turn(fields: list[str], *around: str) -> list[str]:
    """Give a board alone its side to move, from the texts around it, the nearest first.

    That is White if they say nothing. If they leave doubt, it is a letter that `fen` refuses.
    """
    if fields[1:]:
        return fields
    for text in around:
        if sides := [side for side, words in _TO_MOVE.items() if words.search(text)]:
            return [*fields, "x" if sides[1:] else sides[0]]
    return [*fields, "x" if _NAMES_BLACK.search(around[-1]) else "w"]


def only(text: str) -> list[str]:
    """The fields of the one position that the text holds. It may be given more than once."""
    rest = text = plain(untangle(text))
    found, around = [], []
    while each := first(rest):
        fields, start, end = each
        found.append(fields)
        around.append(rest[:start])
        rest = rest[end:]
    if not found:
        raise RecordError("bad_position", fault="board" if "/" in text else "fields")
    fullest = max(found, key=len)
    if any(len(fields[0].split("/")) != 8 for fields in found):
        raise RecordError("bad_position", fault="board")
    if any(fields != fullest[: len(fields)] for fields in found):
        raise RecordError("bad_position", fault="several")
    if fullest[1:2] not in ([], ["w"], ["b"]):
        raise RecordError("bad_position", fault="turn")
    following = _WORD.search(rest)
    if any(map(_MOVES.search, (*around, rest))) or (following and looks_like_move(following[0])):
        raise RecordError("bad_position", fault="has_moves")
    return with_turn(fullest, text)
