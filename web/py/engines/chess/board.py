"""Squares, pieces and their lines. A board is 64 letters, a1 first, with "." where it is empty."""

from __future__ import annotations

from collections.abc import Iterator

WHITE, BLACK = 0, 1
EMPTY = "."
PIECES = ("PNBRQK", "pnbrqk")
FILES = "abcdefgh"
NAMES = tuple(file + rank for rank in "12345678" for file in FILES)
SQUARES = {name: square for square, name in enumerate(NAMES)}

Steps = tuple[tuple[int, int], ...]
Squares = tuple[int, ...]
_STRAIGHT: Steps = ((0, 1), (1, 0), (-1, 0), (0, -1))
_SLANTED: Steps = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_LEAPS: Steps = ((1, 2), (-1, 2), (2, 1), (-2, 1), (2, -1), (-2, -1), (1, -2), (-1, -2))


def _ray(square: int, across: int, up: int, reach: int) -> Squares:
    found: list[int] = []
    file, rank = square % 8 + across, square // 8 + up
    while 0 <= file < 8 and 0 <= rank < 8 and len(found) < reach:
        found.append(rank * 8 + file)
        file, rank = file + across, rank + up
    return tuple(found)


def _rays(steps: Steps, reach: int = 7) -> list[tuple[Squares, ...]]:
    return [
        tuple(ray for step in steps if (ray := _ray(square, *step, reach))) for square in range(64)
    ]


def _hops(steps: Steps) -> list[Squares]:
    return [tuple(ray[0] for ray in rays) for rays in _rays(steps, 1)]


ROOK_RAYS, BISHOP_RAYS = _rays(_STRAIGHT), _rays(_SLANTED)
QUEEN_RAYS = [straight + slanted for straight, slanted in zip(ROOK_RAYS, BISHOP_RAYS)]
KNIGHT_HOPS, KING_HOPS = _hops(_LEAPS), _hops(_STRAIGHT + _SLANTED)
PAWN_TAKES = (_hops(_SLANTED[:2]), _hops(_SLANTED[2:]))
FORWARD = (8, -8)


def shade(square: int) -> int:
    """0 for a dark square, 1 for a light one."""
    return (square + square // 8) % 2


def king_of(board: str, side: int) -> int:
    return board.index("Kk"[side])


def put(board: str, square: int, piece: str) -> str:
    return board[:square] + piece + board[square + 1 :]


def attackers(board: str, square: int, side: int) -> Iterator[int]:
    """Where the pieces of `side` stand that attack `square`, pinned or not."""
    pawn, knight, bishop, rook, queen, king = tuple(PIECES[side])
    for rays, slider in ((ROOK_RAYS, rook), (BISHOP_RAYS, bishop)):
        for ray in rays[square]:
            for other in ray:
                piece = board[other]
                if piece != EMPTY:
                    if piece in (slider, queen):
                        yield other
                    break
    for hops, piece in ((KNIGHT_HOPS, knight), (PAWN_TAKES[1 - side], pawn), (KING_HOPS, king)):
        for other in hops[square]:
            if board[other] == piece:
                yield other


def attacked(board: str, square: int, side: int) -> bool:
    return next(attackers(board, square, side), None) is not None


def in_check(board: str, side: int) -> bool:
    return attacked(board, king_of(board, side), 1 - side)


def cannot_mate(board: str, side: int) -> bool:
    """Whether `side` has too little to mate, even with the other side's help."""
    pawn, knight, bishop, rook, queen, _ = tuple(PIECES[side])
    if pawn in board or rook in board or queen in board:
        return False
    if knight in board:
        # A lone knight needs the king hemmed in by his own men. A queen won't do: she takes it.
        hemmed = any(piece in board for piece in PIECES[1 - side][:4])
        return not hemmed and board.count(knight) == 1 and bishop not in board
    if bishop in board:
        shades = {shade(square) for square, piece in enumerate(board) if piece in "Bb"}
        return len(shades) == 1 and not any(piece in board for piece in "PpNn")
    return True
