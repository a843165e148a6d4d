"""What a review of chess needs."""

from __future__ import annotations

from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import t
from ...play.plugin import ReviewWords
from .words import written


def occasion(view: View[Seen]) -> str:
    plies = view.table["first_ply"] + len(view.table["san"])
    return t("chess.review.move_number", number=plies // 2 + 1)


WORDS = ReviewWords(written, occasion)
