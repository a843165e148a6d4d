"""Finding a GNU Backgammon ID or an XGID among labels, a diagram or other words."""

from __future__ import annotations

import re

from ..core import RecordError
from ..core.pasted import untangle
from . import gnubg_id, xgid
from .board import Board
from .gnubg_id import MatchId

_DIGIT = "[A-Za-z0-9+/]"
_WHOLE = re.compile(
    rf"(?i:(?:gnubg|gnu backgammon) ?(?:id ?:)? ?)?(?i:position id ?: ?)?({_DIGIT}{{14}})"
    rf"(?:(?: ?: ?| )(?i:match id ?: ?)?({_DIGIT}{{12}}))?"
)
# Only a few characters can end an ID, which tells it apart from a word or a name.
_BOARD = re.compile(rf"(?<!{_DIGIT})(?![A-Z]?[a-z]+\b){_DIGIT}{{13}}[AQgw](?!{_DIGIT})")
_MATCH = re.compile(rf"(?<!{_DIGIT}){_DIGIT}{{10}}A[A-H](?!{_DIGIT})")
_MATCH_MEANT = re.compile(rf"(?i:match[ _-]?id)|{_DIGIT}{{14}}(?::{_DIGIT}| :? ?{_DIGIT}*AA)")
_XGID = re.compile(
    r"(?:(?i:xgid) ?[=:]? ?(?=[-A-Za-z]*-[-A-Za-z]*:|[-A-Za-z]{26})|(?<![-\w])(?=[-A-Pa-p]{26}:))"
    r"([-A-Za-z]+(?::-?[0-9A-Z]+)*)"
)
# Phones and word processors join two hyphens into a dash.
_DASHES = re.compile("[\u2013\u2014]")
_ASCII = {
    **dict.fromkeys((0x2010, 0x2011, 0x2212), "-"),
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0) for digit in range(10)},
}


def only(text: str) -> tuple[Board, MatchId | None]:
    """The one position that the text holds. It may be given more than once."""
    text = " ".join(untangle(text).translate(_ASCII).split())
    if whole := _WHOLE.fullmatch(text):
        return gnubg_id.read_board(whole[1]), gnubg_id.read_match(whole[2]) if whole[2] else None
    text = _DASHES.sub("--", text)
    xgids = [xgid.read(each) for each in dict.fromkeys(_XGID.findall(text))]
    if not xgids and "xgid=" in text.lower():
        raise RecordError("bad_position", fault="xgid")
    text = _XGID.sub(" ", text)
    boards = [gnubg_id.read_board(each) for each in _BOARD.findall(text)]
    matches = [gnubg_id.read_match(each) for each in _MATCH.findall(text)]
    if not xgids and (not boards or (not matches and _MATCH_MEANT.search(text))):
        raise RecordError("unreadable")
    boards += [board for board, _ in xgids]
    matches += [match for _, match in xgids]
    if len(set(boards)) > 1 or len(set(map(_for_the_mover, matches))) > 1:
        raise RecordError("bad_position", fault="several")
    return boards[0], matches[0] if matches else None


def _for_the_mover(match: MatchId) -> tuple[object, ...]:
    """The position as the mover sees it, since the two programs may number the seats apart."""
    scores = (match.first_score, match.second_score)[:: -1 if match.mover else 1]
    dice = sorted((match.first_die, match.second_die))
    return (*scores, *dice, match.length, match.cube_power, match.owner == match.mover)
