from ...play.plugin import GameTable, ReviewWords
from .diagrams import diagram
from .table import ChessTable


def _load_review() -> ReviewWords:
    from .review import WORDS

    return WORDS


PLUGIN = GameTable(ChessTable, review=_load_review, diagram=diagram)
