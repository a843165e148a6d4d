from ...play.plugin import GameTable, ReviewWords
from .diagrams import diagram
from .table import TawliTable


def _load_review() -> ReviewWords:
    from .review import WORDS

    return WORDS


PLUGIN = GameTable(TawliTable, review=_load_review, diagram=diagram)
