"""What a quiet position is worth, in hundredths of a pawn.

The weights of the pieces on their squares come with the node. Pawns and kings, and the balance of
material, change seldom, so their terms are worked out once and remembered. The pieces' activity is
the costly part, and is left out where it could not matter.
"""

from __future__ import annotations

from .activity import activity
from .nodes import Node
from .tables import BISHOP, BLACK, COUNTS, KNIGHT, PAWN, QUEEN, ROOK, WORTH
from .weights import SPLIT, WEIGHTS

FULL_PHASE = 24  # with all the pieces on the board; 0 with none
FULL_SCALE = 16
ROUGH = 130  # the pieces' activity seldom changes a value by more
Term = tuple[str, int]  # a weight's name and index
Balance = tuple[int, int, tuple[int, int], int]  # bonus, phase, scales, who hunts a bare king

_HALF = SPLIT // 2
_ACTIVITY = WEIGHTS["activity"]
_TEMPO = WEIGHTS["tempo"][0]
DISTANCE = [
    [max(abs(one % 8 - two % 8), abs(one // 8 - two // 8)) for two in range(64)]
    for one in range(64)
]


def pawn_terms(pawns: list[int], foes: list[int], king: int, foe_king: int) -> list[Term]:
    """The terms of one side, whose squares are given as if it were White."""
    # By file, with an empty one at either edge: the rank of the rearmost pawn and farthest foe.
    rear, farthest = [7] * 10, [0] * 10
    for square in pawns:
        if square >> 3 < rear[(square & 7) + 1]:
            rear[(square & 7) + 1] = square >> 3
    for square in foes:
        if square >> 3 > farthest[(square & 7) + 1]:
            farthest[(square & 7) + 1] = square >> 3
    terms = []
    for square in pawns:
        rank, file = square >> 3, (square & 7) + 1
        if rear[file] < rank:
            terms.append(("doubled", 0))
        if rear[file - 1] > rank < rear[file + 1]:
            weakness = "isolated" if rear[file - 1] == rear[file + 1] == 7 else "backward"
            terms.append((weakness, int(farthest[file] > rank)))
        elif (file > 1 and square - 9 in pawns) or (file < 8 and square - 7 in pawns):
            terms.append(("guarded", rank))
        if file < 8 and square + 1 in pawns:
            terms.append(("abreast", rank))
        if farthest[file] <= rank and farthest[file - 1] <= rank >= farthest[file + 1]:
            terms.append(("passed", rank))
            if rank > 2:
                distance, row = DISTANCE[square + 8], 8 * (rank > 4)
                terms += ("escort", row + distance[king]), ("chase", row + distance[foe_king])
    middle = min(7, max(2, (king & 7) + 1))
    for file in (middle - 1, middle, middle + 1):
        ahead = rear[file] - (king >> 3)
        gap = ahead if rear[file] < 7 and 0 <= ahead < 4 else 4 + (not farthest[file])
        terms.append(("shelter", gap + 6 * (file == (king & 7) + 1)))
    return terms


def both_sides(node: Node) -> tuple[list[Term], list[Term]]:
    """White's terms for pawns and king, and Black's."""
    board = node[0]
    white, black = (node[2], node[1]) if node[3] else (node[1], node[2])
    whites = [square for square in white if board[square] == PAWN]
    blacks = [square for square in black if board[square] == PAWN + BLACK]
    turned = [square ^ 56 for square in blacks], [square ^ 56 for square in whites]
    return (
        pawn_terms(whites, blacks, white[0], black[0]),
        pawn_terms(*turned, black[0] ^ 56, white[0] ^ 56),
    )


def army(material: int, side: int) -> list[int]:
    """How many of each kind a side has, by kind."""
    return [0, *(material // COUNTS[kind + side] & 15 for kind in range(PAWN, QUEEN + 1))]


def army_terms(men: list[int]) -> list[Term]:
    return [("bishop_pair", 0)] * (men[BISHOP] > 1)


def phase(white: list[int], black: list[int]) -> int:
    heft = sum(men[KNIGHT] + men[BISHOP] + 2 * men[ROOK] + 4 * men[QUEEN] for men in (white, black))
    return min(FULL_PHASE, heft)


def force(men: list[int]) -> int:
    return sum(WORTH[kind] * men[kind] for kind in range(KNIGHT, QUEEN + 1))


def scale(men: list[int], foes: list[int]) -> int:
    """How much of its lead a side can turn into a win. Without pawns it takes a rook more."""
    if men[PAWN]:
        return FULL_SCALE
    if force(men) <= WORTH[BISHOP] or force(men) == 2 * WORTH[KNIGHT]:
        return 0
    return FULL_SCALE if force(men) - force(foes) > WORTH[BISHOP] + 20 else 3


def _total(white: list[Term], black: list[Term]) -> int:
    total = 0
    for name, index in white:
        total += WEIGHTS[name][index]
    for name, index in black:
        total -= WEIGHTS[name][index]
    return total


def _hunt(node: Node, hunter: int, men: list[int]) -> int:
    """Against a bare king: drive him to the edge, and bring the other king up."""
    own, other = (node[1], node[2]) if node[3] == hunter else (node[2], node[1])
    (rank, file), (near_rank, near_file) = divmod(other[0], 8), divmod(own[0], 8)
    cornered = abs(2 * rank - 7) + abs(2 * file - 7)
    if men[BISHOP] == 1 and force(men) == WORTH[BISHOP] + WORTH[KNIGHT]:
        # Only the corners of the bishop's shade will do.
        square = node[0].index(BISHOP + hunter)
        cornered += 4 * abs(rank - file if (square + square // 8) % 2 else 7 - rank - file)
    apart = abs(rank - near_rank) + abs(file - near_file)
    return 1000 + force(men) + 150 * men[PAWN] + 10 * cornered - 8 * apart


def _tapered(both: int, early: int, scales: tuple[int, int], side: int) -> int:
    late = (both + _HALF) >> 15
    value = (both - (late << 15)) * early + late * (FULL_PHASE - early)
    return value * scales[(value > 0) == (side > 0)] // (FULL_PHASE * FULL_SCALE)


class Evaluator:
    def __init__(self) -> None:
        self._values: dict[int, int] = {}
        self._frames: dict[int, int] = {}
        self._balances: dict[int, Balance] = {}

    def evaluate(self, node: Node, alpha: int = -10_000, beta: int = 10_000) -> int:
        """For the side to move. Far outside `alpha` to `beta`, a rough value will do."""
        if (value := self._values.get(node[5])) is not None:
            return value
        side, material = node[3], node[7]
        bonus, early, scales, hunter = self._balances.get(material) or self._balance(material)
        if hunter >= 0:
            value = _hunt(node, hunter, army(material, hunter))
            return value if side == hunter else -value
        frame = self._frames.get(node[6])
        if frame is None:
            frame = self._frames[node[6]] = _total(*both_sides(node))
        both = node[8] + frame + bonus
        both = _TEMPO - both if side else _TEMPO + both
        value = _tapered(both, early, scales, side)
        if alpha - ROUGH < value < beta + ROUGH:
            board, own, other = node[:3]
            for term in activity(board, own, side, other[0]):
                both += _ACTIVITY[term]
            for term in activity(board, other, side ^ BLACK, own[0]):
                both -= _ACTIVITY[term]
            value = self._values[node[5]] = _tapered(both, early, scales, side)
        return value

    def _balance(self, material: int) -> Balance:
        white, black = army(material, 0), army(material, BLACK)
        hunter = -1
        for side, men, foes in ((0, white, black), (BLACK, black, white)):
            if not any(foes) and force(men) > WORTH[BISHOP] and scale(men, foes):
                hunter = side
        bonus = _total(army_terms(white), army_terms(black))
        found = bonus, phase(white, black), (scale(white, black), scale(black, white)), hunter
        self._balances[material] = found
        return found
