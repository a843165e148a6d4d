"""Alpha-beta search that deepens until its nodes are spent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from math import isqrt
from typing import NamedTuple

from .evaluation import Evaluator
from .moves import MOVE, captures, checking, quiets
from .nodes import Node, attacked, passing, play
from .tables import BLACK, COUNTS, KNIGHT, PAWN, QUEEN, WORTH

MATE = 30_000  # less one for each ply that it takes
MATED = MATE - 500  # beyond this, a value is a mate
MAX_PLY = 64
EXACT, AT_LEAST, AT_MOST = range(3)
MAX_TABLE = 1_000_000
Entry = tuple[int, int, int, int]  # of the table: the best move, the depth, the bound, the value

_LOOK_UP = 512  # nodes between looks at the clock
PIECES_OF = {side: COUNTS[QUEEN + side] * 16 - COUNTS[KNIGHT + side] for side in (0, BLACK)}
_LATE = (0, 5, 8, 13, 20)  # by depth: quiet moves tried before only checks are
_REDUCTIONS = [
    [(isqrt(depth * tried) + 3) // 4 for tried in range(256)] for depth in range(MAX_PLY)
]


class Found(NamedTuple):
    move: int
    value: int
    depth: int


class Spent(Exception):
    """The nodes or the time ran out."""


def _loses(node: Node, move: int) -> bool:
    """Whether a move gives a piece for less, on a guarded square."""
    board = node[0]
    origin, target = move >> 6 & 63, move & 63
    piece = board[origin]
    if WORTH[piece] <= WORTH[board[target]] + 50 or piece & 7 == PAWN:
        return False
    return attacked(board, target, node[3] ^ BLACK)


def recalled(entry: Entry, beta: int, ply: int) -> int | None:
    """The value in the table, if it says on which side of `beta` the node lies."""
    value = entry[3]
    if abs(value) > MATED:
        value += ply if value < 0 else -ply
    return None if entry[2] == (AT_MOST if value >= beta else AT_LEAST) else value


class Search:
    def __init__(self, earlier: Iterable[int], budget: int, stopped: Callable[[], bool]) -> None:
        """`earlier` has the keys of the positions so far. To repeat one counts as a draw."""
        self.nodes = 0
        self.budget = budget
        self.evaluate = self._new_evaluation()
        self._earlier = frozenset(earlier)
        self._path = set(self._earlier)
        self._stopped = stopped
        self._pause = min(budget, _LOOK_UP)
        self._table: dict[int, Entry] = {}
        self._history = {side: [0] * (5 << 12) for side in (0, BLACK)}
        self._killers = [0] * (MAX_PLY + 1)

    def deepen(self, roots: list[tuple[int, Node, int]], deepest: int) -> Iterator[Found]:
        """Yield each new best move. A root is a move, the node after it, and a bias for it."""
        self._path = set(self._earlier)
        roots = sorted(roots, key=lambda root: self.evaluate(root[1]) - root[2])
        best = Found(roots[0][0], -self.evaluate(roots[0][1]), 0)
        yield best
        try:
            for depth in range(1, deepest + 1):
                alpha = -MATE
                for tried, root in enumerate(roots[:]):
                    move, child, bias = root
                    floor = alpha if abs(alpha) > MATED else alpha - bias
                    value = self._try_root(child, depth, floor, tried, best.value)
                    if value > floor:
                        alpha = value if abs(value) > MATED else value + bias
                        roots.insert(0, roots.pop(tried))
                        best = Found(move, value, depth)
                        yield best
                if MATE - abs(alpha) <= depth or self._sure_of(best):
                    return
        except Spent:
            return

    def line(self, node: Node, move: int) -> list[int]:
        """The play that the search expects, from `move` on."""
        moves: list[int] = []
        while move and len(moves) < 12 and (child := play(node, move)):
            moves.append(move)
            node, move = child, self._table.get(child[5], (0,))[0]
        return moves

    def _new_evaluation(self) -> Callable[..., int]:
        return Evaluator().evaluate

    def _sure_of(self, best: Found) -> bool:
        """Asked after each depth: whether to stop with nodes to spare."""
        return False

    def _try_root(self, child: Node, depth: int, floor: int, tried: int, guess: int) -> int:
        if not tried:
            if depth > 3 and abs(guess) < MATED:
                value = -self._search(child, depth - 1, -guess - 40, -guess + 40, 1)
                if abs(value - guess) < 40:
                    return value
            return -self._search(child, depth - 1, -MATE, MATE, 1)
        late = depth > 4 and tried > 3 and child[4] is None and child[11]
        if late and -self._search(child, depth - 2, -floor - 1, -floor, 1) <= floor:
            return floor
        if -self._search(child, depth - 1, -floor - 1, -floor, 1) <= floor:
            return floor
        return -self._search(child, depth - 1, -MATE, -floor, 1)

    def _look_up(self) -> None:
        if self.nodes >= self.budget or self._stopped():
            raise Spent
        if len(self._table) > MAX_TABLE:
            self._table.clear()
            self.evaluate = self._new_evaluation()
        self._pause = min(self.budget, self.nodes + _LOOK_UP)

    def _ordered(self, node: Node, first: int, ply: int, room: int) -> Iterator[int]:
        """Moves, the likeliest first, and made only when asked for.

        Past `room` quiet moves only checks are given.
        """
        if first:
            yield first
        losing = []
        for move in captures(node):
            move &= MOVE
            if move != first:
                if _loses(node, move):
                    losing.append(move)
                else:
                    yield move
        moves = quiets(node)
        if first in moves:
            moves.remove(first)
        if room:
            moves.sort(key=self._history[node[3]].__getitem__, reverse=True)
            killer = self._killers[ply]
            if killer in moves:
                moves.remove(killer)
                yield killer
        yield from losing
        yield from moves[:room]
        if len(moves) > room:
            yield from checking(node, moves[room:])

    def _search(self, node: Node, depth: int, alpha: int, beta: int, ply: int) -> int:  # noqa: C901
        key, in_check = node[5], node[4] is not None
        path = self._path
        if key in path or node[11] >= 100 + in_check:
            return 0
        if in_check:
            depth += 1
        if ply >= MAX_PLY:
            return self.evaluate(node)
        if depth <= 0:
            return self._horizon(node, alpha, beta, ply)
        self.nodes += 1
        if self.nodes >= self._pause:
            self._look_up()
        if alpha >= MATE - ply - 1:
            return alpha

        first, narrow = 0, beta - alpha == 1
        if entry := self._table.get(key):
            first = entry[0]
            if entry[1] >= depth and narrow and (known := recalled(entry, beta, ply)) is not None:
                return known
        if not first and depth > 4:
            depth -= 1  # with no move to try first, a shallower search finds one cheaply

        room, best = 256, -MATE
        # With pawns alone, having to move is often what loses, so nothing is pruned.
        if narrow and not in_check and node[7] & PIECES_OF[node[3]] and abs(beta) < MATED:
            standing = self.evaluate(node, alpha - 90 * depth, beta + 110 * depth)
            if standing >= beta:
                if depth <= 3 and standing - 110 * depth >= beta:
                    return standing
                if depth > 1:
                    shallow = depth - 3 - depth // 5
                    if -self._search(passing(node), shallow, -beta, -alpha, ply + 1) >= beta:
                        return beta
            if depth < len(_LATE):
                room = _LATE[depth]
                if depth <= 3 and standing + 30 + 90 * depth <= alpha:
                    room, best = 0, standing + 30 + 90 * depth

        path.add(key)
        board, history, reductions = node[0], self._history[node[3]], _REDUCTIONS[depth]
        bound, tried = AT_MOST, 0
        failed: list[int] = []
        for move in self._ordered(node, first, ply, room):
            child = play(node, move)
            if child is None:
                continue
            quiet = move < 4096 and not board[move & 63]
            if tried:
                cut = 0
                if depth > 2 and tried > 2 and quiet and not in_check and child[4] is None:
                    cut = min(depth - 2, reductions[tried] - (not narrow))
                value = -self._search(child, depth - 1 - cut, -alpha - 1, -alpha, ply + 1)
                if value > alpha and (cut or value < beta):
                    value = -self._search(child, depth - 1, -beta, -alpha, ply + 1)
            else:
                value = -self._search(child, depth - 1, -beta, -alpha, ply + 1)
            tried += 1
            if value > best:
                best = value
                if value > alpha:
                    alpha, first, bound = value, move, EXACT
                    if value >= beta:
                        bound = AT_LEAST
                        if quiet:
                            self._killers[ply] = move
                            history[move] += depth * depth
                            for other in failed:
                                history[other] -= depth
                        break
            if quiet:
                failed.append(move)
        path.remove(key)
        return self._conclude(node, first, depth, bound, best, ply)

    def _conclude(self, node: Node, move: int, depth: int, bound: int, best: int, ply: int) -> int:
        """Keep what a node's search found, with a mate counted from the node. Returns its value."""
        if best == -MATE:
            return 0 if node[4] is None else ply - MATE
        value = best if abs(best) <= MATED else best + ply if best > 0 else best - ply
        self._table[node[5]] = (move, depth, bound, value)
        return best

    def _horizon(self, node: Node, alpha: int, beta: int, ply: int) -> int:
        """Checks get one more ply, which is where short mates and forks hide."""
        best = self._settle(node, alpha, beta, ply)
        if best < beta and node[4] is None:
            for move in checking(node, quiets(node)):
                if not _loses(node, move) and (child := play(node, move)):
                    best = max(best, -self._settle(child, -beta, -max(alpha, best), ply + 1))
                    if best >= beta:
                        break
        return best

    def _settle(self, node: Node, alpha: int, beta: int, ply: int) -> int:
        """Play out the captures, so that no position is weighed in the middle of an exchange."""
        self.nodes += 1
        if self.nodes >= self._pause:
            self._look_up()
        if ply >= MAX_PLY:
            return self.evaluate(node)
        if node[4] is not None:
            return self._escape(node, alpha, beta, ply)
        best = standing = self.evaluate(node, alpha, beta)
        if best >= beta:
            return best
        if best > alpha:
            alpha = best
        board = node[0]
        for move in captures(node):
            move &= MOVE
            if move < 4096 and (hope := standing + WORTH[board[move & 63] or PAWN] + 150) <= alpha:
                return max(best, hope)
            if _loses(node, move) or (child := play(node, move)) is None:
                continue
            value = -self._settle(child, -beta, -alpha, ply + 1)
            if value > best:
                if value >= beta:
                    return value
                best, alpha = value, max(alpha, value)
        return best

    def _escape(self, node: Node, alpha: int, beta: int, ply: int) -> int:
        best = ply - MATE
        for batch in (captures, quiets):
            for move in batch(node):
                if child := play(node, move & MOVE):
                    best = max(best, -self._settle(child, -beta, -max(alpha, best), ply + 1))
                    # One quiet escape proves that it is no mate, so the others are skipped.
                    if best >= beta or (batch is quiets and best > -MATED):
                        return best
        return best
