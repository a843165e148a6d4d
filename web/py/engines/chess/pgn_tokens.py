"""PGN text as tokens, without the comments, markup and chat headings among them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..core.pasted import untangle, visible
from . import fen_search
from .fen_search import plain
from .san import MARKS, looks_like_move

WHITE_WINS, BLACK_WINS, DRAW, UNFINISHED = "1-0", "0-1", "1/2-1/2", "*"
RESULTS = {
    **dict.fromkeys((WHITE_WINS, "1:0"), WHITE_WINS),
    **dict.fromkeys((BLACK_WINS, "0:1"), BLACK_WINS),
    **dict.fromkeys((DRAW, "1/2", "½-½", "½:½", "½", "0.5-0.5"), DRAW),
    UNFINISHED: UNFINISHED,
}
NULL_MOVES = ("--", "Z0", "0000", "@@@@")
FEN_REACH = 400  # characters after a board in which its other fields are looked for

Token = tuple[str, str, str]  # its kind, its name or word, and a tag's value

_SPACE = r"(?:[^\S\n]|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff])"
_DATE = rf"\d{{1,4}}(?:{_SPACE}?[/.-]{_SPACE}?\d{{1,4}}){{1,2}}\.?"
_TIME = rf"\d\d?(?:[:.]\d\d){{1,2}}(?:{_SPACE}{{0,3}}(?i:[ap]\.? ?m\.?|[صم]))?"
_THEN = rf"[,،]?{_SPACE}{{1,4}}"
_WHEN = rf"{_SPACE}{{0,3}}(?:{_DATE}{_THEN}{_TIME}|{_TIME}(?:{_THEN}{_DATE})?){_SPACE}{{0,3}}"
_SENDER = r"(?:(?:(?!\d[.)])[^:\n\[{]){1,60}:(?![a-h][1-8]\S))?"
# As WhatsApp heads a copied message on an iPhone and on Android, and as Telegram does.
_CHAT = (
    rf"\[{_WHEN}\]{_SENDER}|^{_SPACE}{{0,3}}{_DATE}{_THEN}{_TIME}{_SPACE}{{1,3}}-{_SENDER}"
    rf"|^[^\n\[{{]{{1,60}}, \[{_WHEN}\]"
)
_SCORE = "(?:1/2|0\\.5|[01½٠١])"
_RESULT = rf"{_SCORE}{_SPACE}{{0,3}}[-:\u2010-\u2015\u2212]{_SPACE}{{0,3}}{_SCORE}(?![\w-])"
_NUMBERED, _MOVE = r"\d{1,4}[.)] *", r"(?:[NBRQK♔-♟]?[a-h]?[1-8]?x?[a-h][1-8]|[O0]-[O0])"
# In PGN a semicolon opens a comment, but people also write one between moves.
_SEPARATOR = re.compile(
    rf"(?<=\S); *(?:{_NUMBERED}{_MOVE}|{_RESULT}|{_MOVE}\S*$)"
    rf"|(?<=[^\n]); *(?:{_NUMBERED})?{_MOVE}[^\s;]*(?: +{_MOVE}[^\s;]*)? *(?:;|{_RESULT})",
    re.MULTILINE,
)
_TOKEN = re.compile(
    rf"(?P<line>\n|{_CHAT})"
    r"|(?P<skip>^%.*|\$[0-9]*|\[%[^\]\n]*\]?|\[#\]|\(=\)|\([A-Z]\)|^[> ]*>|```\w*$"
    r"|(?i:fen:?(?=\s)|\[/?(?:fen|code|quote|b|i|u)\]|\[quote=[^\]\n]{0,99}\]))"
    r"|(?P<edge>(?i:\[/?pgn(?:[ =](?![ ]*\")[^\]\n]{0,200})?\]|</?pgn>))"
    rf"|(?P<result>{_RESULT}|\({_RESULT}\))"
    r"|(?P<bracketed>\(?\d{1,4}\))(?=[\s.]*(?P<next>[^\s{}()\[\];$,]{1,12}))"
    r"|(?P<word>[^\s{}()\[\];$,<\x00\x1a]+(?:\([NBRQ]\))?)"
    r"|[{()\[;]",
    re.MULTILINE,
)
_TAGS = [
    re.compile(r"[ \t]*([A-Za-z0-9][\w+#=:-]*)" + value + r"\]")
    for value in (
        r'\s*"([^"\\\n]*(?:\\.[^"\\\n]*)*)"\s*',
        r'[^\S\n]*["“”„](.*?)["“”][ \t]?',  # its quotes are not escaped, or are curly
        r'[ \t]([^"“”„\]\n]*)',  # or are left out
    )
]
_ESCAPE = re.compile(r'\\(["\\])')
# A comment that was never closed must not swallow the games after it.
_COMMENT_END = re.compile(r'\}|\n(?=\[Event ")|\Z')
_NUMBER = re.compile(r"([1-9][0-9]*)?([.…]*)")
_DASHED_NUMBER = re.compile("^([1-9][0-9]*)-(?![0-9])")
_ANY_BOARD = re.compile(r"[^\s/]{1,9}(?:/[^\s/]{1,9}){7}")
_NO_MOVES = ("", "e.p.", "e.p", "ep", "N", "TN", "D")  # the last three: a novelty, a diagram
_QUOTES = "\"'`“”„«»"


def result_of(text: str) -> str | None:
    return RESULTS.get("".join(plain(text).split()))


def tokens(text: str) -> Iterator[Token]:
    at = separated_to = 0  # up to there, the end of a line, semicolons stand between moves
    while found := _TOKEN.search(text, at):
        at, token = found.end(), found[0]
        if found["word"]:
            if position := _position(text, found):
                fen, at = position
                yield "position", "FEN", fen
            else:
                yield from _words(plain(token).strip(_QUOTES))
        elif token == ";":
            if at > separated_to:
                line_end = text.find("\n", at)
                line_end = len(text) if line_end < 0 else line_end
                if _SEPARATOR.match(text, at - 1):
                    separated_to = line_end
                else:
                    at = line_end
        elif token == "{":
            end = _COMMENT_END.search(text, at)
            at = end.end() if end else len(text)
            if not end or end[0] != "}":
                yield "fault", "unclosed_comment", ""
        elif token == "[":
            tag, at = _tag(text, at)
            yield tag
        else:
            yield from _marks(found)


def _tag(text: str, at: int) -> tuple[Token, int]:
    if tag := next(filter(None, (form.match(text, at) for form in _TAGS)), None):
        return ("tag", tag[1], _ESCAPE.sub(r"\1", tag[2]).strip()), tag.end()
    return ("fault", "bad_tag", ""), text.find("\n", at) + 1 or len(text)


def _marks(found: re.Match[str]) -> Iterator[Token]:
    token = found[0]
    if token in ("(", ")"):
        yield token, "", ""
    elif found["result"]:
        result = result_of(token.strip("()"))
        yield ("result", result, "") if result else ("move", plain(token), "")
    elif found["bracketed"]:
        if looks_like_move(plain(found["next"])):
            yield "number" if token[0] == "(" else "number)", f"{plain(token).strip('()')}.", ""
        elif token[0] != "(":
            yield ")", "", ""
    elif not found["skip"]:
        yield "edge" if found["edge"] else "line", token, ""


def _position(text: str, word: re.Match[str]) -> tuple[str, int] | None:
    """The FEN whose board is in this word, and where the text goes on after it."""
    if "/" not in word[0] and "%" not in word[0]:
        return None
    head, at = plain(untangle(word[0])), word.end()
    if not fen_search.has_board(head):
        return (head, at) if _ANY_BOARD.fullmatch(head) else None
    tail = plain(visible(text[at : at + FEN_REACH], " "))  # keeps its length
    fields, _, end = fen_search.first(head + tail) or ([], 0, 0)
    before, after = text[max(0, word.start() - FEN_REACH) : at], text[at : at + FEN_REACH]
    line = before.rpartition("\n")[2] + after.partition("\n")[0]
    # Moves within a web address are not read. Keep them on the FEN, so that it is refused.
    unread = head[end:] if end < len(head) else ""
    fen = " ".join(fen_search.with_turn(fields, line, before + after))
    return f'{fen}"{unread}' if unread else fen, at + max(0, end - len(head))


def _words(word: str) -> Iterator[Token]:
    word = word.strip("*") or word  # a chat's bold
    if word.endswith(".") and (
        word[:-1] in RESULTS or looks_like_move(word[:-1].rpartition(".")[2])
    ):
        word = word[:-1]  # the end of a sentence
    if word in RESULTS:
        yield "result", RESULTS[word], ""
        return
    if "-" in word:
        word = _DASHED_NUMBER.sub(r"\1.", word)
    if (number := _NUMBER.match(word)) and number[0]:
        yield "number", number[0], ""
        word = word[number.end() :]
    if word in NULL_MOVES or word.rstrip(MARKS) not in _NO_MOVES:
        yield "move", word, ""
