"""The chess coach. A loss is on the scale of `advantage`, from -1 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...bots.chess.nodes import encode, uci
from ...bots.chess.player import game_of
from ...bots.chess.search import MATE, MATED
from ...bots.effort import Effort
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen
from ...engines.core import View
from ..plugin import DeeperLook, GameCoach, Judgement
from ..verdict import FIGURES, Line
from . import tactics
from .comparison import ORDINARY, Care, advantage, compare, searched
from .hints import explain
from .reasons import fault, pawns

# A smaller loss is too often the evaluation's own error. It is marked only where a tactic explains
# it, and neither side is far ahead.
SURE, FAR_AHEAD = 0.2, 0.5
LINES = 3


def judge(view: View[Seen], played: str, effort: Effort, care: Care = ORDINARY) -> Judgement | None:
    if len(view.moves) < 2 or played not in view.moves:
        return None
    game, found = game_of(view.table), compare(view.table, played, effort, care)
    best, own, loss = found
    reason = fault(game, best, own) if found.mark else None
    if reason and loss < SURE and best.value <= MATED:
        lead = abs(advantage(best.value) + advantage(own.value)) / 2
        reason = None if reason.code == FIGURES or lead >= FAR_AHEAD else reason
    mark = found.mark if reason else ""
    return Judgement(uci(best.line[0]), loss, mark, reason, advantage(own.value))


def solves(view: View[Seen], played: str, answers: Sequence[str]) -> bool:
    """Any mate will do that is as quick as the answer's."""
    if played in answers:
        return True
    own, answer = read_uci(played), read_uci(answers[0])
    if not (own and answer and played in view.moves):
        return False
    node = game_of(view.table).node
    known = tactics.mate(node, encode(answer))
    return bool(tactics.mate(node, encode(own), known.facts["moves"] if known else 1))


def lines(view: View[Seen], effort: Effort, care: Care = ORDINARY) -> list[Line]:
    if not view.moves or view.result:
        return []
    game = game_of(view.table)
    *_, found = care.ranking(searched(game), care.lines, effort.out_of_time).best_lines(
        game.node, LINES
    )
    return [Line([uci(move) for move in line], pawns(value), _mate(value)) for value, line in found]


def _mate(value: int) -> int:
    moves = (MATE - abs(value) + 1) // 2 if abs(value) > MATED else 0
    return moves if value > 0 else -moves


def _deeper() -> DeeperLook:
    from .deep import DEEPER

    return DeeperLook(partial(judge, care=DEEPER), partial(lines, care=DEEPER))


PLUGIN = GameCoach(judge, explain, half_loss=0.15, solves=solves, lines=lines, deeper=_deeper)
