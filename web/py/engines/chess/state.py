"""A chess game at one moment, and what the table shows of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypedDict

from . import fen, san
from .board import BLACK, NAMES, WHITE, cannot_mate, in_check, king_of
from .moves import Move, Position, after, stuck

FIFTY_MOVES, SEVENTY_FIVE_MOVES = 100, 150  # in plies
PAGE = 128  # plies


class Ply(NamedTuple):
    """What is remembered of an earlier state."""

    position: Position
    times: int
    last: str | None
    san: str


@dataclass(frozen=True)
class State:
    position: Position
    check: bool
    stuck: bool  # there is no legal move
    times: int = 1  # how often this position has stood
    last: str | None = None
    san: str = ""
    offer: int | None = None  # the seat whose offer of a draw stands
    declined: tuple[int, ...] = ()  # seats whose offer was declined since the last move
    drawn: str | None = None  # why the players ended it
    # In pages, so that a move copies little however long the game is. Not a chain of states:
    # freeing a long one overflows the browser's stack.
    past: tuple[tuple[Ply, ...], ...] = field(default=(), compare=False, repr=False)

    @property
    def ply(self) -> Ply:
        return Ply(self.position, self.times, self.last, self.san)

    @property
    def before(self) -> Ply | None:
        return self.past[-1][-1] if self.past else None


class _Rare(TypedDict, total=False):
    """Fields left out when empty, since online a view's hash must match older releases'."""

    declined: list[int]  # seats that may not offer again before a move is played
    cannot_lose: list[int]  # seats whose resignation would draw


class Seen(_Rare):
    board: str  # 64 letters, a1 first, "." where empty
    fen: str
    check: str | None  # the square of the king in check
    last: str | None
    san: list[str]
    first_ply: int  # of `san[0]`: 0 is White's move 1, 1 is Black's
    offer: int | None
    claim: str | None
    anchor: str  # the FEN of the earliest position that could still be repeated
    since: list[str]  # the moves from `anchor` to here


def set_up(position: Position) -> State:
    return State(position, in_check(position.board, position.turn), stuck(position))


def advance(state: State, move: Move) -> State:
    """Play a legal move. It turns down an offer of the other side."""
    position = after(state.position, move)
    check, ended = in_check(position.board, position.turn), stuck(position)
    mark = ("#" if ended else "+") if check else ""
    earlier = islice(_back(state), 1, min(position.quiet, SEVENTY_FIVE_MOVES), 2)
    same = next((each for each in earlier if each.position[:4] == position[:4]), None)
    return State(
        position,
        check,
        ended,
        times=same.times + 1 if same else 1,
        last=move.uci,
        san=san.write(state.position, move) + mark,
        offer=state.offer if state.offer == state.position.turn else None,
        past=_remembered(state.past, state.ply),
    )


def automatic_draw(state: State) -> str | None:
    board = state.position.board
    if cannot_mate(board, WHITE) and cannot_mate(board, BLACK):
        return "insufficient_material"
    if state.position.quiet >= SEVENTY_FIVE_MOVES:
        return "seventy_five_moves"
    return "fivefold_repetition" if state.times >= 5 else None


def claim(state: State) -> str | None:
    """Why a draw may be claimed. A game that runs on past an automatic draw may claim that."""
    if state.times >= 3:
        return "threefold_repetition"
    return "fifty_moves" if state.position.quiet >= FIFTY_MOVES else automatic_draw(state)


def seen(state: State, over: bool, cannot_lose: Sequence[int] = ()) -> Seen:
    position, line = state.position, list(_back(state))[::-1]
    recent = line[-1 - min(position.quiet, SEVENTY_FIVE_MOVES) :]
    table: Seen = {
        "board": position.board,
        "fen": fen.write(position),
        "check": NAMES[king_of(position.board, position.turn)] if state.check else None,
        "last": state.last,
        "san": [each.san for each in line[1:]],
        "first_ply": line[0].position.ply,
        "offer": None if over else state.offer,
        "claim": None if over else claim(state),
        "anchor": fen.write(recent[0].position),
        "since": [each.last for each in recent[1:] if each.last],
    }
    if state.declined:
        table["declined"] = list(state.declined)
    if cannot_lose and not over:
        table["cannot_lose"] = list(cannot_lose)
    return table


def _remembered(past: tuple[tuple[Ply, ...], ...], ply: Ply) -> tuple[tuple[Ply, ...], ...]:
    if past and len(past[-1]) < PAGE:
        return (*past[:-1], (*past[-1], ply))
    return (*past, (ply,))


def _back(state: State) -> Iterator[Ply]:
    yield state.ply
    for page in reversed(state.past):
        yield from reversed(page)
