"""Level 6's alpha-beta search. It trusts its evaluation more than level 5's, so it prunes more.

The net's sums go down the tree beside the node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..moves import MOVE, captures, checking, quiets
from ..nodes import Node, passing, play
from ..search import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    MATE,
    MATED,
    MAX_PLY,
    PIECES_OF,
    Found,
    Search,
    recalled,
)
from ..tables import BLACK, HOPS, LINES, PAWN, QUEEN, RAYS, WORTH
from .exchange import loses, threatened
from .net import Net, moved, sums_of

WINDOW = 18  # around the last depth's value
DECIDED, GLANCE = 700, 20  # past such a lead, that percent of the budget will do
# Percent of the budget past which no new depth is begun, by the depths that the move has held.
PATIENCE = (75, 65, 60, 55, 50, 45)
WORRY = 25  # a value that falls by this much counts as a new move

_ALL = 256  # moves
_ROOT = 1  # stands for the root's move, as 0 does for the null move
_HISTORY = 1 << 10  # no history passes this
_LOGS = [max(0, pow(number, 8).bit_length() - 1) for number in range(_ALL)]  # eighths of a bit
_REDUCTIONS = [[(log * other + 200) // 300 for other in _LOGS] for log in _LOGS[: 2 * MAX_PLY]]
# Quiet moves tried before only checks are, by depth: when the side's value has fallen, and risen.
_ROOM = ((0, 3, 5, 8, 13, 19), (0, 5, 8, 13, 20, 29))
_ESCAPES = 3  # of a threatened piece, tried before the other quiet moves
_PIECES = PIECES_OF[0] | PIECES_OF[BLACK]
# A pawn's steps to the sixth and seventh ranks, which are never pruned.
_RUNS = {
    side: {(origin ^ 7 * side) << 6 | (origin + 8) ^ 7 * side for origin in range(32, 48)}
    for side in (0, BLACK)
}


def is_quiet_move(board: list[int], side: int, move: int) -> bool:
    """For a move that was good elsewhere. It misses castling and a pawn's double step."""
    origin, target = move >> 6, move & 63
    piece = board[origin]
    if not move or not piece or piece & BLACK != side or board[target]:
        return False
    if piece == PAWN + side:
        return target - origin == (-8 if side else 8) and 8 <= target < 56
    if not RAYS[piece]:
        return target in HOPS[piece][origin]
    line = LINES[origin][target]
    if line and piece - side in (line[0], QUEEN):
        for square in line[1]:
            if square == target or board[square]:
                return square == target
    return False


