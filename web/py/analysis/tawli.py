"""Tawli on the analysis board. Its rolls are typed in."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from ..engines.core import IllegalAction, RecordError
from ..engines.core.registry import STANDARD
from ..engines.tawli import VARIANTS
from ..engines.tawli.board import BAR, CHECKERS, Board, side
from ..engines.tawli.position import write_json
from ..engines.tawli.rules import Tawli
from ..engines.tawli.state import CUBE, MOVE, State
from ..match import Match
from ..match.link import find_link
from .arrangement import Arrangement
from .plugin import GameAnalysis
from .worth import Scale

MAHBOUSA = "mahbousa"
POINTS = {f"point:{point}": point for point in range(BAR - 1, 0, -1)}  # as White numbers them
BARS = ("bar:0", "bar:1")
PLACES = (*POINTS, *BARS)


def options(variant: str) -> dict[str, Any]:
    """The longest match, in which the score matters least to the cube."""
    longest = VARIANTS[variant].choices["target"].choices[-1]
    return {"variant": variant, "target": longest, "dice": "typed"}


def read(text: str, variant: str) -> Match:
    """An ID does not name its variant, so it opens in the first that it fits."""
    if find_link(text) is not None:
        return Match.loads(text)
    for other in (variant, STANDARD, *VARIANTS):
        with suppress(RecordError):
            return Match.new("tawli", options=options(other), position=text)
    return Match.new("tawli", options=options(variant), position=text)  # for its refusal


class Checkers(Arrangement):
    """A piece is a seat's number. A checker that is not on the board has been borne off."""

    pieces: ClassVar[Sequence[str]] = "01"

    def __init__(self, state: State, variant: str) -> None:
        self._given, self.variant = state, variant
        self.turn, self.owner = state.mover, state.owner
        self._lay(state.board_of(0))

    def _lay(self, board: Board) -> None:
        self.lifted = None
        self._piles = {BARS[0]: "0" * board.mine[BAR], BARS[1]: "1" * board.theirs[BAR]}
        for place, point in POINTS.items():  # each pile from the bottom up
            white, black = "0" * board.mine[point], "1" * board.theirs[BAR - point]
            self._piles[place] = white + black if board.my_pinned >> point & 1 else black + white

    @property
    def board(self) -> Board:
        """As White sees it."""
        sides, pins = [], []
        for seat, piece in enumerate(self.pieces):
            piles = {BAR - at if seat else at: self._piles[place] for place, at in POINTS.items()}
            counts = {point: pile.count(piece) for point, pile in piles.items()}
            sides.append(side({**counts, BAR: len(self._piles[BARS[seat]])}))
            under = [point for point, pile in piles.items() if pile[:1] == piece != pile[-1:]]
            pins.append(sum(1 << point for point in under))
        return Board(sides[0], sides[1], pins[0], pins[1])

    def top(self, place: str) -> str | None:
        return self._piles[place][-1:] or None

    def add(self, place: str, piece: str) -> None:
        if "".join(self._piles.values()).count(piece) >= CHECKERS:
            raise IllegalAction("all_placed")
        self.put(place, piece)

    def put(self, place: str, piece: str) -> None:
        """It takes the point from the other side, or in mahbousa pins a lone checker."""
        place = BARS[int(piece)] if place in BARS else place
        pile = self._piles[place]
        pins = self.variant == MAHBOUSA and len(pile) == 1
        self._piles[place] = pile + piece if pins or pile.endswith(piece) else piece

    def take(self, place: str) -> None:
        self._piles[place] = self._piles[place][:-1]

    def clear(self) -> None:
        self._lay(Board(side({}), side({})))

    def reset(self) -> None:
        self.turn, self.owner = 0, None
        self._lay(self._start)

    @property
    def _start(self) -> Board:
        checkers = VARIANTS[self.variant].set_up
        return Board(checkers, checkers)

    def choose_variant(self, variant: str) -> None:
        """Checkers that stand as at the start go to the new variant's start."""
        untouched, self.variant = self.board == self._start, variant
        if untouched:
            self._lay(self._start)

    def position(self) -> str:
        given, board = self._given, self.board.flipped() if self.turn else self.board
        owner = self.owner if self.variant == CUBE else None
        cube = 1 if owner is None else max(2, given.cube)
        state = State(board, 0, mover=self.turn, cube=cube, owner=owner)
        rules: Tawli = VARIANTS[self.variant](2, options(self.variant))
        if not given.ending and max(given.scores) < rules.target(given):
            crawford = given.crawford and self.variant == CUBE and owner is None
            state = replace(state, length=given.length, scores=given.scores, crawford=crawford)
        if given.phase == MOVE and given.mover == self.turn:
            return write_json(replace(state, phase=MOVE, dice=given.dice))
        return write_json(replace(state, phase=rules.before_roll(state)))

    def plain(self) -> list[object]:
        return [[self._piles[place] for place in PLACES], self.turn, self.owner, self.variant]

    def restore(self, plain: object) -> None:
        match plain:
            case [list(piles), 0 | 1 as turn, 0 | 1 | None as owner, str(variant)]:
                laid = [pile for pile in piles if isinstance(pile, str) and not pile.strip("01")]
                most = max("".join(laid).count(piece) for piece in self.pieces)
                if len(laid) == len(PLACES) and most <= CHECKERS and variant in VARIANTS:
                    self._piles, self.variant = dict(zip(PLACES, laid)), variant
                    self.turn, self.owner = int(turn), owner and int(owner)


PLUGIN = GameAnalysis(
    read=read,
    arrange=lambda match, at: Checkers(match.steps[at].state, str(match.record.options["variant"])),
    options=options,
    scale=Scale(decimals=3, for_first_seat=False),
)
