"""Entering, correcting and removing a line. Each function is one tap, and gives the pad after it.

A tap that does not apply changes nothing, since another tab may have gone on meanwhile.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from .cards import HELD, JOKER
from .checkers import Cube
from .pad import MAX_LINES, Draft, Pad
from .scoring import Line
from .tiles import TILES

P = ParamSpec("P")
T = TypeVar("T")


def begin(pad: Pad, winner: int | None, by_pieces: bool = False) -> Pad:
    """A new line. One that needs no figure and has no winner is written at once."""
    scoring, seats = pad.scoring, len(pad.names)
    if pad.over or pad.draft or len(pad.lines) >= MAX_LINES:
        return pad
    kind = scoring.undecided if winner is None else scoring.kinds[0]
    line = Line(kind, winner, _blank(pad))
    pad = _aimed(pad, Draft(line, len(pad.lines), 0, ((),) * seats, by_pieces))
    return write(pad) if winner is None else pad


def correct(pad: Pad, at: int) -> Pad:
    if pad.draft or at >= len(pad.lines):
        return pad
    return _aimed(pad, Draft(pad.lines[at], at, 0, ((),) * len(pad.names), False))


def cancel(pad: Pad) -> Pad:
    return replace(pad, draft=None)


def _on_draft(tap: Callable[Concatenate[Pad, Draft, P], Pad]) -> Callable[Concatenate[Pad, P], Pad]:
    @wraps(tap)
    def run(pad: Pad, /, *args: P.args, **kwargs: P.kwargs) -> Pad:
        return tap(pad, pad.draft, *args, **kwargs) if pad.draft else pad

    return run


@_on_draft
def choose_winner(pad: Pad, draft: Draft, winner: int | None) -> Pad:
    scoring, kind = pad.scoring, draft.line.kind
    if winner is None:
        kind = scoring.undecided
    elif kind == scoring.undecided:
        kind = scoring.kinds[0]
    return _retold(pad, draft, draft.line._replace(kind=kind, winner=winner))


@_on_draft
def choose_kind(pad: Pad, draft: Draft, kind: str) -> Pad:
    if draft.line.winner is None:
        return pad
    return _retold(pad, draft, draft.line._replace(kind=kind))


@_on_draft
def choose_slot(pad: Pad, draft: Draft, slot: int) -> Pad:
    return replace(pad, draft=draft._replace(slot=slot))


@_on_draft
def choose_way(pad: Pad, draft: Draft, by_pieces: bool) -> Pad:
    return replace(pad, draft=draft._replace(by_pieces=by_pieces))


@_on_draft
def set_figure(pad: Pad, draft: Draft, figure: int | None) -> Pad:
    """One that the slot cannot hold empties it."""
    allowed = figure is not None and pad.scoring.allows(draft.line, figure)
    return _filled(pad, draft, figure if allowed else None, ())


@_on_draft
def pick_figure(pad: Pad, draft: Draft, figure: int) -> Pad:
    """Set it and go on. A correction of several figures waits, since another may be wrong too."""
    pad = set_figure(pad, figure)
    waits = draft.at < len(pad.lines) and len(pad.scoring.slots(draft.line)) > 1
    return pad if waits and not empty_slots(pad) else go_on(pad)


@_on_draft
def add_piece(pad: Pad, draft: Draft, piece: str) -> Pad:
    if pad.scoring.listed_figures(draft.line) or not has_spare(pad, piece):
        return pad
    return _counted(pad, draft, (*draft.pieces[draft.slot], piece))


@_on_draft
def remove_piece(pad: Pad, draft: Draft, piece: str) -> Pad:
    pieces = list(draft.pieces[draft.slot])
    if piece not in pieces:
        return pad
    pieces.remove(piece)
    return _counted(pad, draft, tuple(pieces))


def has_spare(pad: Pad, piece: str) -> bool:
    """Whether the set, or the two packs, have another, and the hand has room for it."""
    if not pad.draft:
        return False
    pieces = pad.draft.pieces
    used = sum(pieces[slot].count(piece) for slot in pad.scoring.slots(pad.draft.line))
    if piece in TILES:
        return not used
    return used < (2 if piece == JOKER else 8) and len(pieces[pad.draft.slot]) < HELD


@_on_draft
def go_on(pad: Pad, draft: Draft) -> Pad:
    """To the next empty slot. With none, the line is written."""
    return _aimed(pad, draft) if empty_slots(pad) else write(pad)


@_on_draft
def write(pad: Pad, draft: Draft) -> Pad:
    line, slots = draft.line, pad.scoring.slots(draft.line)
    if empty_slots(pad) or pad.scoring.fault(line):
        return pad
    figures = tuple(each if slot in slots else None for slot, each in enumerate(line.figures))
    lines = (*pad.lines[: draft.at], line._replace(figures=figures), *pad.lines[draft.at + 1 :])
    return replace(pad, lines=lines, draft=None)


@_on_draft
def remove(pad: Pad, draft: Draft) -> Pad:
    return replace(pad, lines=(*pad.lines[: draft.at], *pad.lines[draft.at + 1 :]), draft=None)


def empty_slots(pad: Pad) -> list[int]:
    line = pad.draft.line if pad.draft else None
    return [it for it in pad.scoring.slots(line) if line.figures[it] is None] if line else []


def _blank(pad: Pad) -> tuple[int | None, ...]:
    return (1, None) if isinstance(pad.scoring, Cube) else (None,) * len(pad.names)


def _retold(pad: Pad, draft: Draft, line: Line) -> Pad:
    """The figures stay only where they mean what they did."""
    meaning = {
        (pad.scoring.by_seat(it), pad.scoring.listed_figures(it)) for it in (line, draft.line)
    }
    if len(meaning) > 1:
        line, draft = (
            line._replace(figures=_blank(pad)),
            draft._replace(pieces=((),) * len(pad.names)),
        )
    return _aimed(pad, draft._replace(line=line))


def _aimed(pad: Pad, draft: Draft) -> Pad:
    pad = replace(pad, draft=draft)
    return choose_slot(pad, [*empty_slots(pad), *pad.scoring.slots(draft.line), 0][0])


def _counted(pad: Pad, draft: Draft, pieces: tuple[str, ...]) -> Pad:
    total = sum(pad.scoring.pieces[each] for each in pieces) if pieces else None
    return _filled(pad, draft, total, pieces)


def _filled(pad: Pad, draft: Draft, figure: int | None, pieces: tuple[str, ...]) -> Pad:
    line = draft.line._replace(figures=_with(draft.line.figures, draft.slot, figure))
    held = _with(draft.pieces, draft.slot, pieces)
    return replace(pad, draft=draft._replace(line=line, pieces=held))


def _with(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])
