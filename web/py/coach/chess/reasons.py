"""Why a move was worse than the best one."""

from __future__ import annotations

from ...bots.chess.moves import stuck
from ...bots.chess.nodes import Node, uci
from ...bots.chess.player import Game
from ...bots.chess.search import MATED
from ..verdict import FIGURES, Reason
from . import tactics
from .proofs import exchange, points
from .ranking import Valued
from .tactics import after

MATE_IN_PAWNS = 99
# A tactic explains a loss of up to so much for each point that it wins, and a piece explains any.
EXPLAINS = 300  # hundredths of a pawn


def pawns(value: int) -> float:
    if abs(value) > MATED:
        return MATE_IN_PAWNS if value > 0 else -MATE_IN_PAWNS
    return value / 100


def fault(game: Game, best: Valued, played: Valued) -> Reason:
    found = _ending(game, best, played) or _material(game.node, best, played)
    line = [uci(move) for move in played.line[:4]]
    facts = {"best": pawns(best.value), "played": pawns(played.value), "line": line}
    return found or Reason(FIGURES, facts)


def _ending(game: Game, best: Valued, played: Valued) -> Reason | None:
    node, move = game.node, played.line[0]
    child = after(node, move)
    if child[4] is None and stuck(child):
        return Reason("stalemate", {"line": [uci(move)]})
    mates = played.value < -MATED < best.value and len(played.line) > 1
    if mates and (allowed := tactics.mate(child, played.line[1])):
        return allowed.reason("_allowed", move)
    if best.value > MATED and (missed := tactics.mate(node, best.line[0])):
        return missed.reason("_missed")
    if game.keys.count(child[5]) > 1:
        return Reason("repetition", {"line": [uci(move)]})
    return None


def _material(node: Node, best: Valued, played: Valued) -> Reason | None:
    """Of the tactic that was allowed and the one that was missed, that which wins more."""
    move, replies = played.line[0], played.line[1:2]
    child, found = after(node, move), []
    # What would follow the best move too is not this one's doing.
    answer = replies[0] if replies else 0
    unavoidable = best.line[1:2] == replies and answer & 63 != move & 63
    if answer and not unavoidable and (allowed := tactics.gain(child, answer, points(node, move))):
        found.append((allowed.points, allowed.reason("_allowed", move)))
    kept = max(0, exchange(node, move, child))
    same_square = best.line[0] & 63 == move & 63 and points(node, move)
    if not same_square and (missed := tactics.gain(node, best.line[0], kept)):
        found.append((missed.points, missed.reason("_missed")))
    needed = min(tactics.PIECE - 1, (best.value - played.value) / EXPLAINS)
    fitting = [each for each in found if each[0] >= needed]
    return max(fitting, key=lambda each: each[0])[1] if fitting else None
