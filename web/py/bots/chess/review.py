"""How good a move was. The search stops early on a plain case, and goes on where it is in doubt."""

from __future__ import annotations

from math import isqrt

from ...engines.chess import fen
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen
from ...engines.core import View
from ..effort import Effort, Verdict
from . import book
from .nodes import encode, uci
from .player import Game, game_of
from .ranking import Ranking, Valued
from .search import MATE, MATED

MARKS = ((0.45, "blunder"), (0.28, "mistake"), (0.125, "inaccuracy"))
SCALE = 500  # hundredths of a pawn; from about here on, more of a lead matters little
MARGIN = 10  # by which another move must be better to be called so
SUSPECT, PLAIN = 0.07, 0.4  # between these losses a verdict is in doubt
GLANCE, STUDY, MOST = 3_000, 14_000, 45_000  # nodes; past the first two no new depth is begun


def advantage(value: int) -> float:
    """From -1 to 1. A pawn matters less the further ahead one is."""
    if abs(value) > MATED:
        return 1 if value > 0 else -1
    return value / isqrt(value * value + SCALE * SCALE)


def mark_of(best: int, played: int) -> tuple[float, str]:
    """The loss, and its mark."""
    loss = round(max(0, advantage(best) - advantage(played)), 3)
    if best >= MATE - 3 and played <= MATED:  # a mate in two is worth seeing, however far ahead
        loss = max(loss, MARKS[-1][0])
    return loss, next((name for least, name in MARKS if loss >= least), "")


def searched(game: Game) -> list[int]:
    """The positions that count as a draw. Players repeat once to gain time, which gives none."""
    return [*(key for key in game.keys if game.keys.count(key) > 1), game.node[5]]


def compare(table: Seen, played: str, effort: Effort) -> tuple[Valued, Valued]:
    """The best line, and that of the move played, to the same depth."""
    game, move = game_of(table), read_uci(played)
    assert move
    search = Ranking(searched(game), MOST, effort.out_of_time)
    known, last = played in book.known(fen.read(table["fen"])), 0.0
    for depth, (best, own) in enumerate(search.against(game.node, encode(move), MARGIN)):
        if known and depth == 2:
            return own, own
        loss = advantage(best.value) - advantage(own.value)
        plain = depth > 2 and min(loss, last) > PLAIN
        if plain or search.nodes > (STUDY if loss > SUSPECT else GLANCE):
            break
        last = loss
    return best, own


def judge(view: View[Seen], played: str, effort: Effort) -> Verdict:
    """An action that is no board move, such as an offer, loses nothing."""
    moved = played in view.moves
    best, own = compare(view.table, played if moved else view.moves[0], effort)
    value = own.value if moved else best.value
    loss, mark = mark_of(best.value, value)
    return Verdict(uci(best.line[0]), loss, advantage(-value if view.turn else value), mark)
