"""The net that values a quiet position, as `datagen/chess/net/fit.c` fitted it.

One layer of neurons looks at the board from each side, turned so that its king is on the right.
The value is White's total less Black's. All the neurons lie in one big integer, a lane each, so
a piece that moves costs one subtraction and one addition.
"""

from __future__ import annotations

from functools import cache

from ....resources import read_beside
from ..evaluation import DISTANCE, FULL_SCALE, Evaluator, army, force, scale
from ..nodes import Node
from ..tables import BLACK, KEYS, KING, PAWN, PIECES, WORTH

NEURONS, LANE = 128, 16  # for each side; bits
FINE = 4  # a lane's steps in a hundredth of a pawn
# The inputs besides the pieces. The last two are by a passed pawn's rank and a king's distance.
PASSED, ISOLATED, ESCORT, CHASE = 0, 7, 8, 9
TO_MOVE, WAITING = 20 * 64, 20 * 64 + 1
# The net never saw a larger lead in material, so level 5's evaluation takes over, with a bonus.
LOPSIDED, BONUS = 1_100, 400
STALE = 16  # plies without progress, past which a value fades toward a draw
REMEMBERED = 1 << 13  # layouts of pawns and kings

_BYTES = NEURONS * LANE // 8
_WEIGHTS = read_beside(__file__, "net.bin")
_ZEROS = int.from_bytes(b"\x00\x80" * NEURONS, "little")  # a lane holds its value plus 0x8000
# Lanes count for and against by turns, which is what a remainder by 2 ** LANE + 1 does to them.
# Black's begin at an odd one, so they count the other way.
_FOLD, _BLACKS = (1 << LANE) + 1, (NEURONS + 1) * LANE
_SIGNS = _ZEROS + (_ZEROS << _BLACKS)
_FILE = 0x0101010101010101
_BESIDE = [sum(_FILE << each for each in (at - 1, at + 1) if 0 <= each < 8) for at in range(8)]
_NEAR = [_BESIDE[square & 7] | _FILE << (square & 7) for square in range(64)]
_AHEAD = {
    0: [_NEAR[square] & -256 << (square & 56) for square in range(64)],
    BLACK: [_NEAR[square] & (1 << (square & 56)) - 1 for square in range(64)],
}

Passer = tuple[int, int, int]  # its side, eight times its rank, and the square before it


def _both(white: int, black: int) -> int:
    """Two rows of weights side by side."""
    low, high = (
        int.from_bytes(_WEIGHTS[row * _BYTES : (row + 1) * _BYTES], "little") - _ZEROS
        for row in (white, black)
    )
    return low + (high << _BLACKS)


@cache
def _rows(kind: int, side: int, white_turn: int = 0, black_turn: int = 0) -> list[int]:
    own, foe = 128 * kind, 128 * kind + 64
    white, black = (foe, own) if side else (own, foe)
    return [_both(white + (at ^ white_turn), black + (at ^ black_turn)) for at in range(64)]


def _facing(facing: int) -> list[list[int]]:
    """By piece and square. A passed pawn is kind 0, and an isolated one kind 7."""
    side, turns = facing & BLACK, [0 if facing & bit else 7 for bit in (4, 2)]
    white, black = turns[::-1] if side else turns
    return [_rows(piece & 7, piece & BLACK, white, black ^ 56) for piece in range(len(PIECES) + 1)]


# By the side to move, plus 4 if its king is on the king's wing, and 2 if the other is.
_PLACED = [_facing(facing) for facing in range(16)]
_KINGS = {side: (_rows(ESCORT, side), _rows(CHASE, side)) for side in (0, BLACK)}
_TURNS = {0: _SIGNS + _both(TO_MOVE, WAITING), BLACK: _SIGNS + _both(WAITING, TO_MOVE)}


def _placed(node: Node) -> list[list[int]]:
    return _PLACED[node[3] | node[1][0] & 4 | node[2][0] >> 1 & 2]


def sums_of(node: Node) -> int:
    """What the pieces give the neurons."""
    board, rows = node[0], _placed(node)
    return sum(rows[board[square]][square] for square in node[1] + node[2])


