"""A game of nine moves, in which every kind of piece moves."""

from __future__ import annotations

from ..script import Script, Step

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def _move(name: str, move: str, *first: str, show: tuple[str, ...] = ()) -> Step:
    return Step(name, first=first, do=(move,), touch=(move[:2], move[2:]), show=show)


STEPS = (
    Step("aim", START, show=("e8",)),
    _move("pawn", "e2e4"),
    _move("knight", "g1f3", "e7e5"),
    _move("pawn_takes", "e4d5", "d7d5"),
    _move("bishop", "f1c4", "f8c5"),
    Step("check", first=("c5f2",), show=("e1", "f2")),
    _move("king", "e1f2"),
    _move("rook", "h1e1", "a7a6"),
    _move("takes", "f3e5", "h7h6"),
    _move("queen", "d1f3", "b7b5"),
    _move("mate", "f3f7", "b5c4", show=("e5",)),
)
PLUGIN = Script({}, STEPS, arrows=True)
