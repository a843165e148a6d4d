"""What a move wins, and how. The same tactic is a hint's reason, or one missed or allowed.

Among the facts a piece is its letter and its square, as in `nc7`: `by` acts, on `targets`.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from ...bots.chess.nodes import Node, play, uci
from ...bots.chess.search import Spent
from ...bots.chess.tables import BLACK, LETTERS
from ...engines.chess.board import NAMES
from ..verdict import Reason
from .patterns import WORTHWHILE, patterns
from .proofs import LONGEST_MATE, POINTS, Prover, exchange, points, recapture, victim
from .ranking import Ranking

PROOF = 30_000  # positions, for one tactic
DEFENCE = 800  # nodes, to choose the reply that a line shows
PIECE = 3  # points


class Tactic(NamedTuple):
    name: str
    points: int  # that it wins at least
    line: list[int]
    facts: dict[str, Any]

    def reason(self, ending: str = "", *first: int) -> Reason:
        line = [uci(move) for move in (*first, *self.line)]
        return Reason(self.name + ending, {**self.facts, "line": line})


def piece_on(node: Node, square: int) -> str:
    return LETTERS[node[0][square] | BLACK] + NAMES[square]


def after(node: Node, move: int) -> Node:
    child = play(node, move)
    assert child
    return child


def mate(node: Node, move: int, within: int = LONGEST_MATE, budget: int = PROOF) -> Tactic | None:
    with suppress(Spent):
        if (rest := Prover(budget).mate(after(node, move), within)) is not None:
            return Tactic("mate", 0, [move, *rest], {"moves": len(rest) // 2 + 1})
    return None


def gain(node: Node, move: int, owed: int = 0) -> Tactic | None:
    """How a move wins material, past the `owed` points that only restore the balance."""
    with suppress(Spent):
        return _gain(Prover(PROOF), node, move, owed)
    return None


def _gain(prover: Prover, node: Node, move: int, owed: int) -> Tactic | None:
    child = after(node, move)
    won = exchange(node, move, child) - owed
    capture = _capture(prover, node, move, owed) if won > 0 else None
    if capture and won >= PIECE:
        return capture
    aim = max(0, won) + WORTHWHILE
    if not prover.wins(node, move, child, owed + aim):
        return capture
    line, prey = _played_out(prover, node, move, owed + aim)
    aim = max(aim, POINTS[prey] // 2 + 1)
    for name, by, targets in patterns(node, move, child):
        # A shape that has no part in the line is there by chance.
        if victim(child, line[1]) == by or prey in [child[0][square] for square in targets]:
            named = [piece_on(child, square) for square in targets]
            return Tactic(name, aim, line, {"by": piece_on(child, by), "targets": named})
    return Tactic("material", aim, line, {})


def _capture(prover: Prover, node: Node, move: int, owed: int) -> Tactic | None:
    child, square = after(node, move), victim(node, move)
    won = exchange(node, move, child) - owed
    facts: dict[str, Any] = {"by": piece_on(node, move >> 6 & 63)}
    if move >> 12 and (square is None or POINTS[node[0][square]] < PIECE):
        name = "promotion"
    elif square is None:
        return None
    else:
        facts["targets"] = [piece_on(node, square)]
        if owed < PIECE and not recapture(child, move & 63):
            return Tactic("free_piece", won, [move], facts)
        name = "exchange"
    return Tactic(name, won, [move], facts) if prover.wins(node, move, child, owed + 1) else None


def _played_out(prover: Prover, node: Node, move: int, aim: int) -> tuple[list[int], int]:
    """The move, a good reply and the capture that follows; and the piece that this takes."""
    child = after(node, move)
    *_, (defence,) = Ranking([], DEFENCE, lambda: False).best_lines(child, 1)
    reply = defence.line[0]
    then = after(child, reply)
    last = prover.collects(then, aim - points(node, move) + points(child, reply))
    square = None if last is None else victim(then, last)
    if last is None or square is None:
        return [move, reply], 0
    return [move, reply, last], then[0][square]
