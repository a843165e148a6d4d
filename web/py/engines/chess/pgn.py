"""PGN text cut into games: their tags, the words of their main line, and their results."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from .pgn_tokens import tokens
from .san import looks_like_move

MAX_PLIES = 20_000  # more than the longest game that the rules allow
MAX_DEPTH = 200  # of variations within variations
TITLE_MOVES = 6  # the most that a title is taken to quote
SCORED_TITLE_MOVES = 2  # the same, for a title that gives a result too
_PART_OF_A_MOVE = re.compile("[0-9@]|--|^[NBRQK♔-♟]?[a-h]?x[a-h]?$|^[NBRQK][a-h]$")


@dataclass
class Game:
    tags: dict[str, str] = field(default_factory=dict)
    position: str = ""  # a FEN that stood outside any tag
    moves: list[str] = field(default_factory=list)
    result: str = ""  # the result written after the moves
    fault: str = ""  # found just after the last of `moves`
    numbers: dict[int, int] = field(default_factory=dict)  # as written, by index in `moves`
    numbered: bool = False
    bracketed: bool = False  # its moves are numbered `1)`
    depth: int = 0
    after_words: bool = False  # its first line has other words before the moves
    lines: int = 0  # line ends since the game began
    talk: int | None = None  # index in `moves` from which the lines hold only chat

    @property
    def begun(self) -> bool:
        """Whether a tag or a move was seen. Words before that are a title or a greeting."""
        return bool(self.tags or self.moves or self.numbered)

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault

    def misnumbered(self, first_ply: int) -> int | None:
        """The index of the first move whose number shows that moves before it are missing.

        With tags it is real PGN, whose numbers mean nothing. After a FEN they may start anywhere.
        """
        written = {at: number for at, number in self.numbers.items() if at < len(self.moves)}
        if self.tags or written == {at: at + 1 for at in range(len(self.moves))}:
            return None
        shifts = {at: number - (first_ply + at) // 2 for at, number in written.items()}
        due = next(iter(shifts.values()), 1) if self.position else 1
        return next((at for at, shift in shifts.items() if shift != due), None)

    def is_title(self, before: str) -> bool:
        """Whether its moves are only named in a title, given the kind of token that ends them."""
        if self.tags or not self.moves:
            return False
        quoted = sum(map(looks_like_move, self.moves))
        worded = self.after_words or quoted < len(self.moves)
        if self.result and (self.position or not worded or quoted > SCORED_TITLE_MOVES):
            return False
        if self.numbered:
            tried = sum(bool(_PART_OF_A_MOVE.search(word)) for word in self.moves)
            heads = before == "tag" or (before == "number" and tried == quoted <= 1)
            return self.after_words and heads and quoted <= TITLE_MOVES
        if before in ("tag", "number", "edge"):
            return quoted == 1 or (worded and quoted <= TITLE_MOVES)
        return quoted == 1 and (self.after_words if self.position else worded)


def games(text: str) -> Iterator[Game]:
    return games_in([text])


def games_in(parts: Iterable[str]) -> Iterator[Game]:
    """Each game as soon as it ends, with or without a result. `parts` make up one text."""
    game = Game()
    texts = (part.replace("\r\n", "\n").replace("\r", "\n") for part in parts)
    for kind, name, value in chain.from_iterable(map(tokens, texts)):
        if kind == "number)":
            kind = ")" if game.depth and not game.bracketed else kind
        if game.result and kind == "line":
            continue  # what the next line opens with tells a title from a game
        if game.result or _opens_another(game, kind, name, value):
            title = game.is_title(kind.rstrip(")"))
            if not title:
                yield from _ended(game)
            game = Game(position=game.position if title else "")
        _take(game, kind, name, value)
    yield from _ended(Game(position=game.position) if game.is_title("") else game)


def _ended(game: Game) -> Iterator[Game]:
    if game.depth:
        game.fail("unclosed_variation")
    if game.talk and not (game.result or game.fault):
        del game.moves[game.talk :]
    if game.tags or game.moves or game.position:
        yield game


def _opens_another(game: Game, kind: str, name: str, value: str) -> bool:
    if kind == "tag":
        repeated = name == next(iter(game.tags), None)
        return bool(game.moves or game.numbered or game.position) or repeated
    if kind == "position":
        known = game.position or game.tags.get("FEN", value)
        return bool(game.moves) or known.partition('"')[0] != value.partition('"')[0]
    if kind == "edge":
        return bool(game.moves) or ("/" in name and game.begun)
    if kind not in ("number", "number)") or name != "1." or game.depth or game.tags:
        return False
    # An unfinished game without tags may run straight into the next.
    return len(game.moves) > 1 or bool(game.lines and game.is_title("number"))


def _take(game: Game, kind: str, name: str, value: str) -> None:
    if kind == "tag":
        game.tags[name] = value
    elif kind == "position":
        game.position, game.after_words = value, False
    elif kind == "fault":
        if game.begun or name == "bad_tag":
            game.fail(name)
    elif kind in ("line", "edge"):
        game.numbers = game.numbers if game.begun else {}
        game.lines += game.begun
        game.talk = game.talk or len(game.moves)
        game.after_words = game.after_words and game.begun
    elif kind in "()":
        _nest(game, 1 if kind == "(" else -1)
    elif not game.depth:
        _main_line(game, kind, name)


def _nest(game: Game, change: int) -> None:
    if not game.begun:
        return
    if not 0 <= game.depth + change <= MAX_DEPTH:
        game.fail("too_deep" if change > 0 else "unclosed_variation")
    game.depth = max(0, game.depth + change)


def _main_line(game: Game, kind: str, word: str) -> None:
    if game.talk and (kind != "move" or looks_like_move(word) or _PART_OF_A_MOVE.search(word)):
        game.talk = None
    if kind == "result":
        # A score in a title must not part a position from its moves.
        game.result = word if game.begun or not game.position else ""
    elif kind != "move":
        digits = word.rstrip(".…")
        # Before the first move, a number without a dot may be a year or a round in a title.
        if 0 < len(digits) < 6 and (game.moves or digits != word):
            game.numbers[len(game.moves)] = int(digits)
        game.numbered = game.numbered or word == "1."
        game.bracketed = game.bracketed or kind == "number)"
    elif len(game.moves) >= MAX_PLIES:
        game.fail("too_long")
    elif not (game.begun or looks_like_move(word)):
        game.after_words = game.after_words or word.lower().rstrip(":") != "moves"
    elif not game.fault:
        game.moves.append(word)
