"""Positions as the search holds them: the engine's rules again, built for speed alone.

A node is a plain tuple, and playing a move copies it, which Python does faster than undoing.
"""

from __future__ import annotations

from typing import Optional

from ...engines.chess.moves import Move, Position
from .tables import (
    BISHOP,
    BLACK,
    COUNTS,
    HOPS,
    KEEPS,
    KEYS,
    KING,
    KNIGHT,
    LETTERS,
    LINES,
    PASSED_KEYS,
    PAWN,
    QUEEN,
    RAYS,
    RIGHTS,
    RIGHTS_KEYS,
    ROOK,
    TURN_KEY,
    Squares,
)
from .weights import PLACED

Node = tuple[
    list[int],  # the board
    list[int],  # the squares of the side to move, its king's first
    list[int],  # and those of the other side
    int,  # the side to move: 0 or BLACK
    Optional[Squares],  # noqa: UP045  In check: where another piece could take or block
    int,  # the key of the position
    int,  # the key of its pawns and kings
    int,  # the material
    int,  # the sum of the pieces' weights
    int,  # castling rights
    int,  # the en passant square, or 0
    int,  # plies since a capture or a pawn's move
]


def encode(move: Move) -> int:
    promotion = LETTERS.index(move.promotion.upper()) if move.promotion else 0
    return promotion << 12 | move.origin << 6 | move.target


def uci(move: int) -> str:
    return Move(move >> 6 & 63, move & 63, LETTERS[BLACK + (move >> 12)].strip(".")).uci


def node_of(position: Position) -> Node:
    board, side = [LETTERS.index(letter) for letter in position.board], position.turn * BLACK
    taken = [square for square in range(64) if board[square]]
    taken.sort(key=lambda square: -(board[square] & 7))
    own = [square for square in taken if board[square] & BLACK == side]
    other = [square for square in taken if board[square] & BLACK != side]
    rights, passed = sum(RIGHTS[right] for right in position.castling), position.en_passant or 0
    key = RIGHTS_KEYS[rights] ^ (TURN_KEY if side else 0) ^ (PASSED_KEYS[passed] if passed else 0)
    frame = material = weight = 0
    for square in taken:
        piece = board[square]
        key ^= KEYS[piece][square]
        frame ^= KEYS[piece][square] if piece & 7 in (PAWN, KING) else 0
        material += COUNTS[piece]
        weight += PLACED[piece][square]
    check = _check(board, own[0], side ^ BLACK)
    quiet = position.quiet
    return board, own, other, side, check, key, frame, material, weight, rights, passed, quiet


def attacked(board: list[int], square: int, side: int) -> bool:
    for hopper in (PAWN + side, KNIGHT + side, KING + side):
        for other in HOPS[hopper ^ BLACK][square]:
            if board[other] == hopper:
                return True
    queen = QUEEN + side
    for slider in (BISHOP + side, ROOK + side):
        for ray in RAYS[slider][square]:
            for other in ray:
                piece = board[other]
                if piece:
                    if piece == slider or piece == queen:  # noqa: SIM109  A tuple is slower.
                        return True
                    break
    return False


def _along(board: list[int], line: tuple[int, Squares], side: int) -> Squares | None:
    """The squares up to a slider of `side` that attacks along the line, if one does."""
    slider, ray = line
    for square in ray:
        piece = board[square]
        if piece:
            if piece == slider + side or piece == QUEEN + side:
                return ray[: ray.index(square) + 1]
            break
    return None


def _check(board: list[int], king: int, side: int) -> Squares | None:
    """Scan the whole board for checks by `side`. Only a king's move answers a double check."""
    checks = [
        _along(board, (slider, ray), side)
        for slider in (BISHOP, ROOK)
        for ray in RAYS[slider][king]
    ]
    for hopper in (PAWN + side, KNIGHT + side):
        checks += [(square,) for square in HOPS[hopper ^ BLACK][king] if board[square] == hopper]
    found = [check for check in checks if check]
    return None if not found else found[0] if len(found) == 1 else ()


def passing(node: Node) -> Node:
    """The null move."""
    board, own, other, side, _, key, frame, material, weight, rights, passed, _ = node
    key ^= TURN_KEY ^ PASSED_KEYS[passed] if passed else TURN_KEY
    return board, other, own, side ^ BLACK, None, key, frame, material, weight, rights, 0, 0


def play(node: Node, move: int) -> Node | None:  # noqa: C901  One call a node, for speed.
    """The node after a move, or None if it would leave the king in check."""
    board, own, other, side, check, key, frame, material, weight, rights, passed, quiet = node
    origin, target = move >> 6 & 63, move & 63
    piece = lands = board[origin]
    kind, foe, taken_at = piece - side, side ^ BLACK, target
    rare = False  # whether a second square changes
    if passed:
        key ^= PASSED_KEYS[passed]
        if kind == PAWN and target == passed:
            taken_at, rare = target ^ 8, True
        passed = 0
    if check is not None and kind != KING and target not in check and not rare:
        return None

    board = board[:]
    taken = board[taken_at]
    if move > 4095:
        lands = (move >> 12) + side
        material += COUNTS[lands] - COUNTS[piece]
    board[origin] = board[taken_at] = 0
    board[target] = lands
    if kind == KING or rare:
        if attacked(board, own[0] if rare else target, foe):
            return None
    elif (line := LINES[own[0]][origin]) and _along(board, line, foe):
        return None

    own = own[:]
    own[own.index(origin)] = target
    change = KEYS[piece][origin] ^ KEYS[lands][target]
    key ^= change ^ TURN_KEY
    weight += PLACED[lands][target] - PLACED[piece][origin]
    quiet += 1
    if taken:
        other = other[:]
        other.remove(taken_at)
        key ^= KEYS[taken][taken_at]
        if taken == PAWN + foe:
            frame ^= KEYS[taken][taken_at]
        material -= COUNTS[taken]
        weight -= PLACED[taken][taken_at]
        quiet = 0
    if kind == PAWN:
        frame ^= change if lands == piece else KEYS[piece][origin]
        quiet = 0
        if origin ^ target == 16:
            for square in HOPS[piece][target ^ 8]:
                if board[square] == PAWN + foe:
                    passed = target ^ 8
                    key ^= PASSED_KEYS[passed]
                    break
    elif kind == KING:
        frame ^= change
        if rights and abs(target - origin) == 2:
            corner, crossed = origin + 3 if target > origin else origin - 4, (origin + target) >> 1
            rook, rare = board[corner], True
            board[corner], board[crossed] = 0, rook
            own[own.index(corner)] = crossed
            key ^= KEYS[rook][corner] ^ KEYS[rook][crossed]
            weight += PLACED[rook][crossed] - PLACED[rook][corner]
    if rights and (kept := rights & KEEPS[origin] & KEEPS[target]) != rights:
        key ^= RIGHTS_KEYS[rights] ^ RIGHTS_KEYS[kept]
        rights = kept

    king, check = other[0], None
    if rare:
        check = _check(board, king, side)
    else:
        direct, uncovered = LINES[king][target], LINES[king][origin]
        if RAYS[lands]:
            check = direct and _along(board, direct, side)
        elif king in HOPS[lands][target]:
            check = (target,)
        if uncovered and uncovered is not direct and (second := _along(board, uncovered, side)):
            check = () if check else second
    return board, other, own, foe, check, key, frame, material, weight, rights, passed, quiet
