"""What is good about a hint's move."""

from __future__ import annotations

from ...bots.chess.moves import children
from ...bots.chess.nodes import Node, encode, passing
from ...bots.chess.player import game_of
from ...bots.chess.tables import BISHOP, BLACK, KING, KNIGHT
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen
from ...engines.core import View
from ..verdict import Reason
from . import tactics
from .patterns import threatened
from .proofs import at_stake, mated, points
from .tactics import after, piece_on

MATE_PROOF = 12_000  # positions; most hints mate nobody, and the player is waiting
OPENING = 24  # plies
HOMES = {KNIGHT: (1, 6), BISHOP: (2, 5), KNIGHT + BLACK: (57, 62), BISHOP + BLACK: (58, 61)}


def explain(view: View[Seen], action: str) -> Reason | None:
    read = read_uci(action)
    if read is None or action not in view.moves:
        return None
    node, move = game_of(view.table).node, encode(read)
    if found := tactics.mate(node, move, budget=MATE_PROOF):
        return found.reason()
    if len(view.moves) == 1:
        return Reason("only_move", {})
    if _can_mate_if_left(node) and not _can_mate(after(node, move)):
        return Reason("stops_mate", {})
    if found := tactics.gain(node, move):
        return found.reason()
    return _quiet(node, move, view.table["first_ply"] + len(view.table["san"]))


def _can_mate(node: Node) -> bool:
    return any(mated(child) for _, child in children(node))


def _can_mate_if_left(node: Node) -> bool:
    return node[4] is None and _can_mate(passing(node))


def _quiet(node: Node, move: int, ply: int) -> Reason | None:
    child, origin, target = after(node, move), move >> 6 & 63, move & 63
    piece = node[0][origin]
    if at_stake(child, target):
        return None
    # A check only puts off the capture of another piece.
    for square in sorted(node[1][1:], key=lambda square: -(node[0][square] & 7)):
        safe = square == origin or (child[4] is None and not at_stake(child, square))
        if safe and threatened(node, square):
            return Reason("saves", {"targets": [piece_on(node, square)]})
    if piece & 7 == KING and abs(target - origin) == 2:
        return Reason("castles", {})
    calm = node[4] is None and not points(node, move)
    if calm and ply < OPENING and origin in HOMES.get(piece, ()):
        return Reason("develops", {"by": piece_on(node, origin)})
    return None