def moved(sums: int, node: Node, move: int, child: Node) -> int:
    """The child's sums, from the node's."""
    board, origin, target = node[0], move >> 6 & 63, move & 63
    piece, taken = board[origin], board[target]
    if piece & 7 == KING and ((origin ^ target) & 4 or target - origin == 2):
        return sums_of(child)  # its side's view turns, or it castles
    rows = _PLACED[node[3] | node[1][0] & 4 | node[2][0] >> 1 & 2]
    sums += rows[child[0][target]][target] - rows[piece][origin]
    if taken:
        return sums - rows[taken][target]
    return sums_of(child) if child[7] != node[7] else sums  # en passant changes a third square


def _pawns(node: Node) -> tuple[int, list[Passer]]:
    """What the passed and the isolated pawns give the neurons, and the passed ones."""
    board, rows = node[0], _placed(node)
    squares = [square for square in node[1] + node[2] if board[square] & 7 == PAWN]
    bits = {0: 0, BLACK: 0}
    for square in squares:
        bits[board[square] & BLACK] |= 1 << square
    sums, passers = 0, []
    for square in squares:
        side = board[square] & BLACK
        if not bits[side] & _BESIDE[square & 7]:
            sums += rows[ISOLATED + side][square]
        if not bits[side ^ BLACK] & _AHEAD[side][square]:
            sums += rows[PASSED + side][square]
            passers.append((side, (square ^ 7 * side) & 56, square + 8 - 2 * side))
    return sums, passers


class Net:
    def __init__(self) -> None:
        self._plain = Evaluator().evaluate
        self._balances: dict[int, tuple[int, int, int]] = {}
        self._frames: dict[int, int] = {}
        self._pawns: dict[int, tuple[int, list[Passer]]] = {}

    def value(self, node: Node, sums: int) -> int:
        """For the side to move, in hundredths of a pawn."""
        side = node[3]
        white, black, bonus = self._balances.get(node[7]) or self._balance(node[7])
        if bonus:
            return self._plain(node) + (-bonus if side else bonus)
        sums += self._frames.get(node[6] ^ side) or self._frame(node)
        positive = sums & _SIGNS
        total = (sums & positive - (positive >> LANE - 1)) % _FOLD
        if total < _FOLD // 2:
            value = total * white // (FINE * FULL_SCALE)
        else:
            value = -((_FOLD - total) * black // (FINE * FULL_SCALE))
        if node[11] > STALE:
            value = int(value * (200 + STALE - min(node[11], 100)) / 200)
        return -value if side else value

    def _balance(self, material: int) -> tuple[int, int, int]:
        """How much of a lead each side can win with, and White's bonus where the net is no use."""
        white, black = army(material, 0), army(material, BLACK)
        lead = force(white) - force(black) + WORTH[PAWN] * (white[PAWN] - black[PAWN])
        ahead, behind = (white, black) if lead > 0 else (black, white)
        hunts = not any(behind) and force(ahead) and scale(ahead, behind)
        bonus = (BONUS if lead > 0 else -BONUS) if hunts or abs(lead) > LOPSIDED else 0
        found = self._balances[material] = scale(white, black), scale(black, white), bonus
        return found

    def _frame(self, node: Node) -> int:
        """What the turn, the pawns' structure and the kings' places in it give the neurons."""
        if len(self._frames) >= REMEMBERED:
            self._frames.clear()
            self._pawns.clear()
        side = node[3]
        white, black = (node[2][0], node[1][0]) if side else (node[1][0], node[2][0])
        wings = white & 4 | black >> 1 & 2
        key = node[6] ^ KEYS[KING][white] ^ KEYS[KING + BLACK][black] ^ wings
        if (known := self._pawns.get(key)) is None:
            known = self._pawns[key] = _pawns(node)
        sums, passers = known
        for owner, rank, stop in passers:
            escort, chase = _KINGS[owner]
            own, foe = (black, white) if owner else (white, black)
            sums += escort[rank + DISTANCE[stop][own]] + chase[rank + DISTANCE[stop][foe]]
        frame = self._frames[node[6] ^ side] = sums + _TURNS[side]
        return frame
