"""The deeper look: the same judge, on level 6's search and net."""

from __future__ import annotations

from ...bots.chess.deep import SKILL
from ...bots.chess.deep.search import DeepSearch
from .comparison import Care
from .ranking import Ranking

# No case is taken for plain, since a sound sacrifice looks like a blunder at first.
ENOUGH = SKILL.nodes // 2


class DeepRanking(Ranking, DeepSearch):
    """Ranks moves with level 6's search."""


DEEPER = Care(
    DeepRanking, ENOUGH, ENOUGH, ENOUGH, ENOUGH, SKILL.nodes, SKILL.nodes, knows_endings=True
)