class DeepSearch(Search):
    def __init__(self, earlier: Iterable[int], budget: int, stopped: Callable[[], bool]) -> None:
        super().__init__(earlier, budget, stopped)
        self._standing = [-MATE] * (MAX_PLY + 2)  # by ply, the net's value on the way here
        self._answers = [0] * (QUEEN + 1 << 12)  # by move, the quiet move that last refuted it
        self._last, self._held = Found(0, 0, 0), 0

    def _new_evaluation(self) -> Callable[..., int]:
        net = Net()
        self._value = net.value
        return lambda node: net.value(node, sums_of(node))

    def _sure_of(self, best: Found) -> bool:
        steady = best.move == self._last.move and best.value > self._last.value - WORRY
        self._last, self._held = best, min(self._held + 1, len(PATIENCE) - 1) if steady else 0
        patience = GLANCE if DECIDED < abs(best.value) < 2 * DECIDED else PATIENCE[self._held]
        return 100 * self.nodes > patience * self.budget

    def _try_root(self, child: Node, depth: int, floor: int, tried: int, guess: int) -> int:
        sums = sums_of(child)

        def search(plies: int, alpha: int, beta: int) -> int:
            return -self._visit(child, sums, plies - 1, -beta, -alpha, 1, _ROOT)

        if tried:
            cut = _REDUCTIONS[depth][tried] - 1 if depth > 3 and tried > 2 and child[11] else 0
            if cut > 0 and search(depth - cut, floor, floor + 1) <= floor:
                return floor
            if search(depth, floor, floor + 1) <= floor:
                return floor
            return search(depth, floor, MATE)
        below = above = WINDOW if depth > 3 else 2 * MATE
        while True:
            alpha, beta = max(-MATE, guess - below), min(MATE, guess + above)
            value = search(depth, alpha, beta)
            if value <= alpha:
                below = 2 * (guess - value) + WINDOW
            elif value >= beta:
                above = 2 * (value - guess) + WINDOW
            else:
                return value

    def _moves(  # noqa: C901  One generator a node, for speed.
        self, node: Node, first: int, hunches: tuple[int, int], room: int
    ) -> Iterator[int]:
        """The likeliest first, made only when asked for. Past `room`, safe checks and runs."""
        if first:
            yield first
        board, side, given, losing = node[0], node[3], [first], []
        for move in captures(node):
            move &= MOVE
            if move != first:
                if loses(board, move):
                    losing.append(move)
                else:
                    yield move
        for move in hunches if room else ():
            if move not in given and is_quiet_move(board, side, move):
                given.append(move)
                yield move
        moves = quiets(node)
        if room:
            moves.sort(key=self._history[side].__getitem__, reverse=True)
            if node[4] is None and (square := threatened(node)) >= 0:
                most = len(given) + _ESCAPES
                for move in moves:
                    if move >> 6 == square and move not in given and not loses(board, move):
                        given.append(move)
                        yield move
                        if len(given) == most:
                            break
            for move in moves[:room]:
                if move not in given:
                    yield move
        yield from losing
        if moves := moves[room:]:
            runs, pawn = _RUNS[side], PAWN + side
            running = [move for move in moves if move in runs and board[move >> 6] == pawn]
            for move in dict.fromkeys(checking(node, moves) + running):
                if move not in given and not loses(board, move):
                    yield move

    def _visit(  # noqa: C901  One call a node, for speed.
        self, node: Node, sums: int, depth: int, alpha: int, beta: int, ply: int, last: int
    ) -> int:
        key, in_check, path = node[5], node[4] is not None, self._path
        if key in path or node[11] >= 100 + in_check:
            return 0
        if in_check:
            depth = depth + 1 if depth > 0 else 1
        if depth <= 0 or ply >= MAX_PLY:
            return self._quiesce(node, sums, alpha, beta, ply)
        self.nodes += 1
        if self.nodes >= self._pause:
            self._look_up()
        if alpha >= MATE - ply - 1:
            return alpha
        if beta <= ply - MATE:
            return beta

        first, narrow = 0, beta - alpha == 1
        if entry := self._table.get(key):
            first = entry[0]
            if entry[1] >= depth and narrow and (known := recalled(entry, beta, ply)) is not None:
                return known

        room, best, rising, side = _ALL, -MATE, True, node[3]
        self._standing[ply + 2] = standing = -MATE if in_check else self._value(node, sums)
        if not in_check:
            rising = standing > self._standing[ply]
            if narrow and -MATED < beta < MATED:
                if entry and entry[2] != (AT_MOST if entry[3] > standing else AT_LEAST):
                    standing = entry[3] if abs(entry[3]) < MATED else standing
                if depth <= 6 and standing - 75 * depth + 40 * rising >= beta:
                    return (standing + beta) // 2
                # With pawns alone, having to move is often what loses, so less is pruned.
                if node[7] & PIECES_OF[side]:
                    if standing >= beta and depth > 1 and last:
                        shallow = depth - 3 - depth // 4 - min(2, (standing - beta) // 150)
                        null = passing(node)
                        if -self._visit(null, sums, shallow, -beta, -alpha, ply + 1, 0) >= beta:
                            self._table[key] = (first, depth, AT_LEAST, beta)
                            return beta
                    if depth <= 5:
                        room, hope = _ROOM[rising][depth], standing + 40 + 70 * depth
                        if hope <= alpha:
                            if depth == 1:
                                return self._quiesce(node, sums, alpha, beta, ply)
                            room, best = 0, hope
        asked = depth
        if not first and depth > 3:
            depth -= 1  # with no move to try first, a shallower search finds one cheaply

        path.add(key)
        board, history, reductions = node[0], self._history[side], _REDUCTIONS[depth]
        hunches = self._killers[ply], self._answers[last]
        bound, tried = AT_MOST, 0
        failed: list[int] = []
        for move in self._moves(node, first, hunches, room):
            quiet = move < 4096 and not board[move & 63]
            if (child := play(node, move)) is None:
                continue
            after, below = moved(sums, node, move, child), depth - 1
            if not child[7] & _PIECES and node[7] & _PIECES:
                below += 2  # pawn endings are cheap to search, and hard to judge at a glance
            if tried:
                cut = 0
                if depth > 2 and tried > 1 and not in_check and (quiet or failed):
                    cut = reductions[tried] + narrow - rising - (move in hunches or not child[11])
                    cut = max(0, min(depth - 2, cut - (history[move & 4095] > _HISTORY // 4)))
                value = -self._visit(child, after, below - cut, -alpha - 1, -alpha, ply + 1, move)
                if cut and value > alpha:
                    value = -self._visit(child, after, below, -alpha - 1, -alpha, ply + 1, move)
            if not tried or alpha < value < beta:
                value = -self._visit(child, after, below, -beta, -alpha, ply + 1, move)
            tried += 1
            if value > best:
                best = value
                if value > alpha:
                    alpha, first, bound = value, move, EXACT
                    if value >= beta:
                        bound = AT_LEAST
                        if quiet:
                            self._killers[ply] = self._answers[last] = move
                            step = min(12 * depth * depth, _HISTORY // 4)
                            history[move] += step - history[move] * step // _HISTORY
                            for other in failed:
                                history[other] -= step + history[other] * step // _HISTORY
                        break
            if quiet:
                failed.append(move)
        path.remove(key)

        if room < _ALL and best < -MATED:
            return alpha  # a move that was pruned may escape the mate
        return self._conclude(node, first, depth if first else asked, bound, best, ply)

    def _quiesce(self, node: Node, sums: int, alpha: int, beta: int, ply: int) -> int:  # noqa: C901
        """Play out the captures that do not lose material. In check, any escape will do."""
        self.nodes += 1
        if self.nodes >= self._pause:
            self._look_up()
        if ply >= MAX_PLY:
            return self._value(node, sums)
        if node[4] is not None:
            return self._flee(node, sums, alpha, beta, ply)
        if entry := self._table.get(node[5]):
            value = entry[3]
            if entry[2] != (AT_MOST if value >= beta else AT_LEAST) and -MATED < value < MATED:
                return value
        best = standing = self._value(node, sums)
        if best >= beta:
            return best
        board, floor, first = node[0], alpha, 0
        if best > alpha:
            alpha = best
        for move in captures(node):
            move &= MOVE
            if move < 4096 and standing + WORTH[board[move & 63] or PAWN] * 3 // 2 + 90 <= alpha:
                best = alpha
                break
            if loses(board, move) or (child := play(node, move)) is None:
                continue
            value = -self._quiesce(child, moved(sums, node, move, child), -beta, -alpha, ply + 1)
            if value > best:
                best = value
                if value > alpha:
                    alpha, first = value, move
                    if value >= beta:
                        break
        if not entry and -MATED < best < MATED:
            bound = AT_LEAST if best >= beta else EXACT if best > floor else AT_MOST
            self._table[node[5]] = (first, 0, bound, best)
        return best

    def _flee(self, node: Node, sums: int, alpha: int, beta: int, ply: int) -> int:
        best = ply - MATE
        for move in self._moves(node, 0, (0, 0), _ALL):
            if child := play(node, move):
                after = moved(sums, node, move, child)
                best = max(best, -self._quiesce(child, after, -beta, -max(alpha, best), ply + 1))
                if best >= beta or (child[11] and best > -MATED):
                    break
        return best
