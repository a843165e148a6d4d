"""How good a move was. The search stops early on a plain case, and goes on where it is in doubt."""

from __future__ import annotations

from math import isqrt
from typing import NamedTuple

from ...bots.chess import book
from ...bots.chess.evaluation import army, phase
from ...bots.chess.nodes import Node, encode
from ...bots.chess.player import Game, game_of
from ...bots.chess.search import MATE, MATED
from ...bots.chess.tables import BLACK
from ...bots.effort import Effort
from ...engines.chess import fen
from ...engines.chess.board import shade
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen
from ..verdict import mark_for
from .ranking import Ranking, Valued

LIMITS = (0.1, 0.28, 0.45)  # the least loss of each mark
SCALE = 500  # hundredths of a pawn; from about here on, more of a lead matters little
MARGIN = 10  # by which another move must be better to be called so
SUSPECT, PLAIN = 0.05, 0.35  # between these losses a verdict is in doubt
DECIDED = 450
ENDING = 8  # the phase below which a game is an ending


class Care(NamedTuple):
    """How closely the coach looks."""

    ranking: type[Ranking]
    # Nodes past which no new depth is begun: at a plain error, in a decided game, in an open one,
    # and in doubt.
    plain: int
    glance: int
    look: int
    study: int
    most: int  # for a move
    lines: int  # for the analysis board
    knows_endings: bool = False  # whether its values say how often a lead wins one


ORDINARY = Care(Ranking, 0, 2_000, 8_000, 14_000, most=40_000, lines=45_000)


class Comparison(NamedTuple):
    best: Valued
    played: Valued
    loss: float  # on the scale of `advantage`

    @property
    def mark(self) -> str:
        return mark_for(self.loss, LIMITS)


def advantage(value: int) -> float:
    """From -1 to 1. A pawn matters less the further ahead one is."""
    if abs(value) > MATED:
        return 1 if value > 0 else -1
    return value / isqrt(value * value + SCALE * SCALE)


def lateness(node: Node) -> int:
    """0 before the ending, and ENDING when only kings and pawns are left."""
    return max(0, ENDING - phase(army(node[7], 0), army(node[7], BLACK)))


def searched(game: Game) -> list[int]:
    """The positions that count as a draw. Players repeat once to gain time, which gives none."""
    return [*(key for key in game.keys if game.keys.count(key) > 1), game.node[5]]


def compare(table: Seen, played: str, effort: Effort, care: Care = ORDINARY) -> Comparison:
    """The best line, and that of the move played, to the same depth."""
    game, move = game_of(table), read_uci(played)
    assert move
    search = care.ranking(searched(game), care.most, effort.out_of_time)
    known = played in book.known(fen.read(table["fen"]))
    weight = ENDING if care.knows_endings else _weight(table, game.node)
    losses = [0.0]
    for depth, (best, own) in enumerate(search.against(game.node, encode(move), MARGIN)):
        if known and depth == 2:
            return Comparison(own, own, 0)
        losses.append(_weighed(best.value, weight) - _weighed(own.value, weight))
        enough = care.glance if abs(best.value) > DECIDED else care.look
        if max(losses[-2:]) > SUSPECT:
            enough = care.plain if depth > 2 and min(losses[-2:]) > PLAIN else care.study
        if search.nodes > enough:
            break
    return Comparison(best, own, _loss(best.value, own.value, *losses[-2:]))


def _weight(table: Seen, node: Node) -> int:
    """In eighths. The evaluation does not say that a small lead often wins an ending, nor that
    it seldom does with bishops of opposite colours."""
    pieces = {piece: at for at, piece in enumerate(table["board"]) if piece not in "KkPp."}
    bishops = sorted(pieces) == ["B", "b"] and table["board"].lower().count("b") == 2
    if bishops and shade(pieces["B"]) != shade(pieces["b"]):
        return ENDING // 2
    return ENDING + lateness(node)


def _weighed(value: int, weight: int) -> float:
    return advantage(value if abs(value) > MATED else value * weight // ENDING)


def _loss(best: int, played: int, earlier: float, last: float) -> float:
    """Values swing between odd and even depths, so the depth before has a say."""
    if best == played:
        return 0
    loss = last if last > PLAIN else 0.6 * last + 0.4 * min(earlier, last + 0.1)
    if best >= MATE - 3 and played <= MATED:  # a short mate is worth seeing, however far ahead
        loss = max(loss, LIMITS[-1] if best == MATE - 1 else LIMITS[0])
    return round(loss, 3)
